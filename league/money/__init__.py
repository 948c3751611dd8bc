"""The club's cash book. It keeps a record and moves nothing. Debts and prizes are worked out, and never stored."""
