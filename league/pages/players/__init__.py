"""The roster in the admin, and each player's own pages."""
