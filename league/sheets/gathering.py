"""Reading the cells of each seat, and gathering the seats into numbered tables."""

import datetime
import re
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
from league.sheets import fit
from league.sheets.cells import is_nil, ordinal, place_number, whole_number
from league.sheets.dates import in_small_hours, lacks_year, night_of
from league.sheets.grid import Broken
from league.sheets.headings import ADDED, STAKES, Role
from league.sheets.layout import Entry, Layout, SeatCells
from league.sheets.results import MAX_PROBLEMS, Found, FoundSeat, FoundTable, Problem, Source, impossible_results

_NO_DATE = datetime.date.min  # for one that can't be read, so that the row's other cells are still checked

_LOST_LETTER = re.compile("[?_□]")
_LEAST = {Role.CHIPS: 0} | dict.fromkeys(STAKES, 1) | dict.fromkeys((Role.NET, *ADDED, Role.MISCOUNT), -MAX_CHIPS)

_checked_name = lru_cache(maxsize=4096)(checked_name)

_Label = int | str  # a table or a sitting may have a name in place of a number


class _Key(NamedTuple):
    date: datetime.date
    sitting: _Label
    table: _Label


class Gatherer:
    """Adds tables and problems to `found`."""

    def __init__(self, found: Found, date_order: str, since: datetime.date | None) -> None:
        """Dates with no year fall in the twelve months `since`."""
        self._found = found
        self._order, self._since = date_order, since
        self._starting_chips = found.answers.chips or found.starting_chips
        self._tables: dict[_Key, FoundTable] = {}
        self._games: Counter[tuple[datetime.date, _Label]] = Counter()
        self._bought_in: set[_Key] = set()
        self._evening = _NO_DATE

    def add(self, page: str, layout: Layout, entries: list[Entry]) -> None:
        strays, mornings = _stray_labels(entries), _mornings(entries)
        columns: dict[tuple[str, str], _Key] = {}
        tables: list[FoundTable] = []  # of each entry
        for entry in entries:
            source = Source(page, entry.row, column=entry.column)
            if len(self._found.problems) >= MAX_PROBLEMS:
                return
            if (key := columns.get((entry.column, entry.table))) is None:
                key = self._key(source, entry, layout, mornings)
                if entry.column:
                    columns[entry.column, entry.table] = key
            table = self._tables[key]
            if layout.row_is_a_table and table.seats and key.date != _NO_DATE:
                message = _("This date, sitting and table are also in row %d. Give each its own number.")
                self._found.problems.append(Problem(source, message % table.source.row, cause=message))
                continue
            for text in strays & {entry.sitting, entry.table}:
                advice = text.advice if isinstance(text, Broken) else ""
                message = advice or _("“%s” is not the number of a sitting or table.") % text
                self._found.problems.append(Problem(source, message))
                table.whole = False
            if any(map(layout.has, (Role.BUY_IN, *ADDED))):
                self._bought_in.add(key)
            self._add_seats(table, source, entry)
            table.whole &= key.date != _NO_DATE
            tables.append(table)
        if not layout.row_is_a_table and not columns:
            _doubt_neighbours(tables, strays, entries)

    def finish(self) -> None:
        found = self._found
        if len(found.problems) >= MAX_PROBLEMS:
            found.problems.append(Problem(Source(), _("Reading stopped here, after so many problems.")))
            return
        dated = [key for key, table in self._tables.items() if table.seats and key.date != _NO_DATE]
        for key, sitting, number in sorted(_numbered(dated), key=lambda each: (each[0].date, *each[1:])):
            table = self._tables[key]
            table.sitting, table.number = sitting, number
            if key in self._bought_in:
                self._level_buy_ins(table)
            counted = table.seats[0].chips is not None
            if found.answers.keep_miscounts and counted and (table.tally.too_many or table.tally.unlikely):
                table.miscount = -table.tally.shortfall
            found.problems += impossible_results(table)
            found.tables.append(table)
        found.problems += _copied_worksheets(found.tables)

    def _key(self, source: Source, entry: Entry, layout: Layout, mornings: set[str]) -> _Key:
        date = self._date(source, entry.date)
        # Beside a time, a date may be the calendar's or the night's. The games around it tell which.
        is_next_day = (date - self._evening).days == 1 or (entry.date in mornings and date != _NO_DATE)
        if entry.time and in_small_hours(entry.time) and is_next_day:
            date -= datetime.timedelta(days=1)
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
        if date := night_of(text, self._order, self._since) if text else self._found.answers.date:
            return date
        if isinstance(text, Broken):
            problem = Problem(source, text.advice, cause=text)
        elif not self._since and lacks_year(text):
            message = _("“%s” has no year. Give the date of the sheet's first night.")
            problem = Problem(source, message % text, ("--date YYYY-MM-DD",), cause=message)
        else:
            message = _("“%s” is not a date. Write it like 2026-01-16.")
            problem = Problem(source, message % text if text else _("The date is blank."), cause=message)
        self._found.problems.append(problem)
        return _NO_DATE

    def _add_seats(self, table: FoundTable, source: Source, entry: Entry) -> None:
        for cells in entry.seats:
            try:
                table.seats.append(self._seat(source, cells))
                if Role.MISCOUNT in cells:
                    table.miscount = int(_number(cells[Role.MISCOUNT], Role.MISCOUNT, table.seats[-1].name))
            except Refusal as refusal:
                flags = ["--chips N"] if "start" in refusal.values else []  # the starting chips may be what is wrong
                self._found.problems.append(Problem.of(refusal, source, *flags))
                table.whole = False

    def _seat(self, source: Source, cells: SeatCells) -> FoundSeat:
        name = _name(cells)
        given = [role for role in _LEAST if cells.get(role) and not (role in ADDED and is_nil(cells[role]))]
        numbers = {role: int(_number(cells[role], role, name)) for role in given}
        start, chips = fit.stake_and_count(numbers, self._starting_chips)
        if start > MAX_CHIPS:
            raise Refusal(_("The stake of %(name)s is too high: %(stake)d."), name=name, stake=start)
        if chips is not None and chips < 0:
            message = _("%(name)s lost %(lost)d, but the starting chips are %(start)d. Say how many they were.")
            raise Refusal(message, name=name, lost=start - chips, start=start)
        if chips is not None and (net := numbers.get(Role.NET, chips - start)) != chips - start:
            message = _("The net of %(name)s is given as %(net)+d, but their chips and stake make it %(gain)+d.")
            raise Refusal(message, name=name, net=net, gain=chips - start)
        bot = cells.get(Role.BOT, "").lower()
        bot = "" if is_nil(bot) else bot if bot in BOTS else "simple"
        place = _number(cells[Role.PLACE], Role.PLACE, name) if cells.get(Role.PLACE) else None
        player_id = _whole(cells.get(Role.PLAYER_ID, "")) or self._found.answers.ids.get(name, "")
        return FoundSeat(source, name, start, chips, place, player_id, bot)

    def _level_buy_ins(self, table: FoundTable) -> None:
        """A match starts everyone alike, so all start with the largest buy-in, and keep their gain or loss."""
        start = max(seat.starting_chips for seat in table.seats)
        note = _("Where buy-ins differ, all start with the largest one and keep their own gain or loss.")
        for seat in table.seats:
            if seat.starting_chips < start and seat.chips is not None:
                seat.chips, seat.starting_chips = seat.chips + start - seat.starting_chips, start
                self._found.notes += [note] * (note not in self._found.notes)


