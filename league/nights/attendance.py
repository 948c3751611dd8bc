"""Who is coming, who is here and who has gone."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Conflict
from engine.events import Leave
from league.locks import lock_open_night, lock_players
from league.models import Attendance, Night, NightPlan, Participation, Player
from league.money.fees import give_back_fees, take_fees
from league.nights import reseating
from league.nights.entries import note_arrival
from league.nights.room import Place, Room, touch
from league.players.roster import add_player
from tables import between_rounds, matches
from tables.facts import fact
from tables.history import record_change

_REGULARS_NIGHTS = 8  # a regular has played at one of the last so many


@transaction.atomic
def reply(night_id: int, player: Player, coming: bool) -> None:
    night = lock_open_night(night_id)
    if not night.attendances.filter(player=player, coming=coming).exists():  # saying it twice loses nobody their place
        _note(night, player, coming=coming, replied_at=timezone.now())


def check_in(night_id: int, player: Player, by: str = "") -> None:
    check_in_all(night_id, [player], by)


@transaction.atomic
def check_in_all(night_id: int, players: Sequence[Player], by: str = "") -> None:
    """Someone who was to leave a match after a round that isn't in yet stays in it."""
    night = lock_open_night(night_id)
    places = Room(night).places
    lock_players(players)
    for player in players:
        place = places.get(player)
        if place and place.going and place.in_play:
            between_rounds.withdraw(place.table.match_id, Leave.kind, place.seat, by)
            place = None
        _note(night, player, here=True, back_from=place.table if place and (place.gone or place.going) else None)
        note_arrival(night, player)


@transaction.atomic
def undo_check_in(night_id: int, player: Player) -> None:
    """As if they had not come to the door. Anyone who has a seat is here all the same."""
    night = lock_open_night(night_id)
    _note(night, player, here=None, back_from=None)
    give_back_fees(night)


def regulars(night: Night, nights: int = _REGULARS_NIGHTS) -> QuerySet[Player]:
    """Whoever played at one of so many nights before this."""
    recent = Night.objects.filter(date__lt=night.date, tables__isnull=False).distinct()[:nights]
    played = Participation.objects.filter(table__night__in=list(recent)).values("player")
    return Player.objects.filter(retired=False, pk__in=played)


@transaction.atomic
def set_capacity(night_id: int, capacity: int | None, by: str) -> None:
    night = lock_open_night(night_id)
    touch(night)
    if NightPlan.objects.get(night=night).capacity != capacity:
        NightPlan.objects.filter(night=night).update(capacity=capacity)
        record_change(by, fact("capacity_set" if capacity else "capacity_removed", night=night, number=capacity))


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
def leave_match(
    night_id: int,
    player: Player,
    by: str,
    reason: str = "",
    substitute: Player | None = None,
    *,
    after: int | None = None,
    assumed: bool = False,
) -> None:
    """They go `after` that round, or at once. Their chips go back to the bank, unless a substitute takes the seat over.

    That they have gone is read from the match, so that undoing the departure there brings them back.
    """
    night = lock_open_night(night_id)
    place = _seat_of(night, player)
    _note(night, player, here=True, back_from=None)
    if not substitute:
        matches.leave(place.table.match_id, place.seat, by, reason, after=after, assumed=assumed)
        return
    if place.table.participations.filter(substitute=player).exists():
        check_out(night_id, player)  # the match is about to forget them
    reseating.substitute(place.table, place.seat, substitute, by, reason)
    check_in(night_id, substitute, by)


def _seat_of(night: Night, player: Player) -> Place:
    if place := Room(night).seated.get(player):
        return place
    raise Conflict(_("%(name)s is not in a match now."), name=player.label)


def _note(night: Night, player: Player, **facts: object) -> None:
    lock_players([player])
    if facts.get("here") is not None:
        take_fees(night)
    Attendance.objects.update_or_create(night=night, player=player, defaults=facts)
    touch(night)
