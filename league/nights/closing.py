"""The end of a night. One that is over has nothing left to play; one that is closed has its matches locked too."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.locks import lock_open_night
from league.models import Night
from league.nights.room import Room, touch
from league.tasks import back_up_closed_night
from tables.facts import fact
from tables.history import record_change, require_reason
from tables.matches import set_closed
from tables.models import Match
from tables.nudges import nudge
from tables.results import results_changed


def is_over(room: Room) -> bool:
    """A night that was marked so is under way again for as long as a table is, or a seating waits to be started."""
    counted = any(table.match.status == Match.Status.FINISHED for table in room.tables)
    return room.night.over and counted and not room.unfinished and not room.draft


def mark_over(night_ids: Collection[int]) -> None:
    """Nothing is locked, and opening another table takes the mark off. The caller has the nights locked."""
    Night.objects.filter(pk__in=night_ids).update(over=True)


def end_if_played_out(night_id: int) -> None:
    """Mark the night as over, and back the club up, unless a table or a planned sitting remains. It must be locked."""
    room = Room(Night.objects.get(pk=night_id))
    planned = room.night.sittings.exists() and room.sitting_number < room.plan.sittings and not room.night.over
    if room.unfinished or room.draft or planned or any(table.stage is not None for table in room.tables):
        return
    mark_over([night_id])
    touch(room.night)
    nudge(back_up_closed_night)


@transaction.atomic
def close_night(night_id: int, by: str, unfinished: Collection[int] = ()) -> None:
    """`unfinished` has the ids of the matches that `by` knows to be unfinished. Any other stops the closing."""
    night = lock_open_night(night_id)
    for match in set_closed(night.tables.values_list("match", flat=True), True):
        if match.status == Match.Status.PLAYING and match.pk not in unfinished:
            raise Conflict(_("%(table)s is unfinished. Look at the list again before you close."), table=match.title)
    night.sittings.filter(number=None).delete()
    night.arrivals.exclude(typed="").update(typed="")
    record_change(by, fact("night_closed", night=night))
    _set_status(night, Night.Status.CLOSED)
    nudge(back_up_closed_night)


@transaction.atomic
def reopen_night(night_id: int, by: str, reason: str) -> None:
    night = Night.objects.lock(night_id)
    require_reason(reason)
    if night.status != Night.Status.CLOSED:
        raise Conflict(_("This night is not closed."))
    if night.season.closed:
        raise Conflict(_("The season %(name)s is closed. Reopen it first."), name=night.season.name)
    set_closed(night.tables.values_list("match", flat=True), False)
    record_change(by, fact("night_reopened", night=night), reason)
    _set_status(night, Night.Status.OPEN)


def _set_status(night: Night, status: Night.Status) -> None:
    night.status = status
    night.save(update_fields=["status"])
    results_changed()
