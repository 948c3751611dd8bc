"""Running an evening, whether it is an ordinary night or a tournament's: its next step, seating it and starting it."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.models import Night, Sitting, Tournament
from league.nights import draws
from league.nights.closing import is_over
from league.nights.drafts import NightDraw, SeatingChoices, draft_sitting
from league.nights.room import Room
from league.nights.sittings import start_sitting
from league.standings.stages import Step
from league.tournaments.drafting import StageDraw, draft_next, start_draft
from league.tournaments.room import TournamentRoom


class Do(StrEnum):
    CHECK_IN = "check_in"
    SEAT = "seat"
    SEAT_AGAIN = "seat_again"  # the draft is out of date
    START = "start"
    WAIT = "wait"  # tables are playing
    ENTER_RESULTS = "sheets"  # nothing can go on without them
    CONTINUE_LATER = "continue_later"  # a tournament has reached a break that was planned
    END_EARLY = "too_few"  # too few of a tournament's players are left
    NAME_WINNER = "name"
    CLOSE = "close"
    TELL_MEMBERS = "played_out"  # the night is over, and not locked
    NOTHING = "over"  # the night is closed or cancelled


class NextStep(NamedTuple):
    do: Do
    stale: str = ""  # what has changed since the draft was made
    problem: str = ""  # why a tournament's next sitting can't be seated


def next_step(room: Room, cup: TournamentRoom | None) -> NextStep:
    """`cup` is the night's tournament, if it has one."""
    if room.night.status != Night.Status.OPEN:
        return NextStep(Do.NOTHING)
    if is_over(room) and (not cup or cup.progress.finished):
        return NextStep(Do.TELL_MEMBERS)
    draw = StageDraw(cup) if cup else NightDraw(room)
    stale = draws.out_of_date(draw, room.draft) if room.draft else ""
    if room.playing:
        return NextStep(Do.WAIT, stale)
    if cup and cup.progress.finished:
        return NextStep(Do.CLOSE if cup.tournament.announced or cup.goes_on_at else Do.NAME_WINNER)
    if cup and cup.goes_on_at and not cup.progress.missing:
        return NextStep(Do.CLOSE)
    if cup:
        try:
            draw.check_ready()
        except Conflict as conflict:
            return NextStep(Do.ENTER_RESULTS, stale, conflict.explain(_))
    enough = len(draw.candidates() if cup else room.present) >= draw.fewest
    if room.draft and enough:
        return NextStep(Do.SEAT_AGAIN if stale else Do.START, stale)
    if not room.sitting_number:
        return NextStep(Do.SEAT if enough else Do.CHECK_IN, stale)
    if cup:
        return NextStep(Do.CONTINUE_LATER if _at_a_break(cup) else Do.SEAT if enough else Do.END_EARLY, stale)
    if enough and room.sitting_number < room.plan.sittings:
        return NextStep(Do.SEAT)
    return NextStep(Do.ENTER_RESULTS if room.owed else Do.CLOSE, stale)


def make_draft(
    night: Night,
    choices: SeatingChoices,
    by: str,
    chosen: Collection[int] = (),
    by_lot: bool = False,
    *,
    afresh: bool = False,
) -> Sitting:
    """A tournament's format makes the `choices` for it."""
    if Tournament.objects.at(night).exists():
        return draft_next(night, by, chosen, by_lot, afresh=afresh)
    return draft_sitting(night, choices, by, chosen, by_lot, afresh=afresh)


def start(night_id: int, draft_id: int, by: str) -> Sitting:
    return (start_draft if Tournament.objects.at(night_id).exists() else start_sitting)(night_id, draft_id, by)


def _at_a_break(cup: TournamentRoom) -> bool:
    return not cup.progress.missing and cup.progress.upcoming in [Step(**each) for each in cup.tournament.breaks]
