"""What importing a file would do: which tables are new, which are stored already, and which contradict the club's."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.rules import Rules
from league.models import Night, Season
from league.sheets.answers import Answers, Option
from league.sheets.decisions import take_from_records
from league.sheets.doubts import doubts
from league.sheets.headings import Role
from league.sheets.people import People, spelt_apart
from league.sheets.reading import read_sheet
from league.sheets.records import holds_records, read_records
from league.sheets.remembering import known_repeats, once_in_the_sheet, recall
from league.sheets.results import Found, FoundSeat, FoundTable, Position, Problem, Source, first_causes, spans
from league.sheets.stored import StoredTable, difference, in_other_seasons, outcomes_of, recognise_former, stored_tables
from league.sheets.tournaments import tournament_problems

_RESULTS_IN_A_ROUND = 1.5  # by the rows that each stores


@dataclass
class Plan:
    people: People
    problems: list[Problem]
    new: list[FoundTable] = field(default_factory=list)
    already_stored: int = 0
    replacing: list[int] = field(default_factory=list)  # void tables whose numbers the file uses again
    repeats: list[tuple[FoundTable, StoredTable]] = field(default_factory=list)  # stored under another date or number
    held: list[int] = field(default_factory=list)  # the stored matches that the file has too
    missing: list[StoredTable] = field(default_factory=list)  # which the sheet had, and has no longer
    left_out: list[Problem] = field(default_factory=list)  # the problems whose tables are, by choice
    warnings: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    only_sitting: set[datetime.date] = field(default_factory=set)  # the nights whose tables' titles name no sitting
    number: int = 0  # of the import, once it is stored

    @property
    def size(self) -> float:
        """How much there is to store, in results."""
        return sum(len(table.seats) + _RESULTS_IN_A_ROUND * table.record.count('"bets"') for table in self.new)


def read_file(
    data: bytes,
    season: Season | None,
    dayfirst: bool | None = None,
    roles: Mapping[str, Role] | None = None,
    answers: Answers | None = None,
    name: str = "",
) -> Found:
    """A sheet or match records, whatever the file is called. A season yet to be made will have the default rules."""
    if holds_records(data):
        found = read_records(data, answers)
        take_from_records(found)
    else:
        chips = (season.rules if season else Rules()).chips
        answers = replace(answers or Answers(), ids=spelt_apart())
        found = read_sheet(data, chips, dayfirst=dayfirst, roles=roles, answers=answers, recall=partial(recall, chips))
    found.name = name
    return found


def plan_import(found: Found, season: Season | None, choices: Mapping[str, int]) -> Plan:
    if found.questions:
        return Plan(People([], {}), found.questions)
    stored = stored_tables(season)
    plan = _plan(found, found.tables, season, stored, choices)
    if found.answers.skip_faulty and (faults := [p for p in plan.problems if p.source.row and not p.question]):
        # Planned afresh, so that nobody joins the club for a table that is left out.
        faulty = {problem.source for problem in faults}
        sound = [table for table in found.tables if table.whole and faulty.isdisjoint(table.sources)]
        of_the_file = [problem for problem in found.problems if not problem.source.row]
        plan = _plan(replace(found, problems=of_the_file), sound, season, stored, choices)
        for table in set(found.tables) - set(sound):
            rows = spans(sorted({source[:2] for source in table.sources}))
            if faulty.isdisjoint(table.sources):
                faults.append(table.problem(_("a row with a problem may belong to this table (rows %s)."), rows))
            elif not faulty.issuperset(table.sources):
                faults.append(table.problem(_("the whole table goes with that row (rows %s)."), rows))
        plan.left_out = sorted(faults, key=lambda problem: problem.source)
    plan.warnings = first_causes([*plan.warnings, *doubts(plan.new), *in_other_seasons(plan.new, plan.people, season)])
    return plan


def _plan(
    found: Found, tables: list[FoundTable], season: Season | None, stored: list[StoredTable], choices: Mapping[str, int]
) -> Plan:
    people = People(tables, choices, found.also_named)
    former = recognise_former(tables, people, stored, moved=found.answers.repeats != "keep")
    plan = Plan(people, [*found.problems, *people.problems])
    for table in tables:
        plan.problems += _one_player_by_two_names(table, people)
    message = _("“%(name)s” has the results of %(former)s, and is taken for them. The name is not stored.")
    plan.notes += [message % {"name": person.name, "former": person.player} for person in former]
    unpaired = _Comparison(plan, stored).sort_out(tables, found.answers.repeats)
    if season and plan.new and not plan.problems:
        # A table that is left out for a problem is still in the sheet.
        faulty = {table.date for table in set(found.tables) - set(tables)}
        earlier = once_in_the_sheet(season, plan.held)
        plan.missing = [old for old in unpaired if old.match in earlier and old.position[0] not in faulty]
        if plan.missing and not found.answers.missing:
            plan.problems.append(_ask_about_missing(plan))
    plan.problems += _locked(season, plan.new) if season else ()
    plan.problems += tournament_problems(plan.new, season)
    plan.problems.sort(key=lambda problem: problem.source)
    return plan


class _Comparison:
    """Pairs a file's tables with stored ones, each stored one at most once, from the surest kind of pair down."""

    def __init__(self, plan: Plan, stored: list[StoredTable]) -> None:
        self._plan = plan
        self._at = {old.position: old for old in stored}
        self._unpaired = {old for old in stored if not old.void}
        self._by_outcome, self._by_date = defaultdict(list), defaultdict(list)
        for old in stored:
            self._by_date[old.position[0]].append(old)
            for outcome in old.outcomes():
                self._by_outcome[outcome].append(old)

    def sort_out(self, tables: list[FoundTable], repeats: str) -> list[StoredTable]:
        """Returns the stored tables that the file lacks."""
        rest = [table for table in tables if not self._pair(table, [self._at.get(table.position)])]
        rest = [table for table in rest if not (table.unnumbered and self._pair(table, self._by_date[table.date]))]
        rest = self._without_repeats(rest, repeats)
        self._plan.already_stored = len(tables) - len(rest)
        faulty = {problem.source for problem in self._plan.problems}
        taken = {*(position for position, old in self._at.items() if not old.void)}
        taken |= {table.position for table in rest if not table.unnumbered}
        for table in rest:
            if old := self._rival(table):
                if faulty.isdisjoint(table.sources) and table.whole:
                    advice = _("Mend the file, or correct or void the stored match.")
                    self._plan.problems.append(table.problem(f"%s {advice}", difference(table, self._plan.people, old)))
            else:
                self._add(_renumbered(table, taken) if table.unnumbered else table, taken)
        return sorted(self._unpaired, key=lambda old: old.position)

    def _pair(self, table: FoundTable, candidates: list) -> StoredTable | None:
        for old in candidates:
            if old in self._unpaired and not difference(table, self._plan.people, old):
                self._unpaired.remove(old)
                self._plan.held.append(old.match)
                return old
        return None

    def _without_repeats(self, tables: list[FoundTable], answer: str) -> list[FoundTable]:
        plan, rest = self._plan, []
        for table in tables:
            outcomes = outcomes_of(table, plan.people) if self._unpaired else []
            old = self._pair(table, [old for outcome in outcomes for old in self._by_outcome.get(outcome, ())])
            if old and answer != "keep":
                plan.repeats.append((table, old))
            else:
                rest.append(table)
        if plan.repeats and not answer:
            known = known_repeats()
            if doubtful := [(table, old) for table, old in plan.repeats if (repeat_key(table), old.pk) not in known]:
                plan.problems.append(_ask_about_repeats(doubtful))
        return rest

    def _rival(self, table: FoundTable) -> StoredTable | None:
        """The stored table that this one claims to be, with another result."""
        if not table.unnumbered:
            old = self._at.get(table.position)
            return old if old and not old.void else None
        players = {person.player.pk for seat in table.seats if (person := self._plan.people.at(seat)) and person.player}
        for old in self._by_date[table.date]:
            same_sitting = table.unnumbered == "sitting" or old.position[1] == table.sitting
            if old in self._unpaired and same_sitting and len(players & old.seat_of.keys()) * 2 > len(old.seat_of):
                self._unpaired.remove(old)
                return old
        return None

    def _add(self, table: FoundTable, taken: set[Position]) -> None:
        self._plan.new.append(table)
        taken.add(table.position)
        if old := self._at.get(table.position):
            self._plan.replacing.append(old.pk)
            if not difference(table, self._plan.people, old):
                self._plan.warnings.append(table.problem(_("this table was voided, and is imported again.")))


