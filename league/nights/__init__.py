"""Running a game night: who is here, the seating, and its tables."""
