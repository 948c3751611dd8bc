"""Django looks here for the model admins. Each is with the other pages of its subject."""

from league.pages.accounts import views as accounts
from league.pages.nights.admin import NightAdmin
from league.pages.players.admin import PlayerAdmin
from league.pages.seasons.admin import SeasonAdmin

__all__ = ["NightAdmin", "PlayerAdmin", "SeasonAdmin", "accounts"]
