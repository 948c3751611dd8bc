"""Entering what happened at a played table. Sending the same report again is harmless."""

from itertools import permutations
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.events import DealOff, Event, FinalCounts, RoundReport
from tables import score_sheet
from tables.models import Entry, Match
from tables.narration import narrate


class Stored(NamedTuple):
    match: Match
    is_new: bool


@transaction.atomic
def report_round(match_id: int, number: int, report: RoundReport, by: str) -> Stored:
    match = Match.objects.lock(match_id)
    state = match.state
    if 1 <= number <= state.rounds_played:
        return _confirm_same(match, find_round(match, number), report, _("Round %(number)s") % {"number": number})
    score_sheet.check_played(match)
    if number != state.rounds_played + 1 and not state.play_over:
        raise Conflict(_("The next round is %(next)s, not %(number)s."), next=state.rounds_played + 1, number=number)
    score_sheet.append(match, by, report)
    return Stored(match, is_new=True)


@transaction.atomic
def report_final_counts(match_id: int, counts: FinalCounts, by: str) -> Stored:
    match = Match.objects.lock(match_id)
    check_countable(match, counts)
    return _report_once(match, counts, by, _("Final counts"))


@transaction.atomic
def report_deal_off(match_id: int, deal_off: DealOff, by: str) -> Stored:
    return _report_once(Match.objects.lock(match_id), deal_off, by, _("The last deal"))


def find_round(match: Match, number: int) -> Entry:
    if entry := match.sheet.filter(kind=RoundReport.kind, round=number).order_by().first():
        return entry
    raise Conflict(_("Round %(number)s has not been entered."), number=number)


def check_countable(match: Match, counts: FinalCounts) -> None:
    """Imported history may give any places, or no chips. At a live table, places only part those whom chips don't."""
    if counts.chips is None:
        raise Refusal(_("The final chips are missing."))
    leavers = match.state.leavers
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


def _report_once(match: Match, event: Event, by: str, what: str) -> Stored:
    if stored := match.sheet.filter(kind=event.kind).first():
        if isinstance(event, FinalCounts):
            score_sheet.judged(match, stored.before(match.rules), event)  # a miscount is the more useful refusal
        return _confirm_same(match, stored, event, what)
    score_sheet.check_played(match)
    score_sheet.append(match, by, event)
    return Stored(match, is_new=True)


def _confirm_same(match: Match, stored: Entry, event: Event, what: str) -> Stored:
    if match.status == Match.Status.VOID:
        score_sheet.check_open(match)
    if not is_same(match, stored, event):
        raise Conflict(
            _("%(what)s: something different was entered first. %(stored)s"),
            what=what,
            stored=narrate(stored.step(match.rules), match.labels),
        )
    return Stored(match, is_new=False)
