"""Putting mistakes right. The wrong entry is struck out and kept, and settlement reverses what it posted."""

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.events import Event, FinalCounts, Recount, RoundReport, Start
from engine.state import MatchState
from tables import score_sheet
from tables.facts import fact
from tables.history import record_change, require_reason
from tables.history_lines import MOST_SHOWN
from tables.models import Change, Entry, Match
from tables.narration import heading
from tables.reporting import Stored, check_countable, find_round


class LaterEntryImpossible(Conflict):
    """A correction that only works if the match is reopened from a later entry."""

    def __init__(self, entry: Entry, cause: Refusal) -> None:
        super().__init__(
            _("That would make %(later)s impossible: %(cause)s Reopen the match from there to enter the rest again."),
            later=heading(entry.kind, entry.round).lower(),
            cause=cause.explain(_),
        )
        self.round = entry.round


@transaction.atomic
def correct_round(
    match_id: int, number: int, report: RoundReport, by: str, reason: str, reopen: bool = False
) -> Stored:
    """With `reopen`, a later entry that becomes impossible is struck out, along with all that follow it."""
    match = _lock_played(match_id)
    return _replace(match, find_round(match, number), report, by, reason, reopen)


@transaction.atomic
def correct_final_counts(match_id: int, counts: FinalCounts, by: str, reason: str) -> Stored:
    match = _lock_played(match_id)
    stored = match.sheet.filter(kind=FinalCounts.kind).first()
    if not stored:
        raise Conflict(_("This table has no final counts to correct."))
    if not match.state.chips_known:
        raise Conflict(_("This match has places and no chips. Void it and enter it again."))
    check_countable(match, counts)
    return _replace(match, stored, counts, by, reason, reopen=False)


@transaction.atomic
def recount(match_id: int, counted: Recount, by: str, reason: str) -> None:
    match = _lock_played(match_id)
    require_reason(reason)
    score_sheet.append(match, by, counted)
    record_change(by, fact("recounted"), reason, match)


@transaction.atomic
def undo_round(match_id: int, number: int, by: str) -> Match:
    match = _lock_played(match_id)
    entry = find_round(match, number)
    if entry != match.sheet.last():
        raise Conflict(
            _("More has been entered since round %(number)s. Ask the organiser to correct it."), number=number
        )
    _undo(match, entry, by, "")
    return match


@transaction.atomic
def undo_last(match_id: int, entry_id: int, by: str, reason: str = "") -> None:
    """Undo the last entry of any kind. It is named, so that a double click doesn't undo two."""
    match = _lock_played(match_id)
    entry = match.sheet.last()
    if not entry or entry.pk != entry_id or entry.kind == Start.kind or not match.state.chips_known:
        raise Conflict(_("That is not an entry that can be undone now. Look at the match again."))
    _undo(match, entry, by, reason)


def _lock_played(match_id: int) -> Match:
    match = Match.objects.lock(match_id)
    score_sheet.check_played(match)
    return match


def _undo(match: Match, entry: Entry, by: str, reason: str) -> None:
    change = record_change(by, fact(f"undid_{entry.kind}", number=entry.round, was=[entry.pk]), reason, match)
    _strike([entry], change)
    _finish(match, entry.before(match.rules))


def _replace(match: Match, wrong: Entry, event: Event, by: str, reason: str, reopen: bool) -> Stored:
    require_reason(reason)
    step = score_sheet.judged(match, wrong.before(match.rules), event)
    if step.event == wrong.event:
        return Stored(match, is_new=False)
    struck, added, kept = [wrong], [score_sheet.new_entry(match, wrong.position, step, by)], []
    later = list(match.sheet.filter(position__gt=wrong.position))
    for index, entry in enumerate(later):
        try:
            step = score_sheet.judged(match, step.after, entry.event)
        except Refusal as cause:
            if not reopen:
                raise LaterEntryImpossible(entry, cause) from None
            struck += later[index:]
            break
        # A later entry is posted again only if its chips now move differently, as when it claims a changed pot.
        again = score_sheet.new_entry(match, entry.position, step, entry.by)
        if step.moves != entry.step(match.rules).moves:
            again.at = entry.at
            struck.append(entry)
            added.append(again)
        elif again.before_json != entry.before_json:
            entry.before_json = again.before_json
            kept.append(entry)
    change = record_change(by, "", reason, match)
    _strike(struck, change)
    Entry.objects.bulk_create(added, batch_size=500)
    was = [wrong.pk, *(entry.pk for entry in struck[len(added) :][:MOST_SHOWN])]
    change.what = fact(f"corrected_{wrong.kind}", number=wrong.round, was=was, now=[added[0].pk])
    change.save()
    Entry.objects.bulk_update(kept, ["before_json"], batch_size=100)
    _finish(match, step.after)
    return Stored(match, is_new=True)


def _strike(entries: list[Entry], change: Change) -> None:
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(struck_by=change, due=True)


def _finish(match: Match, state: MatchState) -> None:
    if state.seats < match.state.seats:  # a latecomer's arrival was struck out
        match.seats.filter(number__gte=state.seats).delete()
    score_sheet.move_to(match, state)
