"""The tables that a club has stored, and how one differs from a table in a file."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from engine.state import MatchState
from league.models import Participation, Season, Table
from league.sheets.people import People, Person
from league.sheets.results import FoundSeat, FoundTable
from tables.models import Match

Position = tuple[datetime.date, int, int]  # the date, sitting and number
Outcome = frozenset[tuple[int, str, int]]  # each player's chips or place


@dataclass(eq=False)
class StoredTable:
    pk: int
    match: int
    position: Position
    void: bool
    state: MatchState
    seat_of: dict[int, int] = field(default_factory=dict)  # by player

    def outcomes(self, without: Iterable[int] = ()) -> list[Outcome]:
        """By chips and by places, since a file may give either."""
        state, seats = self.state, [(player, seat) for player, seat in self.seat_of.items() if player not in without]
        if not (places := state.places):
            return []
        found = [frozenset((player, "place", places[seat]) for player, seat in seats)]
        return [*found, frozenset((player, "chips", state.chips[seat]) for player, seat in seats)][
            : 1 + state.chips_known
        ]


def stored_tables(season: Season | None) -> list[StoredTable]:
    if not season:
        return []
    rows = Table.objects.filter(night__season=season, replaced=False).select_related("night", "match")
    tables = {
        row.pk: StoredTable(
            row.pk,
            row.match_id,
            (row.night.date, row.sitting, row.number),
            row.match.status == Match.Status.VOID,
            row.match.state,
        )
        for row in rows
    }
    participations = Participation.objects.filter(table__night__season=season)
    took_part = participations.filter(seat__took_part=True)
    for table_id, player_id, seat in took_part.values_list("table", "player", "seat__number").iterator():
        if (table := tables.get(table_id)) and seat < table.state.seats:  # either may have come since the first query
            table.seat_of[player_id] = seat
    return list(tables.values())


def elsewhere(season: Season | None, wanted: set[Outcome]) -> dict[Outcome, tuple[str, datetime.date]]:
    """The season and date of those outcomes that other seasons have."""
    seats = Participation.objects.filter(seat__place__isnull=False).exclude(table__night__season=season)
    tables: dict[int, list[tuple[int, str, int]]] = defaultdict(list)
    for table, player, chips, place in seats.values_list("table", "player", "seat__chips", "seat__place").iterator(
        5000
    ):
        tables[table].append((player, "place", place or 0) if chips is None else (player, "chips", chips))
    same = {table: outcome for table, own in tables.items() if (outcome := frozenset(own)) in wanted}
    where = Table.objects.select_related("night__season").in_bulk(same) if same else {}
    return {same[pk]: (table.night.season.name, table.night.date) for pk, table in where.items()}


def outcomes_of(table: FoundTable, people: People) -> list[Outcome]:
    """Of its players who are members already: by chips if it has them, and by places."""
    seats = [
        (person.player.pk, seat.chips, place)
        for seat, place in zip(table.seats, table.places, strict=True)
        if (person := people.at(seat)) and person.player
    ]
    by_place = frozenset((player, "place", place) for player, _chips, place in seats)
    if table.seats[0].chips is None:
        return [by_place]
    return [frozenset((player, "chips", chips or 0) for player, chips, _place in seats), by_place]


def difference(table: FoundTable, people: People, old: StoredTable) -> str:
    """Judged only by what both the file and the stored match say."""
    state = old.state
    if not (places := state.places):
        return _("this table is stored already, and is still being played.")
    numbers = _seat_numbers(table, people, old)
    for at, (seat, place) in enumerate(zip(table.seats, table.places, strict=True)):
        if seat.bot:
            continue
        if (number := numbers.get(at)) is None:
            return _("this table is stored already, but without %s.") % seat.name
        both_have_chips = seat.chips is not None and state.chips_known
        if both_have_chips and seat.chips != state.chips[number]:
            message = _("%(name)s has %(file)d chips in the file, but %(stored)d in the stored result.")
            return message % {"name": seat.name, "file": seat.chips, "stored": state.chips[number]}
        if (seat.place or not both_have_chips) and place != places[number]:
            message = _("%(name)s has place %(file)d in the file, but %(stored)d in the stored result.")
            return message % {"name": seat.name, "file": place, "stored": places[number]}
    if len(table.seats) != state.seats or len(numbers) != len(old.seat_of):
        return _("this table is stored already, with other players than the file has.")
    return ""


def recognise_former_players(tables: list[FoundTable], people: People, stored: list[StoredTable], moved: bool) -> None:
    """A name that the club doesn't know, in an anonymised player's seat at an otherwise equal table, is that player's.

    With `moved`, the table may be stored under another date.
    """
    theirs = defaultdict(list)
    for old in stored:
        if not people.former.isdisjoint(old.seat_of):
            for outcome in old.outcomes(without=people.former):
                theirs[outcome].append(old)
    votes: dict[Person, Counter[int]] = defaultdict(Counter)
    for table in tables if theirs else ():
        for old in {old for outcome in outcomes_of(table, people) for old in theirs.get(outcome, ())}:
            convincing = old.position[0] == table.date or (moved and table.seats[0].chips is not None)
            if convincing and not difference(table, people, old):
                player_in = {seat: player for player, seat in old.seat_of.items()}
                for at, number in _seat_numbers(table, people, old).items():
                    if (person := people.at(table.seats[at])) and not person.player:
                        votes[person][player_in[number]] += 1
    taken = set()
    for person, own in sorted(votes.items(), key=lambda item: -item[1].total()):
        if (player := own.most_common(1)[0][0]) not in taken:
            people.recognise(person, player)
            taken.add(player)


def _seat_numbers(table: FoundTable, people: People, old: StoredTable) -> dict[int, int]:
    """Each file seat's stored one. An anonymised player's goes to whoever is left over with their result."""
    persons = {at: person for at, seat in enumerate(table.seats) if (person := people.at(seat))}
    numbers = {
        at: old.seat_of[person.player.pk]
        for at, person in persons.items()
        if person.player and person.player.pk in old.seat_of
    }
    spare = sorted(
        seat for player, seat in old.seat_of.items() if player in people.former and seat not in numbers.values()
    )
    for at in persons:
        for number in spare if at not in numbers else ():
            if _same_result(table.seats[at], table.places[at], old.state, number):
                numbers[at] = number
                spare.remove(number)
                break
    return numbers


def _same_result(seat: FoundSeat, place: int, state: MatchState, number: int) -> bool:
    if seat.chips is not None and state.chips_known:
        return seat.chips == state.chips[number]
    return bool(state.places and place == state.places[number])
