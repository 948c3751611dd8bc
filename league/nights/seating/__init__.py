"""Who sits with whom. Plain Python: players are numbers, and nothing here knows a name or a database."""
