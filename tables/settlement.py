"""Bringing the ledger, and the seats' results, up to date with the score sheet. Harmless to run twice or late."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from engine.chips import Move, seat_account
from engine.state import MatchState
from tables import ledger
from tables.models import Entry, Match, Seat, Transfer
from tables.results import results_changed

_SLICE = 100  # entries; a match is locked for no longer than these take
_PATIENCE = datetime.timedelta(seconds=15)
_WINS = ("claim", "deal_off")


class SeatResult(NamedTuple):
    place: int | None = None
    chips: int | None = None
    net_chips: int | None = None
    horses_won: int = 0
    biggest_pot: int = 0


def unsettled() -> QuerySet[Match]:
    return Match.objects.filter(settled=False).order_by("changed_at")


def overdue() -> QuerySet[Match]:
    return unsettled().filter(changed_at__lt=timezone.now() - _PATIENCE)


def settle_now(match_ids: Iterable[int]) -> None:
    """Settle here and to the end, for a caller that must see the results."""
    ids = list(match_ids)
    while not settle_slice(ids):
        pass


@transaction.atomic
def settle_slice(match_ids: Sequence[int]) -> bool:
    """Do a bounded piece of what is due. Returns whether these matches are now settled."""
    locked = Match.objects.select_for_update(no_key=True).filter(pk__in=match_ids, settled=False).order_by("pk")
    matches = {match.pk: match for match in locked}
    if not matches:
        return True
    # Reversals go first, from the end of the sheet backwards; then what is new, from the beginning.
    due = Entry.objects.filter(match__in=list(matches), due=True)
    waiting = list(due.order_by("-posted", "position")[:_SLICE])
    to_reverse = list(due.filter(posted=True).order_by("-position")[:_SLICE]) if waiting and waiting[0].posted else []
    waiting = [entry for entry in waiting if not entry.posted]
    to_post = [entry for entry in waiting if stands(entry, matches[entry.match_id])]
    ledger.reverse(to_reverse)
    ledger.post((entry, entry.step(matches[entry.match_id].rules).moves) for entry in to_post)
    _mark(to_post, posted=True)
    _mark([entry for entry in (*to_reverse, *waiting) if entry not in to_post], posted=False)
    if len(to_reverse) + len(waiting) == _SLICE:
        return False
    Match.objects.filter(pk__in=list(matches)).update(settled=True)
    _write_results(matches)
    return True


def stands(entry: Entry, match: Match) -> bool:
    """Whether the entry belongs in the ledger."""
    return entry.struck_by_id is None and match.status != Match.Status.VOID


def seat_result(match: Match, seat: int, moves: Iterable[Move]) -> SeatResult:
    """What a seat's result should be, given the moves that stand."""
    if match.status != Match.Status.FINISHED or (match.dealt and not list(match.seats.all())[seat].took_part):
        return SeatResult()
    return results_in(match.state, moves)[seat]


def results_in(state: MatchState, moves: Iterable[Move]) -> list[SeatResult]:
    """Of every seat, in a match that is not void."""
    if not (places := state.places):
        return [SeatResult()] * state.seats
    if not state.chips_known:
        return [SeatResult(place) for place in places]
    wins, results = [move for move in moves if move.reason in _WINS], []
    for seat, (place, chips) in enumerate(zip(places, state.chips, strict=True)):
        pots = [move.chips for move in wins if move.target == seat_account(seat)]
        results.append(SeatResult(place, chips, chips - state.starting_chips(seat), len(pots), max(pots, default=0)))
    return results


def stored_result(seat: Seat) -> SeatResult:
    return SeatResult(*(getattr(seat, field) for field in SeatResult._fields))


def _mark(entries: list[Entry], posted: bool) -> None:
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(posted=posted, due=False)


def _write_results(matches: dict[int, Match]) -> None:
    finished = [pk for pk, match in matches.items() if match.status == Match.Status.FINISHED]
    wins = defaultdict(list)
    for transfer in Transfer.objects.filter(match__in=finished, reason__in=_WINS, entry__posted=True):
        wins[transfer.match_id].append(transfer.move)
    # A tournament's order also goes by who lasted longer at a carried table, and doesn't wait for a void one.
    changed = any(match.status == Match.Status.VOID for match in matches.values())
    changed |= any(matches[pk].state.opening for pk in finished)
    for seat in Seat.objects.filter(Q(match__in=finished) | Q(place__isnull=False), match__in=list(matches)):
        result = seat_result(matches[seat.match_id], seat.number, wins[seat.match_id])
        if result != stored_result(seat):
            Seat.objects.filter(pk=seat.pk).update(**result._asdict())
            changed = True
    if changed:
        results_changed()
