"""A game night: check-in, seating, the console and the wall."""
