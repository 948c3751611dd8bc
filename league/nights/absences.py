"""Taking someone off a table that they were down for and never sat at."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from league.locks import lock_open_night
from league.models import Participation, Table
from league.models.stage import Name
from league.nights.attendance import check_out
from league.nights.room import Room, touch
from tables import receipts
from tables.matches import lock_matches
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


def later_seats(table: Table) -> QuerySet[Participation]:
    """The seats that this table's players are down for in later sittings, as on a night that is played on paper."""
    return Participation.objects.filter(
        player__in=table.participations.values("player"),
        table__night=table.night_id,
        table__sitting__gt=table.sitting,
        table__match__status=Match.Status.PLAYING,
    )


@transaction.atomic
def take_off_from(sat: Participation, by: str) -> None:
    """They went home before this table: they are off it and their later ones, or else off none."""
    lock_open_night(sat.table.night_id)
    seats = [sat, *later_seats(sat.table).filter(player=sat.player).select_related("table", "seat")]
    check_out(sat.table.night_id, sat.player)
    lock_matches(each.table.match_id for each in seats)
    for each in seats:
        try:
            take_off_table(each.table, each.seat.number, by)
        except Refusal as refusal:
            raise refusal.at(str(each.table.title)) from None
