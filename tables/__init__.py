"""One match, made durable. Knows seats and their labels, never players or seasons.

Private: programs use the commands, the HTTP API and the file formats, and do not import this.
"""
