"""Writing on a match's score sheet. Every function here expects the match to be locked."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.events import Event, RoundReport
from engine.match import Step, judge
from engine.state import MatchState
from tables.models import Entry, Match
from tables.tasks import ask_for_settlement


class Stored(NamedTuple):
    match: Match
    is_new: bool


def check_open(match: Match) -> None:
    if match.status == Match.Status.VOID:
        raise Conflict(_("This match is void, so nothing in it can change."))
    if match.closed:
        raise Conflict(_("The night is closed. An organiser can reopen it."))
    if match.carried_on:
        raise Conflict(
            _(
                "These stacks have been carried to the next level. Take that level back to change them, "
                "or record a recount at the table now playing."
            )
        )


def check_played(match: Match) -> None:
    check_open(match)
    if match.dealt:
        raise Conflict(_("The server deals this table, so its rounds can't be entered or changed by hand."))


def find_round(match: Match, number: int) -> Entry:
    if entry := match.sheet.filter(kind=RoundReport.kind, round=number).order_by().first():
        return entry
    raise Conflict(_("Round %(number)s has not been entered."), number=number)


def judged(match: Match, state: MatchState, event: Event) -> Step:
    """Ask the engine, and have it call players by name if it refuses."""
    try:
        return judge(state, event)
    except Refusal as refusal:
        raise refusal.naming(match.labels) from None


def append(match: Match, by: str, *events: Event) -> list[Entry]:
    """Judge the events and add them to the end of the sheet."""
    check_open(match)
    state, entries = match.state, []
    last = match.sheet.values_list("position", flat=True).last()
    for position, event in enumerate(events, 0 if last is None else last + 1):
        step = judged(match, state, event)
        entries.append(new_entry(match, position, step, by))
        state = step.after
    Entry.objects.bulk_create(entries)
    move_to(match, state)
    return entries


def new_entry(match: Match, position: int, step: Step, by: str) -> Entry:
    return Entry(
        match=match,
        position=position,
        kind=step.event.kind,
        round=step.after.rounds_played,
        event_json=step.event.to_json(),
        before_json=step.before.to_json(),
        by=by,
    )


def status_of(state: MatchState, void: bool = False) -> Match.Status:
    if void:
        return Match.Status.VOID
    return Match.Status.FINISHED if state.finished else Match.Status.PLAYING


def move_to(match: Match, state: MatchState, void: bool = False) -> None:
    """Save where the sheet now stands, and ask for settlement."""
    if match.dealt and state.finished and not state.rounds_played:
        void = True  # nothing was played, and nothing can be entered by hand
        match.sheet.update(due=True)
    match.state_json = state.to_json()
    match.status = status_of(state, void)
    match.sheet_to_come &= match.status == Match.Status.PLAYING
    asked_already, match.settled = not match.settled, False
    touch(match, "state_json", "status", "sheet_to_come", "settled")
    if not asked_already:
        ask_for_settlement(match.pk, match.dealt)


def touch(match: Match, *fields: str) -> None:
    """Save these fields, and let the screens that poll the match know."""
    match.version += 1
    match.changed_at = timezone.now()
    match.save(update_fields=["version", "changed_at", *fields])
