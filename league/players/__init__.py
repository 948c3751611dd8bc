"""The club's people: their names, finding them, and making one of two."""
