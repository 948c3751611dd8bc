"""A player's latest finished matches, at nights and at practice, for their own page."""

from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from league.models import Player
from tables.dealt.counting import counted_places
from tables.models import Match, Seat, SeatLink

_LATEST = 20


class Finished(NamedTuple):
    seat: Seat
    practice: bool
    place: int | None  # as the standings give it, or at practice among all the seats; None if it doesn't count
    replay_key: str | None  # the spectators' link of a dealt table, since the seat's own may be someone else's by now


def finished_matches(player: Player) -> list[Finished]:
    theirs = Q(pk__in=player.participations.values("seat")) | Q(pk__in=player.practices.values("seat"))
    watching = SeatLink.objects.filter(table=OuterRef("match"), seat=None).values("key")
    seats = (
        Seat.objects.filter(theirs, match__status=Match.Status.FINISHED)
        .select_related("match__dealing", "match__table__night")
        .prefetch_related("match__seats")
        .annotate(replay_key=Subquery(watching[:1]))
        .order_by(Coalesce("match__table__night__date", "match__opened_at__date").desc(), "-match")
    )
    return [_finished(seat, seat.replay_key) for seat in seats[:_LATEST]]


def _finished(seat: Seat, replay_key: str | None) -> Finished:
    match = seat.match
    practice = match.dealt and match.dealing.practice
    places = match.state.places if practice else counted_places(match, list(match.seats.all()))
    return Finished(seat, practice, places[seat.number] if places else None, replay_key)
