"""Locking a season or a night for a change, and refusing one that is closed. Always lock the season first."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.models import Night, Player, Season


def check_season_open(season: Season) -> None:
    if season.closed:
        raise Conflict(_("The season %(name)s is closed."), name=season.name)


def lock_whole_season(season_id: int) -> Season:
    """The season and all its nights, so that no table opens meanwhile."""
    season = Season.objects.lock(season_id)
    list(season.nights.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    return season


def lock_season_of(night_id: int) -> Season:
    """For a change that concerns several of its nights, as a tournament's does."""
    return lock_whole_season(Night.objects.values_list("season", flat=True).get(pk=night_id))


def lock_players(players: Sequence[Player]) -> None:
    """After the night and before any match. Their names are read again: one may just have been changed or removed."""
    locked = Player.objects.select_for_update(no_key=True).order_by("pk").in_bulk([player.pk for player in players])
    for player in players:
        if player.pk not in locked:
            raise Conflict(_("%(name)s has just been merged or deleted. Choose again."), name=player.label)
        player.name, player.tag = locked[player.pk].name, locked[player.pk].tag


def lock_unclosed_night(night_id: int) -> Night:
    """One that is open or cancelled."""
    night = Night.objects.lock(night_id)
    check_season_open(night.season)
    if night.status == Night.Status.CLOSED:
        raise Conflict(_("The night is closed. An organiser can reopen it."))
    return night


def lock_open_night(night_id: int) -> Night:
    night = lock_unclosed_night(night_id)
    if night.status == Night.Status.CANCELLED:
        raise Conflict(_("This night is cancelled."))
    return night
