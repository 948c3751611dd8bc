"""Closing a night, which locks all its matches, and opening it again."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.locks import lock_open_night
from league.models import Night
from league.tasks import back_up_closed_night
from tables.facts import fact
from tables.history import record_change, require_reason
from tables.matches import set_closed
from tables.models import Match
from tables.nudges import nudge
from tables.results import results_changed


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
