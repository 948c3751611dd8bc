"""What importing a file would do: which tables are new, which are stored already, and which contradict the club's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from engine.rules import Rules
from league.models import Night, Participation, Season, Table
from league.sheets.columns import Role
from league.sheets.people import People
from league.sheets.reading import read_sheet
from league.sheets.records import holds_records, read_records
from league.sheets.results import Found, FoundSeat, FoundTable, Problem, Source
from tables.models import Match


@dataclass
class Plan:
    people: People
    problems: list[Problem]
    new: list[FoundTable] = field(default_factory=list)
    already_stored: int = 0
    replacing: list[int] = field(default_factory=list)  # void tables whose numbers the file uses again


def read_file(
    data: bytes, season: Season | None, dayfirst: bool | None = None, roles: Mapping[str, Role] | None = None
) -> Found:
    """A sheet or match records, whatever the file is called. A season yet to be made will have the default rules."""
    if holds_records(data):
        return read_records(data)
    return read_sheet(data, (season.rules if season else Rules()).chips, dayfirst=dayfirst, roles=roles)


def plan_import(found: Found, season: Season | None, choices: Mapping[str, int]) -> Plan:
    people = People(found.tables, choices)
    plan = Plan(people, [*found.problems, *people.problems])
    faulty = {problem.source for problem in plan.problems}
    stored, seated = _stored_tables(season)
    for table in found.tables:
        plan.problems += _one_player_by_two_names(table, people)
        old = stored.get((table.date, table.sitting, table.number))
        difference = _difference(table, people, old.match, seated[old.pk]) if old else ""
        if not old:
            plan.new.append(table)
        elif not difference:
            plan.already_stored += 1
        elif old.match.status == Match.Status.VOID:
            plan.new.append(table)
            plan.replacing.append(old.pk)
        elif not any(seat.source in faulty for seat in table.seats):
            advice = _("Mend the file, or correct or void the stored match.")
            plan.problems.append(table.problem(f"{difference} {advice}"))
    if season:
        plan.problems += _locked(season, plan.new)
    plan.problems.sort(key=lambda problem: problem.source)
    return plan


def _stored_tables(season: Season | None) -> tuple[dict[tuple, Table], dict[int, dict[int, int]]]:
    """The season's tables by date, sitting and number; and each one's seat numbers by player."""
    seated: dict[int, dict[int, int]] = defaultdict(dict)
    if not season:
        return {}, seated
    tables = Table.objects.filter(night__season=season, replaced=False).select_related("night", "match")
    participations = Participation.objects.filter(table__night__season=season)
    for table_id, player_id, seat in participations.values_list("table", "player", "seat__number").iterator():
        seated[table_id][player_id] = seat
    return {(table.night.date, table.sitting, table.number): table for table in tables}, seated


def _one_player_by_two_names(table: FoundTable, people: People) -> Iterator[Problem]:
    first_seats: dict[object, FoundSeat] = {}
    for seat in table.seats:
        if person := people.at(seat):
            first = first_seats.setdefault(person.player or person, seat)
            if first.identity != seat.identity:
                message = _("“%(one)s” and “%(other)s” are the same player, who can't have two seats.")
                yield table.problem(message % {"one": first.name, "other": seat.name}, seat.source)


def _difference(table: FoundTable, people: People, match: Match, seat_of: Mapping[int, int]) -> str:
    """How the stored match differs, judged only by what both it and the file say."""
    state = match.state
    if not state.places:
        return _("this table is stored already, and is still being played.")
    for seat, place in zip(table.seats, table.places, strict=True):
        if not (person := people.at(seat)):
            continue
        number = seat_of.get(person.player.pk) if person.player else None
        if number is None:
            return _("this table is stored already, but without %s.") % seat.name
        both_have_chips = seat.chips is not None and state.chips_known
        if both_have_chips and seat.chips != state.chips[number]:
            message = _("%(name)s has %(file)d chips in the file, but %(stored)d in the stored result.")
            return message % {"name": seat.name, "file": seat.chips, "stored": state.chips[number]}
        if (seat.place or not both_have_chips) and place != state.places[number]:
            message = _("%(name)s has place %(file)d in the file, but %(stored)d in the stored result.")
            return message % {"name": seat.name, "file": place, "stored": state.places[number]}
    if len(table.seats) != state.seats or sum(not seat.bot for seat in table.seats) != len(seat_of):
        return _("this table is stored already, with other players than the file has.")
    return ""


def _locked(season: Season, tables: list[FoundTable]) -> Iterator[Problem]:
    if season.closed and tables:
        yield Problem(Source(), _("The season %s is closed. Reopen it to add results.") % season.name)
        return
    statuses = dict(season.nights.exclude(status=Night.Status.OPEN).values_list("date", "status"))
    for table in tables:
        if status := statuses.pop(table.date, None):
            closed = _("this night is closed. Reopen it to add results.")
            yield table.problem(closed if status == Night.Status.CLOSED else _("this night is cancelled."))
