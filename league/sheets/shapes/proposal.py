"""A reading of a block's columns, and the sample of rows that readings are tried on."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, islice

from django.utils.translation import gettext as _

from engine.rules import MAX_SEATS, MIN_SEATS
from league.names import name_key
from league.sheets import fit
from league.sheets.answers import Option
from league.sheets.cells import is_nil, numbers_in, ordinal, whole_number
from league.sheets.columns import Block, Column, Kind
from league.sheets.dates import in_small_hours, is_serial, is_time, without_time
from league.sheets.grid import Row
from league.sheets.headings import ADDED, COUNTS, KEYWORD, RESULTS, STAKES, Role
from league.sheets.layout import Layout, SeatCells
from league.sheets.results import Problem

_SAMPLE_ROWS = 400  # or as many more as it takes to keep their nights whole
_MOST_SAMPLE_ROWS = 5_000
_MOST_SAMPLE_CELLS = 40_000


@dataclass
class Reading:
    roles: dict[Column, Role]
    people: dict[str, bool] = field(default_factory=dict)  # whether a row with this name is a player's
    questions: list[Problem] = field(default_factory=list)
    backed: bool = False  # the headings say the same
    fit: float = 0  # a half for tables of the right size, and a half for adding up

    def copy(self, more: Mapping[Column, Role] | None = None) -> "Reading":
        return Reading({**self.roles, **(more or {})}, {**self.people}, [*self.questions])

    def having(self, *roles: Role) -> list[Column]:
        return [column for column, role in self.roles.items() if role in roles]

    def offer(self, text: str, *options: tuple[Column, Role]) -> None:
        self.questions.append(Problem.asking(text, *(Option.role(column.heading, role) for column, role in options)))

    def ask(self, text: str, *options: tuple[Column, Role]) -> None:
        """Follows the first option meanwhile."""
        self.offer(text, *options)
        self.roles[options[0][0]] = options[0][1]

    def take_verdict(self, name: str, is_player: bool, sure: bool) -> None:
        """On a name that heads rows."""
        self.people[name] = is_player
        if not sure:
            roles = (Role.PLAYER, Role.IGNORED) if is_player else (Role.IGNORED, Role.PLAYER)
            self.questions.append(Problem.asking(_("Is “%s” a player?") % name, *(Option.role(name, r) for r in roles)))


@dataclass
class TrialTable:
    sitting: tuple[object, ...]  # with its date
    seats: list[SeatCells]
    rows: list[Row]
    usual_stake: int

    @property
    def names(self) -> list[object]:
        return [
            (name_key(seat.get(Role.PLAYER, "")), seat.get(Role.FAMILY_NAME), seat.get(Role.PLAYER_ID))
            for seat in self.seats
        ]

    @property
    def is_seated(self) -> bool:
        """By three to eight different people."""
        return MIN_SEATS <= len(set(self.names)) == len(self.seats) <= MAX_SEATS

    def numbers(self, *columns: Column) -> list[int]:
        return numbers_in(row.cells.get(column.index) for row in self.rows for column in columns)

    @cached_property
    def _stakes_and_counts(self) -> list[tuple[int, int | None]]:
        def numbers(seat: SeatCells) -> dict[Role, int]:
            read = {role: whole_number(text) for role, text in seat.items() if role in (*COUNTS, *STAKES, *ADDED)}
            return {role: number for role, number in read.items() if number is not None}

        return [fit.stake_and_count(numbers(seat), self.usual_stake) for seat in self.seats]

    @cached_property
    def start(self) -> int:
        """The mean stake."""
        return -(-sum(stake for stake, _count in self._stakes_and_counts) // len(self.seats))

    @cached_property
    def gains(self) -> list[int]:
        return [count - stake for stake, count in self._stakes_and_counts if count is not None]

    @property
    def adds_up(self) -> bool:
        if self.gains:
            return fit.adds_up(Role.NET, self.gains, self.start)
        return fit.adds_up(Role.PLACE, numbers_in(seat.get(Role.PLACE) for seat in self.seats), self.start)

    @property
    def is_sound(self) -> bool:
        """It adds up, and nobody lost more than their stake."""
        return self.adds_up and all((count or 0) >= 0 for _stake, count in self._stakes_and_counts)


def varies(tables: list[TrialTable], *columns: Column) -> bool:
    """Between the players of a table."""
    return any(len(set(table.numbers(*columns))) > 1 for table in tables)


class Sample:
    """Whole nights from the top of a block, so that trying a reading costs the same in a sheet of any length.

    It also has the night on which each column is first used, so that a rare one is not overlooked.
    """

    def __init__(self, block: Block, base: Reading, starting_chips: int, said: Mapping[str, Role]) -> None:
        self.said = said  # by the organiser, of headings and of the names that head rows
        self.columns = block.columns
        self.starting_chips = starting_chips
        nights = _by_night(block.rows, base.having(Role.DATE))
        nights = _some_nights(nights)[:_MOST_SAMPLE_ROWS] if len(nights) > _SAMPLE_ROWS else nights
        cells = accumulate(len(row.cells) for _night, row in nights)
        self.nights = [pair for pair, count in zip(nights, cells, strict=True) if count <= _MOST_SAMPLE_CELLS]
        self.rows = [row for _night, row in self.nights]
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
        return [
            TrialTable(
                key[:2],
                [seat for entry in entries for seat in entry.seats],
                [self._by_number[entry.row] for entry in entries],
                self.starting_chips,
            )
            for key, entries in grouped.items()
        ]

    def fit(self, reading: Reading) -> float:
        if self.layout(reading).fault:
            return 0
        return fit.share(
            verdict
            for table in self.tables(reading)
            for verdict in (table.is_seated, table.is_seated and table.adds_up)
        )


def _by_night(rows: list[Row], dates: list[Column]) -> list[tuple[str, Row]]:
    written = (without_time(row.cells.get(dates[0].index, "")) if dates else "" for row in rows)
    night = ""  # which may be written only on its first row
    return [(night := own or night, row) for own, row in zip(written, rows, strict=True)]


def _some_nights(rows: list[tuple[str, Row]]) -> list[tuple[str, Row]]:
    first_used: dict[int, str] = {}
    for night, row in rows:
        first_used |= {at: night for at in row.cells.keys() - first_used.keys() if not is_nil(row.cells[at])}
    wanted = {*islice(dict.fromkeys(night for night, _row in rows[:_SAMPLE_ROWS]), 40), *first_used.values()}
    return [(night, row) for night, row in rows if night in wanted]


def first_reading(block: Block, chosen: Mapping[Column, Role]) -> Reading:
    """What all shapes share: the organiser's choices, the date, and the starting chips."""
    reading = Reading(dict(chosen))
    free = [column for column in block.columns if column not in chosen]
    if not reading.having(Role.DATE):
        _find_date(reading, free)
    times = [column for column in free if column.values and all(map(is_time, column.values))]
    if any(in_small_hours(text) for column in times[:1] for text in column.values) and not reading.having(Role.TIME):
        reading.roles[times[0]] = Role.TIME
    for role in STAKES:
        named = [column for column in free if column.hint.role == role and column.hint.rank < KEYWORD]
        if not reading.having(*STAKES):
            reading.roles |= {column: role for column in named if column.kind == Kind.NUMBERS}
    return reading


def take_labels(reading: Reading, among: list[Column]) -> None:
    """Give the roles of sitting and table to those of these columns whose headings suggest them."""
    named = sorted((column for column in among if column.values), key=lambda column: column.hint.rank)
    for role, heading in ((Role.SITTING, Role.SITTING), (Role.TABLE, Role.TABLE), (Role.TABLE, Role.SITTING)):
        # The last is for "session" and "game".
        fitting = [column for column in named if column.hint.role == heading and column not in reading.roles]
        if fitting and not reading.having(role):
            reading.roles[fitting[0]] = role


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
