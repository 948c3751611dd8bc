"""The screens of a night: the console, the wall and the printouts."""
