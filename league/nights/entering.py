"""Entering a night's results from the final chips that were written down. Nothing has to exist beforehand."""

import datetime
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from engine.cards import Card
from engine.counting import Tally
from engine.errors import Conflict, Refusal
from engine.events import FinalCounts
from league.locks import check_season_open, lock_players, lock_unclosed_night
from league.models import Night, Participation, Player, Season, Table
from league.money.door import everyone_paid
from league.money.fees import charge_nothing
from league.names import checked_name
from league.nights.absences import take_off_table
from league.nights.attendance import check_in_all
from league.nights.closing import end_if_played_out, mark_over
from league.nights.opening import open_table
from league.nights.reseating import add_latecomer
from league.nights.room import Room
from league.players.lookup import member_called
from league.players.roster import add_player
from league.seasons.calendar import set_cancelled
from tables import receipts
from tables.between_rounds import counting_state
from tables.facts import fact
from tables.history import record_change
from tables.keys import digest
from tables.matches import lock_matches
from tables.models import Match, Receipt
from tables.reporting import report_final_counts
from tables.restarting import correct_rules
from tables.results import results_changed
from tables.settlement import settle_now

MOST_TABLES = 200  # at one go


@dataclass(frozen=True)
class WrittenTable:
    """One table's final chips. A name that no member has is a new player's."""

    players: Sequence[Player | str]
    chips: Sequence[int]
    miscount: bool = False  # keep the chips as written, though they don't add up
    sitting: int | None = None  # by default, the first in which none of them has played yet
    places: tuple[int, ...] | None = None
    # For a table that is seated already. `players` are then only its latecomers, whose chips come last.
    seated: Table | None = None
    never_sat: Collection[int] = ()  # the ids of seats, which have no entry in `chips`
    pots: Mapping[Card, int] | None = None  # a freeze-out needs them

    def final_counts(self, handed_out: int) -> FinalCounts:
        if self.pots is not None:
            return FinalCounts(tuple(self.chips), 0, self.places, self.pots, self.miscount)
        return Tally(self.chips, handed_out).final_counts(self.miscount, self.places)


class Entered(NamedTuple):
    night: Night
    match_ids: list[int]  # in the order of the tables
    is_new: bool


class TableRefused(Exception):
    """Lets a page put a refusal beside its table. It is the `__cause__` of that refusal."""

    def __init__(self, index: int, refusal: Refusal) -> None:
        self.index, self.explanation = index, refusal.explain(_)


@transaction.atomic
def enter_results(
    season_id: int,
    date: datetime.date,
    tables: Sequence[WrittenTable],
    by: str,
    *,
    chips: int | None = None,
    key: str = "",
    free: bool = False,
    paid: bool = False,
) -> Entered:
    """All or nothing. It makes the night and any new player, checks everyone in, and leaves the standings up to date.

    `chips` are what each started with, if not the rules'. The same `key` again changes nothing. A night that is
    `free` has no fees, and `paid` records that everyone has paid for it.
    """
    season = Season.objects.lock(season_id)
    if before := entered_with(season, key):
        return before
    check_season_open(season)
    if not 1 <= len(tables) <= MOST_TABLES:
        raise Refusal(_("Enter from one to %(most)s tables at a time."), most=MOST_TABLES)
    night = lock_unclosed_night(Night.objects.get_or_create(season=season, date=date)[0].pk)
    people = _people(tables, by)
    lock_players([player for table in people for player in table])
    room = Room(night)
    lock_matches(table.match_id for table in room.unfinished)
    if night.status == Night.Status.CANCELLED:
        set_cancelled(night.pk, False, by)
    match_ids: dict[int, int] = {}
    written = [_at_its_table(room, table, players) for table, players in zip(tables, people, strict=True)]
    # Those who were seated get up first, and tables that name their sitting go before those that take the next.
    for index, table in sorted(enumerate(written), key=lambda each: (not each[1].seated, not each[1].sitting)):
        try:
            match_ids[index] = _enter(night, table, chips, by)
        except Refusal as refusal:
            place = table.seated.title if table.seated else _("Table %(number)s") % {"number": index + 1}
            where = TableRefused(index, refusal)
            raise refusal.at(str(place)) from where
        receipts.note(Match(pk=match_ids[index]), key and f"{index} {key}")
    if free:
        charge_nothing(night.pk, by)
    if paid:
        everyone_paid(night, by)
    record_change(by, fact("results_entered", night=night))
    if night.over:
        mark_over([night.pk])  # opening a table took the mark off
    end_if_played_out(night.pk)
    settle_now(match_ids.values())
    results_changed()
    return Entered(Night.objects.get(pk=night.pk), [match_ids[index] for index in range(len(tables))], is_new=True)


def entered_with(season: Season, key: str) -> Entered | None:
    """What an earlier call with this key stored, if there was one."""
    keys = [digest(f"{index} {key}") for index in range(MOST_TABLES)] if key else []
    found = dict(Receipt.objects.filter(match__table__night__season=season, key__in=keys).values_list("key", "match"))
    match_ids = [found[each] for each in keys if each in found]
    return Entered(Night.objects.get(tables__match=match_ids[0]), match_ids, is_new=False) if match_ids else None


def _people(tables: Sequence[WrittenTable], by: str) -> list[list[Player]]:
    def player(who: Player | str) -> Player:
        return who if isinstance(who, Player) else member_called(checked_name(who)) or add_player(who, by)

    return [[player(who) for who in table.players] for table in tables]


def _at_its_table(room: Room, table: WrittenTable, players: list[Player]) -> WrittenTable:
    """If just these people are waiting at a table for their result, it is that table's."""
    for seated in () if table.seated else list(room.uncounted):
        in_seats = [each.player for each in sorted(seated.participations.all(), key=lambda each: each.seat.number)]
        if Counter(in_seats) == Counter(players) and table.sitting in (None, seated.sitting):
            room.uncounted.remove(seated)
            order = [players.index(player) for player in in_seats]
            places = table.places and tuple(table.places[at] for at in order)
            return replace(table, players=[], chips=[table.chips[at] for at in order], places=places, seated=seated)
    return replace(table, players=players)


def _enter(night: Night, written: WrittenTable, chips: int | None, by: str) -> int:
    players = [player for player in written.players if isinstance(player, Player)]
    if table := written.seated:
        for player in players:
            add_latecomer(table, player, by, after=0)
        for seat in table.match.seats.filter(pk__in=written.never_sat).order_by("-number"):
            take_off_table(table, seat.number, by)
        if chips and chips != table.match.rules.chips and not table.match.state.opening:
            correct_rules(table.match_id, {"chips": chips}, by, _("Entered with the results"))
    else:
        rules = night.rules.changed({"chips": chips} if chips else {})
        table = open_table(night.pk, players, by, rules=rules, sitting=_sitting(night, players, written.sitting))
        check_in_all(night.pk, players, by)
    match = Match.objects.get(pk=table.match_id)
    report_final_counts(match.pk, written.final_counts(counting_state(match).handed_out), by)
    return match.pk


def _sitting(night: Night, players: list[Player], asked: int | None) -> int:
    played = Participation.objects.filter(table__night=night, player__in=players)
    played = played.exclude(table__match__status=Match.Status.VOID)
    if not asked:
        return (played.aggregate(last=Max("table__sitting"))["last"] or 0) + 1
    if twice := played.filter(table__sitting=asked).select_related("player").first():
        raise Conflict(_("%(name)s has already had a seat in this sitting."), name=twice.player.label)
    return asked
