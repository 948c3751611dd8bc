"""Which tables the organiser should walk over to."""

import datetime
from statistics import median_high

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Table
from league.nights.room import Room
from tables.models import Match

_ROUNDS_BEHIND = 3
_QUIET_MINUTES = 10
_SETTLES_WITHIN = datetime.timedelta(seconds=30)


def concern(room: Room, table: Table) -> str:
    """What is wrong at this table, or nothing."""
    match, state = table.match, table.match.state
    quiet = timezone.now() - match.changed_at
    if not match.settled and quiet > _SETTLES_WITHIN:
        return _("Its results are waiting for the worker, so the standings lack them.")
    if match.status == Match.Status.VOID:
        return _("Void, and not replayed.")
    if match.status == Match.Status.FINISHED or match.sheet_to_come:
        return ""
    if state.deal_off_due:
        return _("Waiting for the last deal.")
    sitting = room.sitting
    if sitting and 0 < sitting.minutes * 60 <= sitting.seconds_played:
        return _("Still playing, and time is up.")
    minutes = int(quiet.total_seconds() // 60)
    behind = _usual_round(room) - state.rounds_played
    if not state.rounds_played:  # it may well be keeping its score on paper
        return _("No round entered yet. Is it scoring on paper?") if behind >= _ROUNDS_BEHIND else ""
    if minutes >= _QUIET_MINUTES and not (sitting and sitting.paused_at):
        silent = ngettext(
            "Slow: nothing entered for %(minutes)s minute.", "Slow: nothing entered for %(minutes)s minutes.", minutes
        )
        return silent % {"minutes": minutes}
    slow = ngettext("Slow: %(rounds)s round behind the others.", "Slow: %(rounds)s rounds behind the others.", behind)
    return slow % {"rounds": behind} if behind >= _ROUNDS_BEHIND else ""


def _usual_round(room: Room) -> int:
    by_hand = [table.match for table in room.current_tables if not table.match.dealt]
    return median_high([rounds for match in by_hand if (rounds := match.state.rounds_played)] or [0])
