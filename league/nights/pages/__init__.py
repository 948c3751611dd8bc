"""The screens of a night: the console, the wall, the printouts and each player's own page."""
