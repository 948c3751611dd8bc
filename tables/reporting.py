"""Entering what happened at a played table. Sending the same report again is harmless."""

import datetime
from itertools import permutations

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.events import DealOff, Event, FinalCounts, RoundReport
from tables import between_rounds, moments, receipts, score_sheet
from tables.models import Entry, Match
from tables.narration import heading, narrate
from tables.redraft import Line, Redraft
from tables.score_sheet import Stored, find_round

__all__ = ["Stored", "find_round", "report_deal_off", "report_final_counts", "report_round"]


@transaction.atomic
def report_round(
    match_id: int,
    number: int,
    report: RoundReport,
    by: str,
    *,
    key: str = "",
    saved_at: datetime.datetime | None = None,
) -> Stored:
    """`saved_at` is when it was entered, if it has waited on a phone since."""
    match = Match.objects.lock(match_id)
    if receipts.is_repeat(match, key):
        return Stored(match, is_new=False)
    state = match.state
    if 1 <= number <= state.rounds_played:
        return _confirm_same(match, find_round(match, number), report, heading(report.kind, number))
    score_sheet.check_played(match)
    if number != state.rounds_played + 1:
        if state.play_over:
            score_sheet.judged(match, state, report)
        raise Conflict(_("The next round is %(next)s, not %(number)s."), next=state.rounds_played + 1, number=number)
    if saved_at or match.waiting.exists():
        redraft = Redraft(match, state.rounds_played)
        if saved_at:
            moments.check_table_had_not_moved_on(match, saved_at)
            if number == 1:
                moments.take_early_call(redraft, saved_at)
            moments.make_way(redraft, number, saved_at, by)
            report = moments.without_unknown_leavers(redraft, report)
        redraft.lines.append(Line(report, by))
        redraft.replay().save()
    else:
        score_sheet.append(match, by, report)
    receipts.note(match, key)
    return Stored(match, is_new=True)


@transaction.atomic
def report_final_counts(
    match_id: int, counts: FinalCounts, by: str, *, key: str = "", saved_at: datetime.datetime | None = None
) -> Stored:
    match = Match.objects.lock(match_id)
    check_countable(match, counts)
    return _report_once(match, counts, by, _("Final counts"), key, saved_at)


@transaction.atomic
def report_deal_off(match_id: int, deal_off: DealOff, by: str, *, key: str = "") -> Stored:
    return _report_once(Match.objects.lock(match_id), deal_off, by, _("The last deal"), key)


def check_countable(match: Match, counts: FinalCounts) -> None:
    """Imported history may give any places, or no chips. At a live table, places only part those whom chips don't."""
    if counts.chips is None:
        raise Refusal(_("The final chips are missing."))
    leavers = between_rounds.counting_state(match).leavers
    merits = [(seat not in leavers, 0 if seat in leavers else chips) for seat, chips in enumerate(counts.chips)]
    for (merit, place), (other_merit, other_place) in permutations(
        zip(merits[:8], counts.places or (), strict=False), 2
    ):
        if merit > other_merit and place >= other_place:
            raise Refusal(_("The places contradict the chips: more chips always place higher."))


def is_same(match: Match, stored: Entry, event: Event) -> bool:
    try:
        return stored.event == score_sheet.judged(match, stored.before(match.rules), event).event
    except Refusal:
        return False


def _report_once(
    match: Match, event: Event, by: str, what: str, key: str, saved_at: datetime.datetime | None = None
) -> Stored:
    if receipts.is_repeat(match, key):
        return Stored(match, is_new=False)
    if stored := match.sheet.filter(kind=event.kind).first():
        if isinstance(event, FinalCounts):
            score_sheet.judged(match, stored.before(match.rules), event)  # a miscount is the more useful refusal
        return _confirm_same(match, stored, event, what)
    score_sheet.check_played(match)
    moments.check_table_had_not_moved_on(match, saved_at)
    redraft = Redraft(match, match.state.rounds_played)
    redraft.lines.append(Line(event, by))
    redraft.replay().save()
    receipts.note(match, key)
    return Stored(match, is_new=True)


def _confirm_same(match: Match, stored: Entry, event: Event, what: str) -> Stored:
    if match.status == Match.Status.VOID:
        score_sheet.check_open(match)
    if not is_same(match, stored, event):
        raise Conflict(
            _("%(what)s: something different was entered first. %(stored)s"),
            what=what,
            stored=narrate(stored.step(match.rules), match.labels).replace("\n", " "),
        )
    return Stored(match, is_new=False)
