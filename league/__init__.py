"""The club: players, seasons, nights, and who sat where."""
