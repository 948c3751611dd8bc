"""The database backend of a laptop."""