def _whole(text: str) -> str:
    if isinstance(text, Broken):
        raise Refusal(text.advice)
    return text


def _name(cells: SeatCells) -> str:
    parts = [_whole(cells[role]) for role in (Role.PLAYER, Role.FAMILY_NAME) if role in cells]
    name = _checked_name(" ".join(parts))
    # An export gives IDs, and may well have a member who is known by a symbol.
    unlettered = not any(map(str.isalnum, name.partition(" (")[0]))
    if "\ufffd" in name or (unlettered and (Role.PLAYER_ID not in cells or _LOST_LETTER.search(name))):
        message = _(
            "The name “%(name)s” lost its letters when the file was saved. Save the original as XLSX or CSV UTF-8."
        )
        raise Refusal(message, name=name)
    return name


def _number(text: str, role: Role, name: str) -> float:
    number = place_number(text) if role == Role.PLACE else whole_number(text)
    least = _LEAST.get(role, 1)
    if number is not None and least <= number <= MAX_CHIPS * MAX_SEATS:
        return number
    if isinstance(text, Broken):
        message, text = _("%(column)s of %(name)s: %(text)s"), text.advice
    elif number is None:
        message = _("%(column)s of %(name)s: “%(text)s” is not a whole number.")
    elif number < least:
        message = _("%(column)s of %(name)s: %(text)s is too low; the least possible is %(least)d.")
    else:
        message = _("%(column)s of %(name)s: %(text)s is too high.")
    raise Refusal(message, column=role.label, name=name, text=text, least=least)


def _mornings(entries: list[Entry]) -> set[str]:
    """The dates on which a game in the small hours comes before one in the evening, by its number or else its row."""
    first: dict[tuple[str, bool], tuple[int, int]] = {}
    for entry in entries:
        if entry.time:
            when, turn = (entry.date, in_small_hours(entry.time)), (ordinal(entry.sitting) or 0, entry.row)
            first[when] = min(turn, first.get(when, turn))
    return {date for (date, small), turn in first.items() if small and turn < first.get((date, False), turn)}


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
                yield table.problem(_("the worksheet “%s” has this table too. Leave one of them out."), page)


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
