"""The API of matches, and what every route shares."""
