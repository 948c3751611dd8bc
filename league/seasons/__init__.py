"""A season's life: its start, calendar, rules and points, and its end."""
