"""Starting a sitting, running its clock and calling time on it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.locks import lock_open_night
from league.models import Sitting
from league.nights import draws
from league.nights.drafts import NightDraw
from league.nights.entries import check_no_tournament
from league.nights.room import Room, touch
from tables import matches, moments

MOST_MINUTES = 600


@transaction.atomic
def start_sitting(night_id: int, draft_id: int, by: str) -> Sitting:
    """An ordinary night's."""
    room = Room(lock_open_night(night_id))
    draft = draws.named_draft(room, draft_id)
    check_no_tournament(room.night)
    matches.lock_matches(table.match_id for table in room.current_tables)  # so that none is reopened meanwhile
    return draws.start(NightDraw(room), draft, by)


@transaction.atomic
def start_on_paper(night_id: int, draft_id: int, by: str) -> None:
    """Start the draft and every sitting that Mix planned after it, all with their sheets to come."""
    sitting = start_sitting(night_id, draft_id, by)
    while True:
        for match_id in sitting.night.tables.filter(sitting=sitting.number or 0).values_list("match", flat=True):
            matches.set_sheet_to_come(match_id, True, by)
        if not sitting.later:
            return
        tables, *later = sitting.later
        draft = Sitting(night=sitting.night, method=sitting.method)
        shuffled = [draws.lot.sample(table, len(table)) for table in tables]  # seat 1 deals first
        draft.seating = replace(sitting.seating, tables=shuffled, later=later)
        draft.save()
        sitting = start_sitting(night_id, draft.pk, by)


@transaction.atomic
def set_clock(night_id: int, *, running: bool | None = None, more_minutes: int = 0) -> None:
    room = Room(lock_open_night(night_id))
    if not (sitting := room.sitting):
        raise Conflict(_("This sitting has no clock."))
    if running and sitting.paused_at:
        sitting.clock_from += timezone.now() - sitting.paused_at
        sitting.paused_at = None
    elif running is False:
        sitting.paused_at = sitting.paused_at or timezone.now()
    if sitting.minutes:
        sitting.minutes = min(max(sitting.minutes + more_minutes, 1), MOST_MINUTES)
    sitting.save()
    touch(room.night)


@transaction.atomic
def call_time(
    night_id: int, number: int, by: str, reason: str = "", *, when: Mapping[int, Mapping[str, Any]] | None = None
) -> list[Conflict]:
    """End every match of that sitting, or an earlier one, and let all their players go.

    `when` has the `after` and `assumed` of each match, by id; one that it lacks ends where it stands. A match whose
    result isn't all in by then has its sheet to come. Returns why any of them could not be told where to end.
    """
    room = Room(lock_open_night(night_id))
    not_ended = []
    for table in sorted(room.playing, key=lambda table: table.match_id):
        if table.sitting > number:
            continue
        if not table.match.state.play_over:
            try:
                matches.call_time(table.match_id, by, reason, **(when or {}).get(table.match_id, {}))
            except Conflict as conflict:
                not_ended.append(conflict)
                moments.note_early_call(table.match_id, by, after_round_in_play=table.match_id in (when or {}))
        if not table.match.dealt:
            matches.set_sheet_to_come(table.match_id, True, by)
    return not_ended
