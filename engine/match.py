"""The judge: given where a match stands and what is said to have happened, refuse it or say what follows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from engine import fields
from engine.cards import Card
from engine.chips import BANK, CENTRE, Move, balances, horse_account, seat_account, through_centre
from engine.errors import Conflict, Refusal, gettext_noop, ngettext_noop
from engine.events import DealOff, Event, FinalCounts, Join, Leave, Recount, RoundReport, Start, TimeCalled
from engine.rounds import check_claims, check_one_each, check_seat, checked_round, pay_claims, pay_round
from engine.rules import check_table_size
from engine.stakes import check_horse
from engine.state import MatchState, shared_places

_Outcome = tuple[MatchState, list[Move]]
_PLACES = {
    "start": (gettext_noop("Start"),) * 2,
    "round": (gettext_noop("Round %(number)s"),) * 2,
    "final_counts": (gettext_noop("Final counts"), gettext_noop("Final counts after round %(number)s")),
    "recount": (gettext_noop("Recount"), gettext_noop("Recount after round %(number)s")),
    "deal_off": (gettext_noop("Deal off"), gettext_noop("Deal off after round %(number)s")),
    "leave": (gettext_noop("Leave"), gettext_noop("Leave after round %(number)s")),
    "join": (gettext_noop("Join"), gettext_noop("Join after round %(number)s")),
    "time_called": (gettext_noop("Time called"), gettext_noop("Time called after round %(number)s")),
}


class Step(NamedTuple):
    before: MatchState
    event: Event  # as it is stored: two reports of the same thing are equal
    after: MatchState
    moves: list[Move]


def judge(state: MatchState, event: Event) -> Step:
    if not isinstance(event, Recount | DealOff) and state.play_over:
        raise Conflict(gettext_noop("The match is over, so nothing more can be played."))
    match event:
        case Start():
            after, moves = state, [_hand_out(state, seat) for seat in range(state.seats)]
            moves += (Move(BANK, horse_account(horse), pot, "start") for horse, pot in state.pots.items())
        case RoundReport():
            event = checked_round(state, event)
            after, moves = pay_round(state, event)
        case FinalCounts():
            event = _checked_counts(state, event)
            after, moves = _count(state, event)
            event = replace(event, miscount=after.miscount != state.miscount)
        case Recount():
            after, moves = _recount(state, event)
            event = replace(event, miscount=after.miscount != state.miscount)
        case DealOff():
            after, moves = _deal_off(state, event)
        case Leave():
            after, moves = _leave(state, event.seat)
        case Join():
            after, moves = _join(state)
        case TimeCalled():
            after, moves = replace(state, stopped=True), []
    return Step(state, event, after, [move for move in moves if move.chips])


def replay(state: MatchState, events: Iterable[Event]) -> Iterator[Step]:
    for event in events:
        try:
            step = judge(state, event)
        except Refusal as refusal:
            raise refusal.at(_place(state, event), number=_number(state, event)) from None
        state = step.after
        yield step


def place_of(state: MatchState, event: Event) -> str:
    return _place(state, event) % {"number": _number(state, event)}


def _number(state: MatchState, event: Event) -> int:
    return state.rounds_played + isinstance(event, RoundReport)


def _place(state: MatchState, event: Event) -> str:
    at_first, later = _PLACES[event.kind]
    return later if state.rounds_played else at_first


def _hand_out(state: MatchState, seat: int) -> Move:
    return Move(BANK, seat_account(seat), state.starting_chips(seat), "start")


def _checked_counts(state: MatchState, counts: FinalCounts) -> FinalCounts:
    if state.rounds_played:
        raise Conflict(
            gettext_noop("Rounds have been entered for this table. To end it by counting, recount and call time.")
        )
    FinalCounts.from_json(counts.to_json())  # refuses what could not be read back, such as a negative pot
    if counts.pots is not None:
        counts = _with_pots(state, counts, counts.pots)
    elif state.opening:
        raise Refusal(gettext_noop("This table's pots carry over, so its final counts need the chips on each horse."))
    if counts.chips is not None:
        check_one_each(state, counts.chips, "chips")
        _difference(state.handed_out + state.miscount, sum(counts.chips) + counts.left_on_horses, counts.miscount)
    elif counts.places is None or counts.left_on_horses or state.leavers or state.opening:
        raise Refusal(gettext_noop("The final chips are missing."))
    if counts.places is None:
        return counts
    check_one_each(state, counts.places, "places")
    if max(counts.places) > state.seats:
        raise Refusal(gettext_noop("Places run from 1 to %(seats)s at this table."), seats=state.seats)
    return replace(counts, places=shared_places([-place for place in counts.places]))


def _with_pots(state: MatchState, counts: FinalCounts, pots: Mapping[Card, int]) -> FinalCounts:
    for horse in pots:
        check_horse(state.rules, horse)
    if counts.left_on_horses not in (0, total := sum(pots.values())):
        raise Refusal(
            gettext_noop("The pots add up to %(total)s, but left_on_horses is %(left)s."),
            total=total,
            left=counts.left_on_horses,
        )
    return replace(counts, left_on_horses=total, pots={horse: pots.get(horse, 0) for horse in state.pots})


def _count(state: MatchState, counts: FinalCounts) -> _Outcome:
    counted = counts.chips or (0,) * state.seats
    after = replace(
        state,
        chips=tuple(0 if seat in state.leavers else chips for seat, chips in enumerate(counted)),
        pots=dict(counts.pots or dict.fromkeys(state.pots, 0)),
        returned=sum(counted[seat] for seat in state.leavers),
        stopped=True,
        counted=True,
        on_unknown_horses=0 if counts.pots else counts.left_on_horses,
        given_places=counts.places,
        miscount=sum(counted) + counts.left_on_horses - state.handed_out if counts.chips else 0,
    )
    return after, _to_what_was_counted(state, after, "count") if counts.chips else []


def _to_what_was_counted(before: MatchState, after: MatchState, reason: str) -> list[Move]:
    """The bank makes up a miscount, or takes what is missing."""
    extra, held = after.miscount - before.miscount, balances(after)
    moves = through_centre(balances(before), held | {BANK: held.get(BANK, 0) + extra}, reason)
    return [Move(BANK, CENTRE, max(extra, 0), "miscount"), *moves, Move(CENTRE, BANK, max(-extra, 0), "miscount")]


def _recount(state: MatchState, recount: Recount) -> _Outcome:
    if state.counted:
        raise Conflict(gettext_noop("This table was closed with final counts. Correct those instead."))
    Recount.from_json(recount.to_json())  # as for final counts
    check_one_each(state, recount.chips, "chips")
    for horse in recount.pots:
        check_horse(state.rules, horse)
    for seat in state.leavers:
        if recount.chips[seat]:
            raise Refusal(gettext_noop("%(seat)s has left and holds no chips."), seat=seat)
    pots = {horse: recount.pots.get(horse, 0) for horse in state.pots}
    extra = _difference(sum(state.chips) + state.on_horses, sum(recount.chips) + sum(pots.values()), recount.miscount)
    after = replace(state, chips=recount.chips, pots=pots, miscount=state.miscount + extra)
    return after, _to_what_was_counted(state, after, "recount")


def _difference(due: int, counted: int, keep_as_written: bool) -> int:
    if counted != due and not keep_as_written:
        raise Refusal(
            ngettext_noop(
                "This table has %(due)s chip, but these add up to %(counted)s. Count again.",
                "This table has %(due)s chips, but these add up to %(counted)s. Count again.",
                due,
            ),
            due=due,
            counted=counted,
        )
    return fields.whole(counted, "chips") - due


def _deal_off(state: MatchState, deal_off: DealOff) -> _Outcome:
    if not state.deal_off_due:
        raise Conflict(gettext_noop("No last deal is due at this table."))
    check_claims(state, deal_off.claims)
    for horse, pot in state.pots.items():
        if pot and horse not in deal_off.claims:
            raise Refusal(gettext_noop("The last deal has no dummy, so someone gets %(horse)s."), horse=horse)
    chips, pots = list(state.chips), dict(state.pots)
    moves: list[Move] = []
    pay_claims(chips, pots, deal_off.claims, "deal_off", moves)
    return replace(state, chips=tuple(chips), pots=pots, stopped=True), moves


def _leave(state: MatchState, seat: int) -> _Outcome:
    check_seat(state, seat)
    if seat in state.leavers:
        raise Conflict(gettext_noop("%(seat)s has already left."), seat=seat)
    held = state.chips[seat]
    chips = (*state.chips[:seat], 0, *state.chips[seat + 1 :])
    after = replace(state, chips=chips, leavers=(*state.leavers, seat), returned=state.returned + held)
    return after, [Move(seat_account(seat), BANK, held, "leave")]


def _join(state: MatchState) -> _Outcome:
    check_table_size(state.seats + 1)
    chips, last_round = (*state.chips, state.rules.chips), (*state.last_round, state.rounds_played)
    return replace(state, chips=chips, last_round=last_round), [_hand_out(state, state.seats)]
