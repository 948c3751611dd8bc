"""A reading of a block's columns, and the sample of rows that readings are tried on."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.rules import MAX_SEATS, MIN_SEATS
from league.names import name_key
from league.sheets import fit
from league.sheets.answers import Option, Question
from league.sheets.cells import ordinal, whole_number
from league.sheets.columns import Block, Column, Kind
from league.sheets.dates import in_small_hours, is_serial, is_time, without_time
from league.sheets.grid import Row
from league.sheets.headings import KEYWORD, RESULTS, Role, is_bookkeeping, tokens
from league.sheets.layout import Layout, SeatCells

_STARTING_WORDS = {"start", "starting", "initial", "opening", "in"}
_SAMPLE_ROWS = 400  # or as many more as it takes to keep their nights whole
_MOST_SAMPLE_ROWS = 5_000
_MOST_SAMPLE_CELLS = 40_000


@dataclass
class Reading:
    roles: dict[Column, Role]
    reasons: dict[Column, str] = field(default_factory=dict)  # for not using a column
    people: dict[str, bool] = field(default_factory=dict)  # whether a row with this name is a player's
    questions: list[Question] = field(default_factory=list)
    backed: bool = False  # the headings say the same
    fit: float = 0  # a half for tables of the right size, and a half for adding up

    def copy(self, more: Mapping[Column, Role] | None = None) -> "Reading":
        return Reading({**self.roles, **(more or {})}, {**self.reasons}, {**self.people}, [*self.questions])

    def having(self, *roles: Role) -> list[Column]:
        return [column for column, role in self.roles.items() if role in roles]

    def ask(self, text: str, *options: tuple[Column, Role]) -> None:
        """Follows the first option meanwhile."""
        self.questions.append(Question(text, tuple(Option.role(column.heading, role) for column, role in options)))
        self.roles[options[0][0]] = options[0][1]

    def take_verdict(self, name: str, is_player: bool, sure: bool) -> None:
        """On a name that heads rows."""
        self.people[name] = is_player
        if not sure:
            roles = (Role.PLAYER, Role.IGNORED) if is_player else (Role.IGNORED, Role.PLAYER)
            self.questions.append(Question(_("Is “%s” a player?") % name, tuple(Option.role(name, r) for r in roles)))


class TrialTable(NamedTuple):
    night: str
    seats: list[SeatCells]
    rows: list[Row]
    start: int

    @property
    def is_seated(self) -> bool:
        """By three to eight different people."""
        names = {
            (name_key(seat.get(Role.PLAYER, "")), seat.get(Role.FAMILY_NAME), seat.get(Role.PLAYER_ID))
            for seat in self.seats
        }
        return MIN_SEATS <= len(names) == len(self.seats) <= MAX_SEATS

    def numbers(self, column: Column) -> list[int]:
        """In a long sheet, what each seat has in this column."""
        return [number for row in self.rows if (number := ordinal(row.cells.get(column.index, "-"))) is not None]

    @property
    def adds_up(self) -> bool:
        return self.passes(fit.adds_up)

    def passes(self, test: Callable[[Role, list[int], int], bool]) -> bool:
        for role in RESULTS:
            if numbers := [number for seat in self.seats if (number := ordinal(seat.get(role, "-"))) is not None]:
                return test(role, numbers, self.start)
        return False


class Sample:
    """Whole nights from the top of a block, so that trying a reading costs the same in a sheet of any length."""

    def __init__(self, block: Block, base: Reading, starting_chips: int, said: Mapping[str, Role]) -> None:
        self.said = said  # by the organiser, of headings and of the names that head rows
        self.columns = block.columns
        self.starting_chips = starting_chips
        self.rows = block.rows[:_SAMPLE_ROWS]
        if len(block.rows) > _SAMPLE_ROWS and (dates := base.having(Role.DATE)):
            night, dated = "", []
            for row in block.rows:
                night = row.cells.get(dates[0].index, night)
                dated.append((night, row))
            days = {text: without_time(text) for text in {night for night, _row in dated}}
            nights = set(islice(dict.fromkeys(days[night] for night, _row in dated[:_SAMPLE_ROWS]), 40))
            self.rows = [row for night, row in dated if days[night] in nights][:_MOST_SAMPLE_ROWS]
        cells = accumulate(len(row.cells) for row in self.rows)
        self.rows = [row for row, count in zip(self.rows, cells, strict=True) if count <= _MOST_SAMPLE_CELLS]
        self._by_number = {row.number: row for row in self.rows}

    def free(self, reading: Reading, *kinds: Kind) -> list[Column]:
        return [column for column in self.columns if column not in reading.roles and column.kind in kinds]

    def layout(self, reading: Reading) -> Layout:
        return Layout(self.columns, reading.roles, reading.people)

    def tables(self, reading: Reading) -> list[TrialTable]:
        layout, grouped = self.layout(reading), defaultdict(list)
        for entry in layout.entries(self.rows):
            apart = entry.row if layout.row_is_a_table else entry.column
            labels = (ordinal(text) or name_key(text) for text in (entry.sitting or "1", entry.table or "1"))
            grouped[without_time(entry.date), *labels, apart].append(entry)
        tables = []
        for key, entries in grouped.items():
            seats = [seat for entry in entries for seat in entry.seats]
            starts = [whole_number(s.get(Role.STARTING_CHIPS) or s.get(Role.BUY_IN, "")) for s in seats]
            start = -(-sum(each or self.starting_chips for each in starts) // len(seats))
            tables.append(TrialTable(str(key[0]), seats, [self._by_number[entry.row] for entry in entries], start))
        return tables

    def fit(self, reading: Reading) -> float:
        if self.layout(reading).fault:
            return 0
        return fit.share(
            verdict
            for table in self.tables(reading)
            for verdict in (table.is_seated, table.is_seated and table.adds_up)
        )


def first_reading(block: Block, chosen: Mapping[Column, Role]) -> Reading:
    """What all shapes share: the organiser's choices, the date, and the starting chips."""
    reading = Reading(dict(chosen))
    free = [column for column in block.columns if column not in chosen]
    if not reading.having(Role.DATE):
        _find_date(reading, free)
    times = [column for column in free if column.values and all(map(is_time, column.values))]
    if any(in_small_hours(text) for column in times[:1] for text in column.values) and not reading.having(Role.TIME):
        reading.roles[times[0]] = Role.TIME
    for role in (Role.STARTING_CHIPS, Role.BUY_IN):
        if not reading.having(Role.STARTING_CHIPS, Role.BUY_IN):
            reading.roles |= dict.fromkeys((c for c in free if c.hint.role == role and c.kind == Kind.NUMBERS), role)
    return reading


