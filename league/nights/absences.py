"""Taking someone off a table that they were down for and never sat at."""

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.locks import lock_open_night
from league.models import Table
from league.models.stage import Name
from league.nights.room import Room, touch
from tables import receipts
from tables.models import Match
from tables.restarting import remove_seat
from tables.score_sheet import Stored


@transaction.atomic
def take_off_table(table: Table, seat: int, by: str, *, key: str = "") -> Stored:
    """They have no seat, chips or place there. If they had gone home they still have; otherwise they are still here."""
    night = lock_open_night(table.night_id)
    match = Match.objects.lock(table.match_id)
    if receipts.is_repeat(match, key):
        return Stored(match, is_new=False)
    if table.name == Name.LEVEL and table.step > 1:
        raise Conflict(_("These stacks were carried here by their owners. Record that the player has left."))
    sat = table.participations.select_related("player").filter(seat__number=seat).first()
    if sat and sat.substitute_id:
        raise Conflict(_("Someone took this seat over, so it was played."))
    gone = sat and sat.player in Room(night, only=sat.player).gone
    stored = remove_seat(match.pk, seat, by, sat and sat.player, key=key)
    if sat and gone:
        night.attendances.update_or_create(player=sat.player, defaults={"here": False})
    touch(night)
    return stored
