"""The results that a file holds, before any of them is stored, and what can be wrong with a table."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.counting import Tally
from engine.errors import Refusal
from engine.rules import MAX_SEATS, MIN_SEATS
from league.names import name_key
from league.sheets.answers import Answers, Option, Question
from league.sheets.columns import Column

Position = tuple[datetime.date, int, int]  # the date, sitting and number

MAX_PROBLEMS = 1_000
KEEP_MISCOUNTS = "--keep-miscounts"

_TOLD_SINGLY = 3  # problems with one cause


class Source(NamedTuple):
    """Where something stands in the file. Row 0 is the file as a whole."""

    page: str = ""
    row: int = 0
    is_line: bool = False
    column: str = ""  # where a table is a column

    def __str__(self) -> str:
        if self.column:
            message = _("Sheet “%(page)s”, cell %(column)s%(row)d") if self.page else _("Cell %(column)s%(row)d")
            return message % self._asdict()
        if self.page:
            return _("Sheet “%(page)s”, row %(row)d") % self._asdict()
        return (_("Line %d") if self.is_line else _("Row %d")) % self.row


class Problem(NamedTuple):
    """`message` is for anyone. As text, a problem also names the command's flags that would settle it."""

    source: Source
    message: str
    flags: tuple[str, ...] = ()
    question: Question | None = None
    cause: str = ""  # equal for problems that differ only in their names and numbers

    @classmethod
    def of(cls, refusal: Refusal, source: Source, *flags: str) -> "Problem":
        return cls(source, refusal.explain(_), flags, cause=refusal.message)

    @classmethod
    def asking(cls, text: str, *options: Option, source: Source | None = None) -> "Problem":
        return cls(source or Source(), text, tuple(option.flag for option in options), Question(text, options))

    def __str__(self) -> str:
        text = f"{self.source}: {self.message}" if self.source.row else self.message
        return f"{text} {_('To answer, give:')} {' | '.join(self.flags)}" if self.flags else text


@dataclass(slots=True)
class FoundSeat:
    source: Source
    name: str
    starting_chips: int
    chips: int | None = None
    place: float | None = None  # as written: 2.5 is a shared second
    player_id: str = ""
    bot: str = ""

    @property
    def gain(self) -> int:
        return (self.chips or 0) - self.starting_chips

    @property
    def identity(self) -> tuple[str, str]:
        """Equal for the seats of one person throughout a file."""
        return name_key(self.name), self.player_id


@dataclass(slots=True, eq=False)
class FoundTable:
    source: Source
    date: datetime.date
    sitting: int
    number: int
    seats: list[FoundSeat] = field(default_factory=list)
    record: str = ""  # its line, if it comes from a file of match records
    # "number" or "sitting", if the file names or only orders its tables, so that this number is ours to change.
    unnumbered: str = ""
    whole: bool = True  # no row of it was lost to a problem
    miscount: int = 0  # chips counted less chips in play, if that is kept as written

    def __str__(self) -> str:
        names = {"date": self.date, "sitting": self.sitting, "table": self.number}
        return _("%(date)s, sitting %(sitting)d, table %(table)d") % names

    @property
    def position(self) -> Position:
        return self.date, self.sitting, self.number

    @property
    def sources(self) -> list[Source]:
        return [self.source, *(seat.source for seat in self.seats)]

    def problem(self, message: str, values: object = None, source: Source | None = None) -> Problem:
        text = message if values is None else message % values
        return Problem(source or self.source, f"{self}: {text}", cause=message)

    @property
    def tally(self) -> Tally:
        return Tally([seat.chips or 0 for seat in self.seats], sum(seat.starting_chips for seat in self.seats))

    @property
    def places(self) -> list[int]:
        """By the places given, or else by chips. Equals share a place: 1, 2, 2, 4."""
        order = [seat.place or -(seat.chips or 0) for seat in self.seats]
        return [1 + sum(other < own for other in order) for own in order]

    @property
    def by_place(self) -> list[tuple[int, FoundSeat]]:
        return sorted(zip(self.places, self.seats, strict=True), key=lambda pair: pair[0])


