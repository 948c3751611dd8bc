"""Opening a table at a night. The night's lock keeps anyone from being seated twice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.opening import Opening
from engine.rules import Rules, check_table_size
from league.locks import lock_open_night, lock_players
from league.models import Club, Night, Participation, Player, Table, TableCard
from league.models.stage import InStage
from league.money.fees import take_fees
from league.nights.entries import check_no_tournament
from tables.matches import NewSeat, open_match, relabel
from tables.models import Match, TableCode


class Bot(NamedTuple):
    kind: str


@transaction.atomic
def open_table(
    night_id: int,
    seats: Sequence[Player | Bot],
    by: str,
    *,
    rules: Rules | None = None,
    first_dealer: int | None = None,
    dealt: bool | None = None,
    sitting: int | None = None,
    number: int | None = None,
    stage: InStage | None = None,
    opening: Opening | None = None,
    substitutes: Mapping[Player, Player] | None = None,
) -> Table:
    """By default the table has the night's rules, is dealt only if a bot sits at it, and takes the next free place.

    A tournament's table takes its `stage` from its sitting, or from the table that it replays. `substitutes`
    has those who sit down in another's seat, by its owner.
    """
    night = lock_open_night(night_id)
    if not stage or stage.stage is None:
        check_no_tournament(night)
    if not opening:
        check_table_size(len(seats))
    players = [seat for seat in seats if isinstance(seat, Player)]
    if dealt is False and len(players) < len(seats):
        raise Refusal(_("A bot can't hold real cards, so a table with a bot must be dealt."))
    dealt = dealt or len(players) < len(seats)
    substitutes = substitutes or {}
    sitters = [substitutes.get(player, player) for player in players]
    lock_players([*players, *substitutes.values()])
    check_free(night, sitters)
    sitting = sitting or _sitting_for(night, players)
    number = number or (night.tables.filter(sitting=sitting).aggregate(last=Max("number"))["last"] or 0) + 1
    table = Table(night=night, sitting=sitting, number=number)
    if stage:
        table.stage, table.step, table.name = stage.stage, stage.step, stage.name
    table.only_sitting = sitting == 1 and table.stage is None and bool(Club.current().one_match)
    if night.tables.filter(sitting=sitting, number=number, replaced=False).exists():
        raise Conflict(_("%(table)s has been opened already."), table=table.title)
    table.match = open_match(
        table.title_fact,
        rules or night.rules,
        [_new_seat(*numbered) for numbered in enumerate(seats)],
        by,
        first_dealer=first_dealer,
        dealt=dealt,
        code=None if dealt else table_code(night, number),
        opening=opening,
    )
    table.save()
    take_fees(night)
    if night.over:
        Night.objects.filter(pk=night_id).update(over=False)
    Participation.objects.bulk_create(
        Participation(table=table, seat=seat, player=player, substitute=substitutes.get(player))
        for seat, player in zip(table.match.seats.all(), seats, strict=True)
        if isinstance(player, Player)
    )
    for owner, substitute in substitutes.items():
        relabel(table.participations.filter(player=owner).values_list("seat", flat=True), substitute=substitute.label)
    if not night.tables.filter(sitting=sitting, number=number, replaced=True).exists():  # a replay is no new arrival
        note_seated(night, sitters)
    return table


def note_seated(night: Night, players: Sequence[Player]) -> None:
    """Whoever sits down is here, whatever the door said."""
    night.attendances.filter(player__in=players, here=False).update(here=True)


def table_code(night: Night, number: int) -> TableCode:
    """The code of the night's table with that number, made on first use. The night must be locked."""
    card = night.cards.filter(number=number).select_related("code").first()
    return (card or TableCard.objects.create(night=night, number=number, code=TableCode.objects.create())).code


def seated_now(night: Night) -> dict[int, Participation]:
    """Who is in a seat of an match in play at this moment, by player id."""
    playing = Participation.objects.filter(
        table__night=night, table__match__status=Match.Status.PLAYING, table__match__sheet_to_come=False
    )
    return {
        each.substitute_id or each.player_id: each
        for each in playing.select_related("seat", "table__match")
        if each.seat.number not in each.table.match.state.leavers
    }


def check_free(night: Night, players: Sequence[Player]) -> None:
    seated = seated_now(night)
    for player, times in Counter(players).items():
        if times > 1:
            raise Refusal(_("%(name)s is in two seats. Each player sits once."), name=player.label)
        if player.pk in seated:
            raise Conflict(
                _("%(name)s is still playing (%(table)s), and can't sit at two tables at once."),
                name=player.label,
                table=seated[player.pk].table.title,
            )


def _sitting_for(night: Night, players: Sequence[Player]) -> int:
    """The latest sitting, unless one of these players has had their match in it."""
    latest = night.tables.aggregate(latest=Max("sitting"))["latest"] or 1
    theirs = Q(participations__player__in=players) & ~Q(match__status=Match.Status.VOID)
    return latest + night.tables.filter(theirs, sitting=latest).exists()


def _new_seat(number: int, seat: Player | Bot) -> NewSeat:
    return NewSeat(seat.label) if isinstance(seat, Player) else NewSeat.for_bot(number, seat.kind)
