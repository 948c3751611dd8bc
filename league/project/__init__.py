"""Wiring: settings, routes, Celery, WSGI and the command line."""
