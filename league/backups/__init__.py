"""Backups: a zip file that holds the whole club as an SQLite database, whichever database it came from."""