@dataclass
class Found:
    columns: list[Column] = field(default_factory=list)
    tables: list[FoundTable] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skipped_pages: list[str] = field(default_factory=list)  # with no results on them
    unread_pages: list[str] = field(default_factory=list)  # with results that we can't make out, or left out
    notes: list[str] = field(default_factory=list)  # what became of all that is not in a table
    header: set[str] = field(default_factory=set)  # the headings, by which a sheet of this kind is known again
    headings: set[str] = field(default_factory=set)  # all that an answer may name
    answers: Answers = field(default_factory=Answers)  # that it was read with, given or remembered
    starting_chips: int = 0  # the season's, when it was read
    encoding: str = ""
    is_backup: bool = False
    name: str = ""  # of the file
    decisions: list[dict[str, Any]] = field(default_factory=list)  # see league.sheets.decisions
    also_named: list[FoundSeat] = field(default_factory=list)  # by those, and perhaps at no table

    @property
    def questions(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.question]


def first_causes(problems: Iterable[Problem]) -> list[Problem]:
    """Many problems that are alike have one cause. The first is told, with the rows of the others."""
    alike, told = defaultdict(list), []
    for problem in problems:
        alike[problem.cause or problem.message].append(problem)
    for first, *others in alike.values():
        if len(others) < _TOLD_SINGLY and any(other.message != first.message for other in others):
            told += [first, *others]
        elif rows := sorted({other.source[:2] for other in others} - {first.source[:2]}):
            more = ngettext("The same goes for row %s.", "The same goes for rows %s.", len(rows)) % spans(rows)
            told.append(first._replace(message=f"{first.message} {more}"))
        else:
            told.append(first)
    return sorted(told, key=lambda problem: problem.source)


def spans(rows: Iterable[tuple[str, int]]) -> str:
    """Worksheets and rows as an organiser names them to leave them out: 3, 7-10, April!2."""
    runs = groupby(enumerate(rows), lambda each: (each[1][0], each[1][1] - each[0]))
    ends = ((page, [number for _at, (_page, number) in run]) for (page, _gap), run in runs)
    return ", ".join(f"{page}!" * bool(page) + str(run[0]) + f"–{run[-1]}" * (len(run) > 1) for page, run in ends)


def seated_twice(table: FoundTable) -> list[Problem]:
    people = [seat for seat in table.seats if not seat.bot]
    if min(Counter(seat.identity for seat in people).values(), default=1) > 1 and len(people) > MIN_SEATS:
        message = _(
            "each player has several rows in this game. Keep only the row with their final result or, if these are "
            "different tables, say which column tells them apart."
        )
        return [table.problem(message)]
    first, problems = {seat.identity: seat for seat in reversed(people)}, []
    for seat in people:
        if (other := first[seat.identity]) is not seat:
            where = "" if other.source == seat.source else " " + _("The other is in row %d.") % other.source.row
            problems.append(table.problem(_("%s is at this table twice.") + "%s", (seat.name, where), seat.source))
    return problems


def impossible_results(table: FoundTable) -> Iterator[Problem]:
    """A table that isn't `whole` has lost a row to some other problem, so its size proves nothing."""
    seats = table.seats
    if twice := seated_twice(table):  # whatever else is wrong follows from that
        yield from twice
        return
    if table.whole and not MIN_SEATS <= len(seats) <= MAX_SEATS:
        yield table.problem(_("a table seats 3 to 8 players, but this one has %d."), len(seats))
        return
    any_chips = any(seat.chips is not None for seat in seats)
    any_place = any(seat.place for seat in seats)
    for seat in seats:
        if seat.chips is None and (any_chips or not any_place):
            message = _("the chip count of %s is blank. Write 0 if they finished with none.")
            yield table.problem(message, seat.name, seat.source)
        if any_place and not seat.place:
            yield table.problem(_("the place of %s is blank, but others have one."), seat.name, seat.source)
        if table.whole and seat.place and int(seat.place) > len(seats):
            message = _("%(name)s has place %(place)d at a table of only %(count)d.")
            yield table.problem(message, {"name": seat.name, "place": seat.place, "count": len(seats)}, seat.source)
    if len({seat.starting_chips for seat in seats}) > 1:
        yield table.problem(_("everyone at a table starts with the same chips, but here they differ."))
    elif table.whole and table.tally.shortfall + table.miscount < 0:
        message = _(
            "it started with %(start)d, but these chips add up to %(counted)d. Check the counts and the starting chips."
        )
        problem = table.problem(message, {"start": table.tally.handed_out, "counted": sum(table.tally.chips)})
        yield problem._replace(flags=("--chips N", KEEP_MISCOUNTS))
