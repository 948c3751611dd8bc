"""An ordinary night's next sitting, by the organiser's choice of seating; and changing any draft by hand."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.rules import MAX_SEATS, check_table_size
from league.locks import lock_open_night
from league.models import Night, NightPlan, Participation, Player, Sitting
from league.models.stage import Name
from league.nights import draws
from league.nights.draws import Draw, Settling
from league.nights.draws import TieAtTheCut as TieAtTheCut
from league.nights.draws import discard_draft as discard_draft
from league.nights.entries import check_no_tournament
from league.nights.opening import open_table
from league.nights.room import Room, touch
from league.nights.seating.by_group import pools
from league.nights.seating.mix import plan_mix
from league.nights.seating.ranked import by_standing
from league.nights.seating.sizes import Plan
from league.standings.groups import group_names
from league.standings.outcomes import read_groups
from league.standings.rows import night_standings, season_standings
from tables.models import Match
from tables.settlement import settle_now

_RECENT_NIGHTS = 2
_FINALS = (Sitting.Method.NIGHT_FINAL, Sitting.Method.SEASON_FINAL)
_BY_SEASON = (Sitting.Method.SEASON_ORDER, Sitting.Method.SEASON_FINAL)
_NEEDING_NO_RESULTS = (Sitting.Method.MIX, Sitting.Method.BY_GROUP)


class SeatingChoices(NamedTuple):
    method: str
    table_size: int
    sittings: int
    minutes: int

    @classmethod
    def so_far(cls, room: Room) -> "SeatingChoices":
        """The draft's, or else last time's."""
        last, usual = room.draft or room.sitting, room.plan
        return cls(last.method if last else Sitting.Method.MIX, usual.table_size, usual.sittings, usual.minutes)


Wishes = SeatingChoices  # as outside programs know it


class NightDraw(Draw):
    def __init__(self, room: Room, choices: SeatingChoices | None = None) -> None:
        super().__init__(room)
        self.choices = choices or SeatingChoices.so_far(room)
        self.method = self.choices.method

    def check_ready(self) -> None:
        room = self.room
        if room.unfinished and self.method not in _NEEDING_NO_RESULTS:
            raise Conflict(
                _("Seating by standing needs every result, and %(table)s is playing.")
                if room.playing
                else _("Seating by standing needs every result, and that of %(table)s has not been entered."),
                table=(room.playing or room.owed)[0],
            )

    def candidates(self) -> dict[int, int]:
        """Everyone present, by rank. Those with no result yet are level, below the rest; to Mix, all are level.

        By group, it is the number of their group, or 0.
        """
        if self.method == Sitting.Method.BY_GROUP:
            groups = read_groups(self.night.season_id)
            numbers = {name: number for number, name in enumerate(group_names(groups), 1)}
            return {player.pk: numbers.get(groups.get(player.pk, ""), 0) for player in self.room.present}
        ranked = {}
        if self.method != Sitting.Method.MIX:
            rows = season_standings(self.night.season) if self.method in _BY_SEASON else night_standings(self.night)
            ranked = {row.player_id: row.rank for row in rows}
        return {player.pk: ranked.get(player.pk, len(ranked) + 1) for player in self.room.present}

    def seats(self) -> int | None:
        return self.choices.table_size if self.method in _FINALS else None

    def seat(self, draft: Sitting) -> None:
        room, seating, size = self.room, draft.seating, self.choices.table_size
        draft.method = self.method
        if self.method == Sitting.Method.MIX:
            to_come = self.choices.sittings - room.sitting_number
            seating.tables, *seating.later = plan_night(room, room.present, size, to_come)
        elif self.method == Sitting.Method.BY_GROUP:
            if not any(seating.ranks.values()):
                raise Refusal(_("Nobody who is here is in a group. An organiser assigns them under Groups and guests."))
            among = ([each for each in room.present if each.pk in pool] for pool in pools(seating.ranks))
            seating.tables = [table for players in among for table in plan_night(room, players, size, 1)[0]]
        elif self.method in _FINALS:
            seating.tables, seating.drawn = [list(seating.taken)], seating.tied if draft.by_lot else []
        else:
            seating.tables, drawn = by_standing(seating.ranks, size, draws.lot)
            seating.drawn = sorted(drawn)
        for table in seating.tables:
            draws.lot.shuffle(table)  # seat 1 deals first
        seating.taken = seating.ranks  # anyone who is here can be moved in by hand

    def keep_choices(self) -> None:
        chosen = {name: getattr(self.choices, name) for name in ("table_size", "sittings", "minutes")}
        NightPlan.objects.filter(night=self.night).update(**chosen)

    def open_tables(self, sitting: Sitting, by: str) -> None:
        people = self.people()
        for number, players in sitting.seating.by_number.items():
            open_table(self.night.pk, [people[each] for each in players], by, sitting=sitting.number, number=number)
        sitting.minutes = self.choices.minutes
        self.tie_breaks().delete()

    def too_few(self, count: int) -> Refusal:
        return Refusal(_("A table needs three players. Checked in so far: %(count)s."), count=count)

    def ranks_changed(self) -> str:
        if self.method == Sitting.Method.BY_GROUP:
            return _("The groups have changed since this seating was made.")
        return _("The standings have changed since this seating was made.")


def draft_sitting(
    night: Night,
    wishes: SeatingChoices,
    by: str,
    chosen: Collection[int] = (),
    draw: bool = False,
    *,
    afresh: bool = False,
) -> Sitting:
    """Replace the draft. `Settling` explains the arguments about a tie for the top table."""
    check_no_tournament(night)
    check_table_size(wishes.table_size)
    room = Room(night)
    if wishes.method not in _NEEDING_NO_RESULTS:
        settle_now(table.match_id for table in room.tables if not table.match.settled)
    return draws.make_draft(NightDraw(room, wishes), by, Settling(chosen, draw, afresh))


@transaction.atomic
def swap_players(night_id: int, one: Player, other: Player) -> None:
    draft = _draft_with(night_id, one, other)
    swapped = {one.pk: other.pk, other.pk: one.pk}
    _save(draft, [[swapped.get(player, player) for player in table] for table in draft.tables], one, other)


@transaction.atomic
def move_player(night_id: int, player: Player, number: int | None) -> None:
    """To the table with that number, to a new one if it is past the last, or with None out of the sitting."""
    draft = _draft_with(night_id, player)
    tables = [[each for each in table if each != player.pk] for table in [*draft.tables, []]]
    if number:
        table = tables[min(number, len(tables)) - 1]
        if len(table) == MAX_SEATS:
            raise Refusal(_("Table %(number)s has eight players, which is the most."), number=number)
        table.append(player.pk)
    keeps_numbers = draft.name == Name.LEVEL and draft.step > 1  # each table has its pots
    _save(draft, tables if keeps_numbers else [table for table in tables if table], player)


def plan_night(room: Room, players: list[Player], table_size: int, sittings: int, since: Sequence[Night] = ()) -> Plan:
    """Mix's plan for the sittings to come. Meetings at the nights of `since` count as much as tonight's."""
    night = room.night
    earlier = Night.objects.filter(date__lt=night.date, tables__isnull=False).distinct()[:_RECENT_NIGHTS]
    return plan_mix(
        [player.pk for player in players],
        table_size,
        max(sittings, 1),
        seed=draws.lot.getrandbits(64),
        played=_sittings_of(Participation.objects.filter(table__night__in=[night, *since])),
        planned=room.sitting.later if room.sitting else [],
        recent=_sittings_of(Participation.objects.filter(table__night__in=list(earlier))),
    )


def _sittings_of(participations: QuerySet[Participation]) -> Plan:
    sittings: dict[tuple[int, int], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    rows = participations.exclude(table__match__status=Match.Status.VOID)
    for night, sitting, table, player in rows.values_list("table__night", "table__sitting", "table", "player"):
        sittings[night, sitting][table].append(player)
    return [list(tables.values()) for tables in sittings.values()]


def _draft_with(night_id: int, *players: Player) -> Sitting:
    draft = lock_open_night(night_id).sittings.filter(number=None).first()
    if not draft:
        raise Conflict(_("There is no draw to change: play has started, or the draw was discarded."))
    for player in players:
        if player.pk not in draft.seating.taken:
            raise Conflict(_("%(name)s was not here when this seating was made. Draw again."), name=player.label)
    return draft


def _save(draft: Sitting, tables: list[list[int]], *moved: Player) -> None:
    draft.tables = tables
    draft.drawn = [each for each in draft.drawn if each not in {player.pk for player in moved}]
    draft.save()
    touch(draft.night)