def repeat_key(table: FoundTable) -> str:
    return f"{table.date} {table.sitting} {table.number}"


def _renumbered(table: FoundTable, taken: set[Position]) -> FoundTable:
    if table.position not in taken:
        return table
    tries = (replace(table, sitting=n) if table.unnumbered == "sitting" else replace(table, number=n) for n in count(1))
    return next(each for each in tries if each.position not in taken)


def _ask_about_repeats(repeats: list[tuple[FoundTable, StoredTable]]) -> Problem:
    table, old = repeats[0]
    text = _(
        "%(table)s has the same players and counts as the table stored for %(date)s, sitting %(sitting)d, "
        "table %(number)d."
    ) % {"table": table, **dict(zip(("date", "sitting", "number"), old.position, strict=True))}
    if more := len(repeats) - 1:
        text += " " + ngettext("There is %d more like that.", "There are %d more like that.", more) % more
    skip = ngettext("It is the stored table: pass it over", "They are stored: pass them over", more + 1)
    keep = ngettext("It is another table: add it", "They are other tables: add them", more + 1)
    return Problem.asking(text, Option(skip, "repeats", "skip"), Option(keep, "repeats", "keep"), source=table.source)


def _ask_about_missing(plan: Plan) -> Problem:
    text = ngettext(
        "A stored table from this sheet is no longer in it: %(old)s. Does what is new in the file replace it?",
        "Stored tables from this sheet are no longer in it: %(old)s. Does what is new in the file replace them?",
        len(plan.missing),
    ) % {"old": "; ".join(str(FoundTable(Source(), *old.position)) for old in plan.missing)}
    void = Option(_("Replace: void what is no longer in the file"), "missing", "replace")
    return Problem.asking(text, void, Option(_("Keep both: they are different tables"), "missing", "keep"))


def _one_player_by_two_names(table: FoundTable, people: People) -> Iterator[Problem]:
    first_seats: dict[object, FoundSeat] = {}
    for seat in table.seats:
        if person := people.at(seat):
            first = first_seats.setdefault(person.player or person, seat)
            if first.identity != seat.identity:
                message = _("“%(one)s” and “%(other)s” are the same player, who can't have two seats.")
                yield table.problem(message, {"one": first.name, "other": seat.name}, seat.source)


def _locked(season: Season, tables: list[FoundTable]) -> Iterator[Problem]:
    if season.closed and tables:
        yield Problem(Source(), _("The season %s is closed. Reopen it to add results.") % season.name)
        return
    statuses = dict(season.nights.exclude(status=Night.Status.OPEN).values_list("date", "status"))
    for table in tables:
        if status := statuses.pop(table.date, None):
            closed = _("this night is closed. Reopen it to add results.")
            yield table.problem(closed if status == Night.Status.CLOSED else _("this night is cancelled."))
