"""Reading the cells of each seat, and gathering the seats into numbered tables."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.bots import BOTS
from engine.errors import Refusal
from engine.records import MAX_TABLE_NUMBER
from engine.rules import MAX_CHIPS, MAX_SEATS, MIN_SEATS
from league.names import checked_name, name_key
from league.sheets.cells import ordinal, whole_number
from league.sheets.dates import in_small_hours, night_of
from league.sheets.grid import Broken
from league.sheets.headings import Role
from league.sheets.layout import Entry, Layout, SeatCells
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
_NO_DATE = datetime.date.min  # for one that can't be read, so that the row's other cells are still checked

_checked_name = lru_cache(maxsize=4096)(checked_name)

_Label = int | str  # a table or a sitting may have a name in place of a number


class _Key(NamedTuple):
    date: datetime.date
    sitting: _Label
    table: _Label


class _LosesTooMuch(Refusal):
    """More than the starting chips, which may be what is wrong."""


class Gatherer:
    """Adds tables and problems to `found`."""

    def __init__(self, found: Found, date_order: str) -> None:
        self._found = found
        self._order = date_order
        self._starting_chips = found.answers.chips or found.starting_chips
        self._tables: dict[_Key, FoundTable] = {}
        self._games: Counter[tuple[datetime.date, _Label]] = Counter()
        self._bought_in: set[_Key] = set()
        self._reported: set[str] = set()
        self._evening = _NO_DATE
        self._stopped = False

    def add(self, page: str, layout: Layout, entries: list[Entry]) -> None:
        strays = _stray_labels(entries)
        columns: dict[tuple[str, str], _Key] = {}
        tables: list[FoundTable] = []  # of each entry
        for entry in entries:
            source = Source(page, entry.row, column=entry.column)
            if len(self._found.problems) >= MAX_PROBLEMS:
                self._stopped = True
                return
            if (key := columns.get((entry.column, entry.table))) is None:
                key = self._key(source, entry, layout)
                if entry.column:
                    columns[entry.column, entry.table] = key
            table = self._tables[key]
            if layout.row_is_a_table and table.seats and key.date != _NO_DATE:
                message = _("This date, sitting and table are also in row %d. Give each its own number.")
                self._report(source, message % table.source.row)
                continue
            for text in strays & {entry.sitting, entry.table}:
                advice = text.advice if isinstance(text, Broken) else ""
                self._report(source, advice or _("“%s” is not the number of a sitting or table.") % text)
                table.whole = False
            if layout.has(Role.BUY_IN):
                self._bought_in.add(key)
            self._add_seats(table, source, entry)
            table.whole &= key.date != _NO_DATE
            tables.append(table)
        if not layout.row_is_a_table and not columns:
            _doubt_neighbours(tables, strays, entries)

    def finish(self) -> None:
        found = self._found
        if self._stopped:
            found.problems.append(Problem(Source(), _("Reading stopped here, after so many problems.")))
            return
        dated = [key for key, table in self._tables.items() if table.seats and key.date != _NO_DATE]
        for key, sitting, number in sorted(_numbered(dated), key=lambda each: (each[0].date, *each[1:])):
            table = self._tables[key]
            table.sitting, table.number = sitting, number
            if key in self._bought_in:
                self._level_buy_ins(table)
            found.problems += seated_twice(table)
            found.problems += impossible_results(table, whole=table.whole)
            found.tables.append(table)
        found.problems += _copied_worksheets(found.tables)

    def _key(self, source: Source, entry: Entry, layout: Layout) -> _Key:
        date = self._date(source, entry.date)
        # Beside a time, a date may be the calendar's or the night's. The row before tells which.
        if entry.time and in_small_hours(entry.time) and (date - self._evening).days == 1:
            date = self._evening
        self._evening = date
        key = _Key(date, _label(entry.sitting), _label(entry.table))
        numbered = isinstance(key.table, int) and bool(entry.sitting or entry.table)
        unnumbered = "sitting" if isinstance(key.sitting, str) else "" if numbered else "number"
        if (entry.column and not entry.sitting) or (layout.row_is_a_table and not (entry.sitting or entry.table)):
            self._games[key.date, key.table] += 1
            key, unnumbered = key._replace(sitting=self._games[key.date, key.table]), "sitting"
        elif key in self._tables and self._tables[key].source.page != source.page and not entry.table:
            key, unnumbered = key._replace(table=name_key(source.page)), "number"  # a worksheet for each table
        if key not in self._tables:
            self._tables[key] = FoundTable(source, key.date, 0, 0, unnumbered=unnumbered)
        return key

    def _date(self, source: Source, text: str) -> datetime.date:
        given = self._found.answers.date
        if date := night_of(text, self._order, given) if text else given:
            return date
        if isinstance(text, Broken):
            message = text.advice
        else:
            message = _("“%s” is not a date. Write it like 2026-01-16.") % text if text else _("The date is blank.")
        if text not in self._reported:
            self._reported.add(text)
            self._report(source, message)
        return _NO_DATE

    def _add_seats(self, table: FoundTable, source: Source, entry: Entry) -> None:
        for cells in entry.seats:
            try:
                table.seats.append(self._seat(source, cells))
            except Refusal as refusal:
                flags = ("--chips N",) if isinstance(refusal, _LosesTooMuch) else ()
                self._found.problems.append(Problem(source, str(refusal), flags))
                table.whole = False

    def _seat(self, source: Source, cells: SeatCells) -> FoundSeat:
        name = _name(cells)
        start = _number(cells, Role.STARTING_CHIPS, name, least=1) or _number(cells, Role.BUY_IN, name, least=1)
        chips = _number(cells, Role.CHIPS, name, least=0)
        net = _number(cells, Role.NET, name, least=-MAX_CHIPS)
        if not start and chips is not None and net is not None and 0 < chips - net <= MAX_CHIPS:
            start = chips - net
        start = start or self._starting_chips
        if chips is None and net is not None and (chips := start + net) < 0:
            message = _("%(name)s lost %(lost)d chips, but the starting chips are %(start)d. Say how many they were.")
            raise _LosesTooMuch(message, name=name, lost=-net, start=start)
        bot = cells.get(Role.BOT, "").lower()
        bot = "" if bot in _NO else bot if bot in BOTS else "simple"
        place = _number(cells, Role.PLACE, name, least=1)
        return FoundSeat(source, name, start, chips, place, _whole(cells.get(Role.PLAYER_ID, "")), bot)

    def _level_buy_ins(self, table: FoundTable) -> None:
        """A match starts everyone alike, so all start with the largest buy-in, and keep their gain or loss."""
        start = max(seat.starting_chips for seat in table.seats)
        note = _("Where buy-ins differ, all start with the largest one and keep their own gain or loss.")
        for seat in table.seats:
            if seat.starting_chips < start and seat.chips is not None:
                seat.chips, seat.starting_chips = seat.chips + start - seat.starting_chips, start
                self._found.notes += [note] * (note not in self._found.notes)

    def _report(self, source: Source, message: str) -> None:
        self._found.problems.append(Problem(source, message))


def _whole(text: str) -> str:
    if isinstance(text, Broken):
        raise Refusal(text.advice)
    return text


def _name(cells: SeatCells) -> str:
    parts = [_whole(cells[role]) for role in (Role.PLAYER, Role.FAMILY_NAME) if role in cells]
    name = _checked_name(" ".join(parts))
    if "\ufffd" in name:
        raise Refusal(_("The name “%s” has a letter that can't be read. Save the file as CSV UTF-8.") % name)
    return name


def _number(cells: SeatCells, role: Role, name: str, least: int) -> int | None:
    if not (text := cells.get(role)):
        return None
    number = ordinal(text) if role == Role.PLACE else whole_number(text)
    most = MAX_CHIPS * (1 if role in (Role.STARTING_CHIPS, Role.BUY_IN) else MAX_SEATS)
    if number is not None and least <= number <= most:
        return number
    if isinstance(text, Broken):
        message, text = _("%(column)s of %(name)s: %(text)s"), text.advice
    elif number is None:
        message = _("%(column)s of %(name)s: “%(text)s” is not a whole number.")
    elif number < least:
        message = _("%(column)s of %(name)s: %(text)s is too low; the least possible is %(least)d.")
    else:
        message = _("%(column)s of %(name)s: %(text)s is too high.")
    raise Refusal(message % {"column": role.label, "name": name, "text": text, "least": least})


def _stray_labels(entries: list[Entry]) -> set[str]:
    """Among numbers, a label that is none is a slip or a spreadsheet's error, and not a table's name."""
    strays: set[str] = set()
    for texts in ({entry.sitting for entry in entries} - {""}, {entry.table for entry in entries} - {""}):
        names = {text for text in texts if ordinal(text) is None}
        strays |= {name for name in names if isinstance(name, Broken)}
        if names != texts:
            strays |= {name for name in names if not name.lower().startswith(("final", "top"))}
    return strays


def _doubt_neighbours(tables: list[FoundTable], strays: set[str], entries: list[Entry]) -> None:
    """A row or two with a bad date or label probably belong to the table above or below, which is then short."""
    for at, (table, entry) in enumerate(zip(tables, entries, strict=True)):
        astray = table.date == _NO_DATE or not strays.isdisjoint((entry.sitting, entry.table))
        if astray and tables[max(0, at - MIN_SEATS + 1) : at + MIN_SEATS].count(table) < MIN_SEATS:
            for other in tables[max(0, at - 1) : at + 2]:
                other.whole = False


def _copied_worksheets(tables: list[FoundTable]) -> Iterator[Problem]:
    first: dict[object, FoundTable] = {}
    for table in tables:
        if table.source.page:
            result = table.date, frozenset((seat.identity, seat.chips, seat.place) for seat in table.seats)
            if (page := first.setdefault(result, table).source.page) != table.source.page:
                yield table.problem(_("the worksheet “%s” has this table too. Leave one of them out.") % page)


def _label(text: str) -> _Label:
    number = ordinal(text or "1")
    return number if number is not None and 0 < number <= MAX_TABLE_NUMBER else name_key(text)


def _numbered(keys: list[_Key]) -> Iterator[tuple[_Key, int, int]]:
    """Named sittings and tables take their night's lowest free numbers, in an order that the rows' doesn't affect."""
    nights = defaultdict(list)
    for key in keys:
        nights[key.date].append(key)
    for night in nights.values():
        sittings, tables = _numbers({key.sitting for key in night}), _numbers({key.table for key in night})
        yield from ((key, sittings[key.sitting], tables[key.table]) for key in night)


def _numbers(labels: set[_Label]) -> dict[_Label, int]:
    free = (number for number in count(1) if number not in labels)
    return {label: label if isinstance(label, int) else next(free) for label in sorted(labels, key=str)}
