"""The club's routes and serializers, by subject. Those of a match are in `tables.api`."""
