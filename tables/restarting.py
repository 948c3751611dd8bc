"""Correcting how a match began: its rules, or who sat down to it.

The whole score sheet is struck out, and written again from the handing out of chips. The struck entries keep a note of
the rules and the seats that they had, so that the ledger can still be audited and read.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from engine.counting import Tally
from engine.errors import Conflict
from engine.events import DealOff, Event, FinalCounts, Join, Leave, Recount, RoundReport
from engine.opening import Opening
from engine.rules import MIN_SEATS
from engine.state import MatchState
from tables import receipts, score_sheet
from tables.history import require_reason
from tables.models import Entry, Match
from tables.redraft import LaterEntryImpossible, Line, Redraft, restate
from tables.results import results_changed
from tables.score_sheet import Stored

_T = TypeVar("_T")

_CARRIED = ("chips", "horses", "raise_every", "leftover")  # the rules on which carrying stacks and pots over rests


class RulesImpossible(LaterEntryImpossible):
    def __init__(self, found: LaterEntryImpossible) -> None:
        message = _("Those rules don't fit what has been entered (%(entry)s): %(cause)s Correct that first.")
        Conflict.__init__(self, message, entry=found.values["entry"], cause=found.values["cause"])
        self.round = found.round


class _Restart(Redraft):
    """A redraft that keeps no entry. Edit `lines` and `waiting`, and then give `replay_from` the new beginning."""

    def __init__(self, match: Match) -> None:
        super().__init__(match, 0)
        self._tail.insert(0, match.sheet[0])
        self.began = self._tail[0].before(match.rules)

    def replay_from(self, start: MatchState) -> None:
        self.state, line = start, Line.of_entry(self._tail[0])
        self._judge(line, line.event)
        self.replay()
        added = []
        for position, (line, step) in enumerate(self._steps):
            entry = score_sheet.new_entry(self.match, position, step, line.by)
            entry.assumed_at, entry.at = line.assumed_at, (line.entry or entry).at
            added.append((line, entry))
        self._plan = self._tail, added, []

    def _was_and_now(self) -> dict[str, list[int]]:
        return {}


@transaction.atomic
def correct_rules(match_id: int, changes: Mapping[str, object], by: str, reason: str, *, key: str = "") -> Stored:
    """Lay `changes` over the match's rules, as if it had been played by them from the start."""
    match = Match.objects.lock(match_id)
    if receipts.is_repeat(match, key):
        return Stored(match, is_new=False)
    score_sheet.check_played(match)
    require_reason(reason)
    if not match.state.chips_known:
        raise Conflict(_("This match has places and no chips. Void it and enter it again."))
    receipts.note(match, key)
    old, rules = match.rules, match.rules.changed(changes)
    if rules == old:
        return Stored(match, is_new=False)
    if match.state.opening and (
        rules.rounds is None or any(getattr(rules, key) != getattr(old, key) for key in _CARRIED)
    ):
        raise Conflict(_("All of a freeze-out's tables must share that rule. Take the level back to change it."))
    restart = _Restart(match)
    began = restart.began
    start = MatchState.start(rules, began.seats, match.first_dealer, began.opening)
    handed_out = start.handed_out + rules.chips * (match.state.seats - began.seats)
    if handed_out != match.state.handed_out:
        for line in restart.lines:
            line.event = _counted_against(handed_out, line.event)
    try:
        restart.replay_from(start)
    except LaterEntryImpossible as impossible:
        raise RulesImpossible(impossible) from None
    entries = list(match.entries.all())
    for entry in entries:
        entry.before_json.setdefault("rules", old.to_json())
    restate(entries)
    restart.tell(by, "corrected_rules", reason)
    restart.save()
    match.rules, match.rules_json = rules, rules.to_json()
    match.save(update_fields=["rules_json"])
    results_changed()
    return Stored(match, is_new=True)


def _counted_against(handed_out: int, event: Event) -> Event:
    """What was left on the horses was only worked out from the starting chips, so it is worked out again."""
    if not isinstance(event, FinalCounts) or event.chips is None or event.pots is not None:
        return event
    tally = Tally(event.chips, handed_out)
    return event if tally.too_many or tally.unlikely else tally.final_counts(places=event.places)


@transaction.atomic
def remove_seat(match_id: int, seat: int, by: str, who: Model | None = None, *, key: str = "") -> Stored:
    """They never sat there, and later seats move up. The history names `who`, or else the seat's label."""
    match = Match.objects.lock(match_id)
    if receipts.is_repeat(match, key):
        return Stored(match, is_new=False)
    score_sheet.check_played(match)
    removed = match.seats.get(number=seat)
    if any(_includes(match, entry, seat) for entry in match.sheet):
        raise Conflict(_("%(name)s is in a round or a count of this match, so they did play."), name=removed.label)
    if match.kept.exists():
        raise Conflict(_("This table has sent something that is waiting for a decision. Decide on that first."))
    restart = _Restart(match)
    began = restart.began
    if seat < began.seats <= MIN_SEATS:
        raise Conflict(_("Without %(name)s, the table would have fewer than three players."), name=removed.label)
    restart.lines, restart.waiting = _lines_without(seat, restart.lines), _lines_without(seat, restart.waiting)
    removed.delete()
    for later in match.seats.filter(number__gt=seat):
        match.seats.filter(pk=later.pk).update(number=later.number - 1)
    seats = began.seats - (seat < began.seats)
    match.first_dealer = (match.first_dealer - (seat < match.first_dealer)) % seats
    match.save(update_fields=["first_dealer"])
    opening = began.opening and Opening(_without(seat, began.opening.chips), began.opening.pots)
    restart.replay_from(MatchState.start(match.rules, seats, match.first_dealer, opening))
    entries = list(match.entries.all())
    for entry in entries:
        entry.before_json.setdefault("seats_removed", []).append(seat)
    restate(entries)
    restart.tell(by, "never_sat", name=who or removed.label)
    restart.save()
    receipts.note(match, key)
    results_changed()
    return Stored(match, is_new=True)


def _includes(match: Match, entry: Entry, seat: int) -> bool:
    before = entry.before(match.rules)
    if entry.kind == FinalCounts.kind:
        return seat < before.seats
    return entry.kind in (RoundReport.kind, Recount.kind, DealOff.kind) and seat in before.order


def _without(seat: int, values: Sequence[_T]) -> tuple[_T, ...]:
    return (*values[:seat], *values[seat + 1 :])


def _lines_without(seat: int, lines: list[Line]) -> list[Line]:
    def moved_up(number: int) -> int:
        return number - (number > seat)

    def renumbered(event: Event) -> Event:
        match event:
            case RoundReport():
                return replace(
                    event,
                    bets=_without(seat, event.bets or ()),
                    claims={horse: moved_up(taker) for horse, taker in event.claims.items()},
                    out=moved_up(event.out),
                    cards_left=event.cards_left and _without(seat, event.cards_left),
                    cards=event.cards and replace(event.cards, hands=_without(seat, event.cards.hands)),
                )
            case DealOff():
                return DealOff({horse: moved_up(taker) for horse, taker in event.claims.items()})
            case Recount():
                return replace(event, chips=_without(seat, event.chips))
            case Leave():
                return Leave(moved_up(event.seat))
        return event

    return [
        replace(line, event=renumbered(line.event), seat=line.seat and moved_up(line.seat))
        for line in lines
        if line.kind not in (Join.kind, Leave.kind) or line.seat != seat
    ]
