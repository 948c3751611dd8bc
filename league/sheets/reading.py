"""A results sheet of any shape as tables and seats, with every problem and its row."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import count

from django.utils.translation import gettext as _

from engine.bots import BOTS
from engine.errors import Refusal
from engine.records import MAX_TABLE_NUMBER
from engine.rules import MAX_CHIPS, MAX_SEATS
from league.names import checked_name, name_key
from league.sheets.cells import AmbiguousDate, Dates, ordinal, whole_number
from league.sheets.columns import Role, find_columns
from league.sheets.grid import Row, Unreadable, read_pages
from league.sheets.layout import Layout, SeatCells
from league.sheets.results import (
    MAX_PROBLEMS,
    Found,
    FoundSeat,
    FoundTable,
    Problem,
    Source,
    impossible_results,
    seated_twice,
)

_NO = {"", "no", "n", "false", "0", "-"}

_Label = int | str  # a table or a sitting may have a name in place of a number
_Key = tuple[datetime.date, _Label, _Label]


def read_sheet(
    data: bytes, starting_chips: int, *, dayfirst: bool | None = None, roles: Mapping[str, Role] | None = None
) -> Found:
    """Never raises for what is in the file. `roles` overrules the meaning of columns, by their headings."""
    try:
        pages = [(page.name, *find_columns(page.rows, roles or {})) for page in read_pages(data)]
    except Unreadable as error:
        return Found(problems=[Problem(Source(), str(error))])
    layouts = [(name, Layout(columns), rows) for name, columns, rows in pages]
    usable = [(name, layout, rows) for name, layout, rows in layouts if not layout.fault]
    if not usable:
        closest = max((layout for name, layout, rows in layouts), key=lambda layout: layout.understood)
        return Found(closest.columns, problems=[Problem(Source(), closest.fault)])

    dates = Dates((layout.cell(row, Role.DATE) for name, layout, rows in usable for row in rows), dayfirst)
    reader = _Reader(dates, starting_chips)
    for name, layout, rows in usable:
        reader.read_page(name, layout, rows)
    tables = reader.finish()
    if not tables and not reader.problems:
        reader.problems.append(Problem(Source(), _("The sheet has a header, but no results below it.")))
    columns = {column.heading: column for name, layout, rows in usable for column in layout.columns}
    skipped = [name for name, layout, rows in layouts if layout.fault]
    return Found(list(columns.values()), tables, sorted(reader.problems, key=lambda problem: problem.source), skipped)


class _Reader:
    def __init__(self, dates: Dates, starting_chips: int) -> None:
        self.problems: list[Problem] = []
        self._dates = dates
        self._starting_chips = starting_chips
        self._seats: dict[_Key, list[FoundSeat]] = defaultdict(list)
        self._incomplete: set[_Key] = set()
        self._bad_dates: set[str] = set()
        self._asked_order = False

    def read_page(self, page: str, layout: Layout, rows: list[Row]) -> None:
        games: Counter[datetime.date] = Counter()
        strays = _stray_labels(layout, rows)
        for row, (date_text, sitting, table), seats in layout.entries(rows):
            source = Source(page, row.number)
            if len(self.problems) >= MAX_PROBLEMS:
                self.problems.append(Problem(source, _("Reading stopped here, after so many problems.")))
                self._seats.clear()
                return
            date = self._date(source, date_text)
            for text in strays & {sitting, table}:
                self.problems.append(Problem(source, _("“%s” is not the number of a sitting or table.") % text))
            key = date, _label(sitting), _label(table)
            if layout.row_is_a_table and not (sitting or table):
                games[date] += 1
                key = date, games[date], 1
            elif layout.row_is_a_table and self._seats[key] and date.year > 1:
                message = _("This date, sitting and table are also in row %d. Give each its own number.")
                self.problems.append(Problem(source, message % self._seats[key][0].source.row))
                continue
            for cells in seats:
                try:
                    self._seats[key].append(self._seat(source, cells))
                except Refusal as refusal:
                    self.problems.append(Problem(source, str(refusal)))
                    self._incomplete.add(key)

    def finish(self) -> list[FoundTable]:
        tables = []
        numbered = dict(_numbered([key for key, seats in self._seats.items() if seats and key[0].year > 1]))
        # A row with no readable date leaves some table short, and we can't tell which.
        all_dated = not self._bad_dates
        for key in sorted(numbered, key=numbered.__getitem__):
            table = FoundTable(self._seats[key][0].source, *numbered[key], self._seats[key])
            self.problems += seated_twice(table)
            self.problems += impossible_results(table, whole=all_dated and key not in self._incomplete)
            tables.append(table)
        return tables

    def _date(self, source: Source, text: str) -> datetime.date:
        """The earliest date there is stands for one that can't be read, so that the row's other cells are checked."""
        if text not in self._bad_dates:
            try:
                return self._dates.read(text)
            except ValueError as error:
                self._bad_dates.add(text)
                ambiguous = isinstance(error, AmbiguousDate)
                if not (ambiguous and self._asked_order):
                    self.problems.append(Problem(source, str(error) if text else _("The date is blank.")))
                self._asked_order |= ambiguous
        return datetime.date.min

    def _seat(self, source: Source, cells: SeatCells) -> FoundSeat:
        name = checked_name(cells.get(Role.PLAYER, ""))
        if "\ufffd" in name:
            raise Refusal(_("The name “%s” has a letter that can't be read. Save the file as CSV UTF-8.") % name)
        start = _number(cells, Role.STARTING_CHIPS, name, least=1) or self._starting_chips
        chips = _number(cells, Role.CHIPS, name, least=0)
        if chips is None and (net := _number(cells, Role.NET, name, least=-start)) is not None:
            chips = start + net
        bot = cells.get(Role.BOT, "").lower()
        bot = "" if bot in _NO else bot if bot in BOTS else "simple"
        place = _number(cells, Role.PLACE, name, least=1)
        return FoundSeat(source, name, start, chips, place, cells.get(Role.PLAYER_ID, ""), bot)


def _number(cells: SeatCells, role: Role, name: str, least: int) -> int | None:
    if not (text := cells.get(role)):
        return None
    number = ordinal(text) if role == Role.PLACE else whole_number(text)
    if number is not None and least <= number <= MAX_CHIPS * (1 if role == Role.STARTING_CHIPS else MAX_SEATS):
        return number
    if number is None:
        message = _("%(column)s of %(name)s: “%(text)s” is not a whole number.")
    elif number < least:
        message = _("%(column)s of %(name)s: %(text)s is too low; the least possible is %(least)d.")
    else:
        message = _("%(column)s of %(name)s: %(text)s is too high.")
    raise Refusal(message % {"column": role.label, "name": name, "text": text, "least": least})


def _stray_labels(layout: Layout, rows: list[Row]) -> set[str]:
    """Among numbers, a label that is none is a slip or a spreadsheet's error, and not a table's name."""
    strays: set[str] = set()
    for role in (Role.SITTING, Role.TABLE):
        texts = {layout.cell(row, role) for row in rows} - {""}
        names = {text for text in texts if ordinal(text) is None}
        if names != texts:
            strays |= {name for name in names if not name.lower().startswith(("final", "top"))}
    return strays


def _label(text: str) -> _Label:
    number = ordinal(text or "1")
    return number if number is not None and 0 < number <= MAX_TABLE_NUMBER else name_key(text)


def _numbered(keys: list[_Key]) -> Iterator[tuple[_Key, tuple[datetime.date, int, int]]]:
    """Named sittings and tables take their night's lowest free numbers, in an order that the rows' doesn't affect."""
    nights = defaultdict(list)
    for key in keys:
        nights[key[0]].append(key)
    for date, night in nights.items():
        sittings, tables = _numbers({key[1] for key in night}), _numbers({key[2] for key in night})
        yield from ((key, (date, sittings[key[1]], tables[key[2]])) for key in night)


def _numbers(labels: set[_Label]) -> dict[_Label, int]:
    free = (number for number in count(1) if number not in labels)
    return {label: label if isinstance(label, int) else next(free) for label in sorted(labels, key=str)}
