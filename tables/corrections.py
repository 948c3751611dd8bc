"""Putting mistakes right. The wrong entry is struck out and kept, and settlement reverses what it posted.

`key` is an idempotency key. `seen` is the id of the entry that the person was looking at: if someone else has changed
it since, they are told so instead.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from engine.events import Event, FinalCounts, Recount, RoundReport, Start
from tables import between_rounds, host, score_sheet
from tables.facts import fact
from tables.history import record_change, require_reason
from tables.models import Entry, Match
from tables.narration import describe
from tables.redraft import BETWEEN, LaterEntryImpossible, Line, Redraft, rewrite
from tables.reporting import check_countable, is_same
from tables.score_sheet import Stored, find_round

__all__ = ["LaterEntryImpossible", "correct_final_counts", "correct_round", "recount", "undo_last", "undo_round"]

MOST_UNDONE_BY_CODE = 100  # in one match: a table's code needs no password, so what it can pile up is bounded


class ChangedMeanwhile(Conflict):
    def __init__(self, match: Match, seen: Entry, now: Entry) -> None:
        super().__init__(
            _("%(who)s has changed this since you opened it. It now reads: %(entry)s"),
            who=seen.struck_by.by if seen.struck_by else now.by,
            entry=describe(now.event, match.labels),
        )
        self.entry_id = now.pk


class MovedOn(Conflict):
    """The players of a finished match are at their next tables."""


def correct_round(
    match_id: int,
    number: int,
    report: RoundReport,
    by: str,
    reason: str,
    reopen: bool = False,
    *,
    key: str = "",
    seen: int | None = None,
) -> Stored:
    """With `reopen`, a later entry that becomes impossible is struck out, along with all that follow it."""

    def draft(match: Match) -> Redraft:
        score_sheet.check_played(match)
        return _replaced(match, find_round(match, number), report, by, reason, seen).replay(reopen)

    return rewrite(match_id, draft, key)


def correct_final_counts(
    match_id: int, counts: FinalCounts, by: str, reason: str, *, key: str = "", seen: int | None = None
) -> Stored:
    def draft(match: Match) -> Redraft:
        score_sheet.check_played(match)
        stored = match.sheet.filter(kind=FinalCounts.kind).first()
        if not stored:
            raise Conflict(_("This table has no final counts to correct."))
        if not match.state.chips_known:
            raise Conflict(_("This match has places and no chips. Void it and enter it again."))
        check_countable(match, counts)
        return _replaced(match, stored, counts, by, reason, seen).replay()

    return rewrite(match_id, draft, key)


@transaction.atomic
def recount(match_id: int, counted: Recount, by: str, reason: str) -> None:
    match = Match.objects.lock(match_id)
    score_sheet.check_played(match)
    require_reason(reason)
    redraft = Redraft(match, match.state.rounds_played)
    redraft.lines.append(Line(counted, by))
    redraft.replay().save()
    record_change(by, fact("recounted"), reason, match)


def recount_note(match: Match, number: int) -> str:
    """For whoever corrects that round: whether it can make any difference."""
    if later := match.sheet.filter(kind=Recount.kind, round__gte=number).values_list("round", flat=True).last():
        sentence = _("The stacks were recounted after round %(number)s, so a correction up to there changes no result.")
        return sentence % {"number": later}
    return ""


def undo_round(
    match_id: int, number: int, by: str, *, key: str = "", seen: int | None = None, by_code: bool = False
) -> Match:
    """Undo the last round. An arrival, a departure or a call of time that followed it waits for it again."""

    def draft(match: Match) -> Redraft:
        score_sheet.check_played(match)
        if match.state.finished and host.seated_since(match) - set(match.state.leavers):
            raise MovedOn(_("That match is over, and its players have moved on. Ask the organiser to correct it."))
        _check_seen(match, find_round(match, number), seen)
        if by_code and match.entries.exclude(struck_by=None)[MOST_UNDONE_BY_CODE:].exists():
            raise Conflict(_("Too much has been undone at this table. Ask the organiser to correct it."))
        if match.sheet.filter(round__gte=number).exclude(kind__in=BETWEEN).count() > 1:
            raise Conflict(
                _("More has been entered since round %(number)s. Ask the organiser to correct it."), number=number
            )
        redraft = Redraft(match, number)
        redraft.cut(redraft.lines[0])
        redraft.tell(by, "undid_round", number=number)
        return redraft.replay()

    return rewrite(match_id, draft, key).match


def undo_last(match_id: int, entry_id: int, by: str, reason: str = "") -> None:
    """Undo the last entry of any kind. It is named, so that a double click doesn't undo two."""

    def draft(match: Match) -> Redraft:
        score_sheet.check_played(match)
        entry = match.sheet.last()
        if not entry or entry.pk != entry_id or entry.kind == Start.kind or not match.state.chips_known:
            raise Conflict(_("That is not an entry that can be undone now. Look at the match again."))
        redraft = Redraft(match, entry.round)
        if entry.kind in BETWEEN:
            between_rounds.take_out(redraft, entry.kind, redraft.lines[-1].seat)
        else:
            redraft.cut(redraft.lines[-1])
        redraft.tell(by, f"undid_{entry.kind}", reason, number=entry.round)
        return redraft.replay()

    rewrite(match_id, draft)


def _replaced(match: Match, wrong: Entry, event: Event, by: str, reason: str, seen: int | None) -> Redraft:
    require_reason(reason)
    if not is_same(match, wrong, event):
        _check_seen(match, wrong, seen)
    redraft = Redraft(match, wrong.round)
    redraft.lines = [Line(event, by) if line.entry == wrong else line for line in redraft.lines]
    redraft.tell(by, f"corrected_{wrong.kind}", reason, number=wrong.round)
    return redraft


def _check_seen(match: Match, now: Entry, seen: int | None) -> None:
    """An entry is also written again when an earlier one is corrected, so it is what they say that is compared."""
    if seen and seen != now.pk and (then := match.entries.filter(pk=seen).first()) and then.event != now.event:
        raise ChangedMeanwhile(match, then, now)