def take_labels(reading: Reading, among: list[Column]) -> None:
    """Give the roles of sitting and table to those of these columns whose headings suggest them."""
    named = sorted((column for column in among if column.values), key=lambda column: column.hint.rank)
    for role, heading in ((Role.SITTING, Role.SITTING), (Role.TABLE, Role.TABLE), (Role.TABLE, Role.SITTING)):
        # The last is for "session" and "game".
        fitting = [column for column in named if column.hint.role == heading and column not in reading.roles]
        if fitting and not reading.having(role):
            reading.roles[fitting[0]] = role


def find_starting_chips(sample: Sample, reading: Reading) -> None:
    """Under a heading that we don't know: one number for each table, with which its chips add up as they didn't."""
    if reading.having(Role.STARTING_CHIPS, Role.BUY_IN) or not reading.having(Role.CHIPS, Role.OWN_CHIPS):
        return
    columns = [
        column
        for column in sample.free(reading, Kind.NUMBERS)
        if _says_start(column) or not is_bookkeeping(column.heading)
    ]
    before = sample.tables(reading) if columns else []
    for column in columns[:MAX_SEATS]:
        if all(len(set(table.numbers(column))) == 1 for table in before):
            after = sample.tables(reading.copy({column: Role.STARTING_CHIPS}))
            for test in (fit.exact, fit.adds_up):
                if all(table.passes(test) for table in after) and not all(table.passes(test) for table in before):
                    if not _says_start(column):
                        question = _("Does “%s” hold the starting chips?") % column.heading
                        reading.ask(question, (column, Role.STARTING_CHIPS), (column, Role.IGNORED))
                    reading.roles[column] = Role.STARTING_CHIPS
                    return


def _says_start(column: Column) -> bool:
    return not _STARTING_WORDS.isdisjoint(tokens(column.text))


def _find_date(reading: Reading, columns: list[Column]) -> None:
    dated = sorted((column for column in columns if column.kind == Kind.DATES), key=_rank_as_date)
    if not dated:
        serials = [column for column in columns if column.values and all(map(is_serial, column.values))]
        # Words under "date" are dates that can't be read, and each is reported. Under "day" they may be weekdays.
        worded = [c for c in columns if c.hint == (Role.DATE, 0) and c.kind != Kind.NUMBERS and c.values]
        worded = worded or [c for c in columns if c.hint == (Role.DATE, 0) and len(c.example) > 4]
        dated = worded or (serials if len(serials) == 1 and serials[0].hint.role not in RESULTS else [])
    rivals = [column for column in dated[1:] if column.values != dated[0].values]
    if rivals and _rank_as_date(dated[0]) > KEYWORD:
        reading.ask(_("Which column says when the tables were played?"), *((c, Role.DATE) for c in (dated[0], *rivals)))
    elif dated:
        reading.roles[dated[0]] = Role.DATE


def _rank_as_date(column: Column) -> int:
    return column.hint.rank if column.hint.role == Role.DATE else KEYWORD + 1
