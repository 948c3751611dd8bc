"""Only a person discards what a person entered. A report that comes out of step is kept for someone to decide on."""

import datetime
import json
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.events import DealOff, FinalCounts, Leave, RoundReport
from engine.rules import MAX_ROUNDS, MAX_SEATS
from tables import between_rounds, corrections, reporting, score_sheet
from tables.facts import fact
from tables.history import record_change
from tables.keys import digest
from tables.models import KeptReport, Match
from tables.narration import heading
from tables.redraft import Line, Redraft
from tables.score_sheet import Stored

Report = RoundReport | FinalCounts | DealOff

MOST_KEPT = 60  # for one match, since a table's code needs no password. Past that, reports stay on their phone.


class Kept(Exception):
    """The match refused a report, which has been kept."""

    def __init__(self, refusal: Refusal, kept: KeptReport) -> None:
        self.refusal, self.kept = refusal, kept


def report_or_keep(
    match_id: int, number: int, report: Report, by: str, key: str = "", saved_at: datetime.datetime | None = None
) -> Stored:
    """A report that is simply wrong is refused, unless it has waited on a phone whose owner may have gone home."""
    try:
        stored = _report(match_id, number, report, by, key, saved_at)
    except Refusal as refusal:
        if kept := _keep(match_id, number, report, key, isinstance(refusal, Conflict) or bool(saved_at)):
            raise Kept(refusal, kept) from None
        raise
    _forget_copies(stored.match, number, report, key)
    return stored


@transaction.atomic
def accept(match_id: int, kept_ids: list[int], by: str) -> int:
    """Make these count, in order, or none of them. Returns how many there were.

    One that differs from a stored entry corrects it. A new round goes before whatever ended the match without it.
    """
    match = Match.objects.lock(match_id)
    reports = list(match.kept.filter(pk__in=kept_ids))
    for kept in reports:
        try:
            _accept(Match.objects.get(pk=match_id), kept, by)
        except Refusal as refusal:
            raise refusal.at(heading(kept.kind, kept.round)) from None
    match.refresh_from_db()
    _remove(match, reports)
    return len(reports)


@transaction.atomic
def discard(match_id: int, kept_ids: list[int], by: str) -> int:
    match = Match.objects.lock(match_id)
    reports = list(match.kept.filter(pk__in=kept_ids))
    for kept in reports:
        kind = "discarded_round" if kept.kind == RoundReport.kind else "discarded_result"
        record_change(by, fact(kind, number=kept.round, report=json.dumps(kept.event_json)), match=match)
    _remove(match, reports)
    return len(reports)


def _report(
    match_id: int, number: int, report: Report, by: str, key: str = "", saved_at: datetime.datetime | None = None
) -> Stored:
    if isinstance(report, RoundReport):
        return reporting.report_round(match_id, number, report, by, key=key, saved_at=saved_at)
    if isinstance(report, FinalCounts):
        return reporting.report_final_counts(match_id, report, by, key=key, saved_at=saved_at)
    return reporting.report_deal_off(match_id, report, by, key=key)


def _accept(match: Match, kept: KeptReport, by: str) -> None:
    report, played, reason = kept.event, match.state.rounds_played, _("Sent from the table")
    assert isinstance(report, Report)
    if isinstance(report, RoundReport) and kept.round <= played:
        corrections.correct_round(match.pk, kept.round, report, by, reason)
    elif isinstance(report, RoundReport) and kept.round == played + 1:
        redraft = _making_way(match, kept.round, report, by)
        redraft.tell(by, "accepted_round", number=kept.round)
        redraft.save()
    elif isinstance(report, FinalCounts) and match.state.counted:
        corrections.correct_final_counts(match.pk, report, by, reason)
    else:
        _report(match.pk, kept.round, report, by)


def _making_way(match: Match, number: int, report: RoundReport, by: str) -> Redraft:
    """The sheet with this as its next round, and whatever it shows to have come later moved after it."""
    score_sheet.check_played(match)
    redraft = Redraft(match, number - 1)
    for line in between_rounds.in_the_way(redraft, number, report):
        if line.kind != Leave.kind or _needs_seat(report, line.seat):
            redraft.move(line, number)
    redraft.lines.append(Line(report, by))
    return redraft.replay()


def _needs_seat(report: RoundReport, seat: int | None) -> bool:
    """A horse in `backs` shows nothing: the phone fills in last round's, also for someone who has gone."""
    staked = {number for number, bet in enumerate(report.bets or ()) if bet}
    return seat in {*staked, report.out, *report.claims.values()}


@transaction.atomic
def _keep(match_id: int, number: int, report: Report, key: str, out_of_step: bool) -> KeptReport | None:
    match = Match.objects.lock(match_id)
    if not out_of_step and isinstance(report, RoundReport) and number == match.state.rounds_played + 1:
        with suppress(Refusal):
            out_of_step = bool(_making_way(match, number, report, ""))
    data = _as_sent(report)
    if match.dealt or not out_of_step or not _plausible(number, report, data) or _was_corrected(match, number, report):
        return None
    others = list(match.kept.all())
    if same := next((each for each in others if (each.round, each.event_json) == (number, data)), None):
        return same
    if key:
        match.kept.filter(key=digest(key)).delete()
    if len(others) >= MOST_KEPT:
        return None
    score_sheet.touch(match)
    return match.kept.create(kind=report.kind, round=number, event_json=data, key=key and digest(key))


def _as_sent(report: Report) -> dict[str, object]:
    data = report.to_json()
    if isinstance(report, RoundReport) and report.bets is None:
        del data["bets"]
        data |= {} if report.backs is None else {"backs": list(report.backs)}
    return data


def _plausible(number: int, report: Report, data: dict[str, object]) -> bool:
    lists = (value for value in data.values() if isinstance(value, list))
    numbered = not isinstance(report, RoundReport) or (1 <= number <= MAX_ROUNDS and not report.cards)
    return numbered and all(len(value) <= MAX_SEATS for value in lists)


def _was_corrected(match: Match, number: int, report: Report) -> bool:
    """A retry of something that was stored, and that a person has since corrected, is nothing new to decide on."""
    corrected = match.entries.filter(kind=report.kind, round=number, struck_by__isnull=False)[:20]
    stands = match.sheet.filter(kind=report.kind, round=number).exists()
    return stands and any(reporting.is_same(match, entry, report) for entry in corrected)


def _forget_copies(match: Match, number: int, report: Report, key: str) -> None:
    """Of a report that now counts."""
    kept = match.kept.filter(kind=report.kind, round=number)
    if copies := [each for each in kept if each.event_json == _as_sent(report) or (key and each.key == digest(key))]:
        with transaction.atomic():
            _remove(Match.objects.lock(match.pk), copies)


def _remove(match: Match, reports: list[KeptReport]) -> None:
    if reports:
        match.kept.filter(pk__in=[kept.pk for kept in reports]).delete()
        score_sheet.touch(match)
