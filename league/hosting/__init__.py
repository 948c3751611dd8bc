"""One server for many clubs, each with a PostgreSQL schema and a host name of its own. docs/hosting.md is the manual.

Nothing here is imported unless NEWMARKET_HOSTING is set. `entering.py` is how a request, task or command gets into
one club, and `tables/this_club.py` is all that a club's own code knows of it.
"""
