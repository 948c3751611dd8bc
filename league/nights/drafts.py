"""The draft of the next sitting: making it, changing it, and telling when it is out of date."""

from collections import defaultdict
from collections.abc import Collection
from random import SystemRandom
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.rules import MAX_SEATS, MIN_SEATS
from league.locks import lock_open_night
from league.models import Night, Participation, Player, Programme, Sitting
from league.nights.cards import make_cards
from league.nights.entries import check_no_tournament
from league.nights.room import Room, touch
from league.nights.seating.by_group import pools
from league.nights.seating.mix import plan_mix
from league.nights.seating.ranked import Cut, by_standing, final_cut
from league.nights.seating.sizes import Plan
from league.standings.groups import group_names
from league.standings.outcomes import read_groups
from league.standings.rows import night_standings, season_standings
from tables.facts import fact
from tables.history import record_change
from tables.models import Match
from tables.settlement import settle_now

_RECENT_NIGHTS = 2
_FINALS = (Sitting.Method.NIGHT_FINAL, Sitting.Method.SEASON_FINAL)
_BY_SEASON = (Sitting.Method.SEASON_ORDER, Sitting.Method.SEASON_FINAL)

_lot = SystemRandom()


class Wishes(NamedTuple):
    method: str
    table_size: int
    sittings: int
    minutes: int


class TieAtTheCut(Conflict):
    def __init__(self, cut: Cut) -> None:
        super().__init__(
            _("%(tied)s players are level, and the top table has room for %(seats)s of them."),
            tied=len(cut.tied),
            seats=cut.seats_left,
        )
        self.cut = cut


def draft_sitting(night: Night, wishes: Wishes, by: str, chosen: Collection[int] = (), draw: bool = False) -> Sitting:
    """Replace the draft. A tie at a final's cut is refused unless the organiser has `chosen`, or says to `draw` lots.

    The planner runs before the night is locked, so that no table waits for it. `out_of_date` catches what changes.
    """
    check_no_tournament(night)
    room = Room(night)
    if len(room.present) < MIN_SEATS:
        raise Refusal(_("A table needs three players. Checked in so far: %(count)s."), count=len(room.present))
    if wishes.method not in (Sitting.Method.MIX, Sitting.Method.BY_GROUP):
        if room.unfinished:
            raise Conflict(
                _("Seating by standing needs every result, and %(table)s is playing.")
                if room.playing
                else _("Seating by standing needs every result, and the sheet of %(table)s is still to come."),
                table=(room.playing or room.owed)[0],
            )
        settle_now(table.match_id for table in room.tables if not table.match.settled)
    ranks = _ranks(room, wishes.method)
    draft = Sitting(night=night, method=wishes.method, made_for=sorted(map(list, ranks.items())))
    tie = ""
    if wishes.method == Sitting.Method.MIX:
        draft.tables, *draft.later = plan_night(
            room, room.present, wishes.table_size, wishes.sittings - room.sitting_number
        )
    elif wishes.method == Sitting.Method.BY_GROUP:
        if not any(ranks.values()):
            raise Refusal(_("Nobody who is here is in a group. An organiser assigns them under Groups and guests."))
        among = ([each for each in room.present if each.pk in pool] for pool in pools(ranks))
        draft.tables = [table for players in among for table in plan_night(room, players, wishes.table_size, 1)[0]]
    elif wishes.method in _FINALS:
        cut = final_cut(ranks, wishes.table_size)
        winners = _lot.sample(cut.tied, cut.seats_left) if draw else [each for each in cut.tied if each in chosen]
        if len(winners) != cut.seats_left:
            raise TieAtTheCut(cut)
        draft.tables, draft.drawn = [cut.through + winners], cut.tied if draw else []
        tie = _tell_tie(room, cut, winners, draw) if cut.tied else ""
    else:
        draft.tables, drawn = by_standing(ranks, wishes.table_size, _lot)
        draft.drawn = sorted(drawn)
    for table in draft.tables:
        _lot.shuffle(table)  # seat 1 deals first
    _store(draft, wishes, by, tie)
    return draft


