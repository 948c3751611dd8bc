"""The database backend of a host."""
