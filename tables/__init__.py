"""One match, made durable. Knows seats and their labels, never players or seasons."""
