"""Logging in, invitations and roles."""
