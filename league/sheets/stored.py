"""The tables that a club has stored, and how one differs from a table in a file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from engine.state import MatchState
from league.models import Participation, Season, Table
from league.sheets.people import People, Person
from league.sheets.results import FoundTable, Position, Problem
from tables.models import Match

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
        seats = [(player, seat) for player, seat in self.seat_of.items() if player not in without]
        known = {"place": self.state.places, "chips": self.state.places and self.state.chips_known and self.state.chips}
        return [frozenset((player, kind, own[seat]) for player, seat in seats) for kind, own in known.items() if own]


def stored_tables(season: Season | None) -> list[StoredTable]:
    if not season:
        return []
    rows = Table.objects.filter(night__season=season, replaced=False).select_related("night", "match")
    tables = {}
    for row in rows:
        position, void = (row.night.date, row.sitting, row.number), row.match.status == Match.Status.VOID
        tables[row.pk] = StoredTable(row.pk, row.match_id, position, void, row.match.state)
    took_part = Participation.objects.filter(table__night__season=season, seat__took_part=True)
    for table_id, player_id, seat in took_part.values_list("table", "player", "seat__number").iterator():
        if (table := tables.get(table_id)) and seat < table.state.seats:  # either may have come since the first query
            table.seat_of[player_id] = seat
    return list(tables.values())


def in_other_seasons(new: list[FoundTable], people: People, season: Season | None) -> Iterator[Problem]:
    """Warnings of tables that another season seems to have."""
    outcomes = ((outcomes_of(table, people)[0], table) for table in new)
    wanted = {own: table for own, table in outcomes if len(own) == sum(not seat.bot for seat in table.seats)}
    seats = Participation.objects.filter(seat__place__isnull=False).exclude(table__night__season=season)
    theirs: dict[int, set[tuple[int, str, int]]] = defaultdict(set)
    results = seats.values_list("table", "player", "seat__chips", "seat__place")
    for pk, player, chips, place in results.iterator(5000) if wanted else ():
        theirs[pk].add((player, "place", place or 0) if chips is None else (player, "chips", chips))
    same = {pk: table for pk, own in theirs.items() if (table := wanted.get(frozenset(own)))}
    message = _("the season %(season)s has a table with the same players and counts, on %(date)s.")
    for pk, old in Table.objects.select_related("night__season").in_bulk(same).items():
        if same[pk].seats[0].chips is not None or same[pk].date == old.night.date:
            yield same[pk].problem(message, {"season": old.night.season.name, "date": old.night.date})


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
            message = _("the chips of %(name)s are %(file)d in the file, but %(stored)d in the stored result.")
            return message % {"name": seat.name, "file": seat.chips, "stored": state.chips[number]}
        if (seat.place or not both_have_chips) and place != places[number]:
            message = _("%(name)s has place %(file)d in the file, but %(stored)d in the stored result.")
            return message % {"name": seat.name, "file": place, "stored": places[number]}
    if len(table.seats) != state.seats or len(numbers) != len(old.seat_of):
        return _("this table is stored already, with other players than the file has.")
    return ""


def recognise_former(tables: list[FoundTable], people: People, stored: list[StoredTable], moved: bool) -> list[Person]:
    """A name that the club doesn't know, in an anonymised player's seat at an otherwise equal table, is that player's.

    With `moved`, the table may be stored under another date. Returns those who were recognised.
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
    taken: dict[int, Person] = {}
    for person, own in sorted(votes.items(), key=lambda item: -item[1].total()):
        if taken.setdefault(player := own.most_common(1)[0][0], person) is person:
            person.player = people.club[player]
    return list(taken.values())


def _seat_numbers(table: FoundTable, people: People, old: StoredTable) -> dict[int, int]:
    """Each file seat's stored one. An anonymised player's goes to whoever is left over with their result."""
    players = {at: person.player for at, seat in enumerate(table.seats) if (person := people.at(seat))}
    numbers = {at: old.seat_of[player.pk] for at, player in players.items() if player and player.pk in old.seat_of}
    by_chips = table.seats[0].chips is not None and old.state.chips_known
    for number in sorted({old.seat_of[player] for player in people.former & old.seat_of.keys()} - {*numbers.values()}):
        written = [seat.chips for seat in table.seats] if by_chips else table.places
        result = old.state.chips[number] if by_chips else old.state.places and old.state.places[number]
        numbers |= dict.fromkeys([at for at in players if at not in numbers and written[at] == result][:1], number)
    return numbers
