"""The scorer's page and the admin's pages of a match."""
