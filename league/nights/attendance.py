"""Who is coming, who is here and who has gone."""

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.locks import lock_open_night, lock_players
from league.models import Attendance, Night, Player, Table
from league.nights import reseating
from league.nights.entries import note_arrival
from league.nights.room import Place, Room, touch
from league.players.roster import add_player
from tables import matches


@transaction.atomic
def reply(night_id: int, player: Player, coming: bool) -> None:
    _note(lock_open_night(night_id), player, coming=coming)


@transaction.atomic
def check_in(night_id: int, player: Player) -> None:
    night = lock_open_night(night_id)
    place = Room(night).places.get(player)
    _note(night, player, here=True, back_from=place.table if place and place.gone else None)
    note_arrival(night, player)


@transaction.atomic
def check_in_newcomer(night_id: int, name: str, by: str, tag: str = "") -> Player:
    night = lock_open_night(night_id)
    player = add_player(name, by, tag)
    _note(night, player, here=True)
    note_arrival(night, player)
    return player


@transaction.atomic
def check_out(night_id: int, player: Player) -> None:
    """They play on in any match they are in, but are not seated again."""
    _note(lock_open_night(night_id), player, here=False)


@transaction.atomic
def leave_match(night_id: int, player: Player, by: str, reason: str = "", substitute: Player | None = None) -> None:
    """They go at once. Their chips go back to the bank, unless a substitute takes the seat over."""
    place = _seat_of(lock_open_night(night_id), player)
    if substitute:
        reseating.substitute(place.table, place.seat, substitute, by, reason)
        check_in(night_id, substitute)
    else:
        matches.leave(place.table.match_id, place.seat, by, reason)
    check_out(night_id, player)


def _seat_of(night: Night, player: Player) -> Place:
    if place := Room(night).seated.get(player):
        return place
    raise Conflict(_("%(name)s is not in a match now."), name=player.label)


def _note(night: Night, player: Player, **facts: bool | Table | None) -> None:
    lock_players([player])
    Attendance.objects.update_or_create(night=night, player=player, defaults=facts)
    touch(night)