def out_of_date(room: Room, draft: Sitting) -> str:
    """What has changed since the draft was made, or nothing."""
    then, now = dict(draft.made_for), _ranks(room, draft.method)
    came = ", ".join(player.label for player in room.present if player.pk not in then)
    went = ", ".join(player.label for player in room.gone if player.pk in then)
    if then.keys() != now.keys():
        changes = [
            came and _("Arrived: %(names)s.") % {"names": came},
            went and _("Gone: %(names)s.") % {"names": went},
        ]
        return " ".join(filter(None, [_("Who is here has changed since this seating was made."), *changes]))
    if then != now and draft.method == Sitting.Method.BY_GROUP:
        return _("The groups have changed since this seating was made.")
    return _("The standings have changed since this seating was made.") if then != now else ""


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
    _save(draft, [table for table in tables if table], player)


@transaction.atomic
def discard_draft(night_id: int) -> None:
    night = lock_open_night(night_id)
    night.sittings.filter(number=None).delete()
    touch(night)


def _ranks(room: Room, method: str) -> dict[int, int]:
    """Of everyone present. Those with no result yet are level, below the rest; to Mix, all are level.

    By group, it is the number of their group, or 0.
    """
    if method == Sitting.Method.BY_GROUP:
        groups = read_groups(room.night.season_id)
        numbers = {name: number for number, name in enumerate(group_names(groups), 1)}
        return {player.pk: numbers.get(groups.get(player.pk, ""), 0) for player in room.present}
    ranked = {}
    if method != Sitting.Method.MIX:
        rows = season_standings(room.night.season) if method in _BY_SEASON else night_standings(room.night)
        ranked = {row.player_id: row.rank for row in rows}
    return {player.pk: ranked.get(player.pk, len(ranked) + 1) for player in room.present}


def plan_night(room: Room, players: list[Player], table_size: int, sittings: int) -> Plan:
    """Mix's plan for the sittings to come."""
    night = room.night
    earlier = Night.objects.filter(date__lt=night.date, tables__isnull=False).distinct()[:_RECENT_NIGHTS]
    return plan_mix(
        [player.pk for player in players],
        table_size,
        max(sittings, 1),
        seed=_lot.getrandbits(64),
        played=_sittings_of(Participation.objects.filter(table__night=night)),
        planned=room.sitting.later if room.sitting else [],
        recent=_sittings_of(Participation.objects.filter(table__night__in=list(earlier))),
    )


def _sittings_of(participations: QuerySet[Participation]) -> Plan:
    sittings: dict[tuple[int, int], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    rows = participations.exclude(table__match__status=Match.Status.VOID)
    for night, sitting, table, player in rows.values_list("table__night", "table__sitting", "table", "player"):
        sittings[night, sitting][table].append(player)
    return [list(tables.values()) for tables in sittings.values()]


def _tell_tie(room: Room, cut: Cut, winners: list[int], drawn: bool) -> str:
    def players(ids: list[int]) -> list[Player]:
        return [player for player in room.present if player.pk in ids]

    kind = "drew_for_final" if drawn else "chose_for_final"
    return fact(kind, night=room.night, winners=players(winners), tied=players(cut.tied))


@transaction.atomic
def _store(draft: Sitting, wishes: Wishes, by: str, tie: str) -> None:
    discard_draft(draft.night_id)
    draft.save()
    Programme.objects.filter(night=draft.night).update(
        table_size=wishes.table_size, sittings=wishes.sittings, minutes=wishes.minutes
    )
    make_cards(draft.night_id, len(draft.tables))
    if tie:
        record_change(by, tie)


def _draft_with(night_id: int, *players: Player) -> Sitting:
    draft = lock_open_night(night_id).sittings.filter(number=None).first()
    if not draft:
        raise Conflict(_("There is no draft to change: the sitting has started, or the draft was discarded."))
    for player in players:
        if player.pk not in dict(draft.made_for):
            raise Conflict(_("%(name)s was not here when this seating was made. Seat again."), name=player.label)
    return draft


def _save(draft: Sitting, tables: list[list[int]], *moved: Player) -> None:
    draft.tables = tables
    draft.drawn = [each for each in draft.drawn if each not in {player.pk for player in moved}]
    draft.save()
    touch(draft.night)
