"""The organiser's home. Django finds the model admins through these imports."""

from league.admin import accounts, nights, players, seasons

__all__ = ["accounts", "nights", "players", "seasons"]
