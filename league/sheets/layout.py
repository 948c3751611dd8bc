"""The shape of a page: which rows hold results, and which cells of a row make up each seat."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from django.utils.translation import gettext as _

from engine.rules import MIN_SEATS
from league.sheets.cells import whole_number
from league.sheets.columns import OWN, RESULTS, Column, Role
from league.sheets.grid import Row

SeatCells = dict[Role, str]

_TABLE_ROLES = (Role.DATE, Role.SITTING, Role.TABLE)
_SEAT_ROLES = (Role.PLAYER, *RESULTS, Role.PLAYER_ID, Role.STARTING_CHIPS, Role.BOT)
_TOTAL = re.compile(
    r"(?:(?:grand|sub|table|night|season|[\d/.-]++)[ -]*+){0,3}(?:totals?|sum|summe|gesamt|average)"
    r"(?: (?:chips|for .*|of .*|table.*|\W*\d.*))?\W*|(?:chips )?(?:left )?(?:on )?(?:the )?horses|unclaimed",
    re.IGNORECASE,
)
_DITTO = {'"', "''", "〃", "”", "ditto"}
_NOTHING = {"-", "–", "—", "x", "X", "n/a", "N/A", "NA"}


class Layout:
    """Long (a seat a row), wide (a column a player), or a table a row with "player 1", "chips 1" and so on."""

    def __init__(self, columns: list[Column]) -> None:
        self.columns = columns
        self.understood = sum(column.role != Role.IGNORED for column in columns)
        self._at: dict[Role, list[int]] = defaultdict(list)
        for column in sorted(columns, key=lambda column: column.seat):
            self._at[column.role].append(column.index)
        self._own = {column.index: column for column in columns if column.role in OWN}
        self._slots = [
            {role: at[seat % len(at)] for role in _SEAT_ROLES if (at := self._at[role])}
            for seat in range(len(self._at[Role.PLAYER]))
        ]
        self._labels = [index for role in _TABLE_ROLES for index in self._at[role]]
        self.row_is_a_table = len(self._slots) != 1
        self.fault = self._find_fault()

    def cell(self, row: Row, role: Role) -> str:
        return row.cells.get(self._at[role][0], "") if self._at[role] else ""

    def entries(self, rows: list[Row]) -> Iterator[tuple[Row, list[str], list[SeatCells]]]:
        """Each row of results, with its date, sitting and table, which may be written only on a group's first row."""
        carried = ["", "", ""]
        counts: list[int] = []  # of the table so far
        rows = [row for row in rows if not self._is_aside(row)]
        for row in rows[:-1] if self._ends_in_sums(rows) else rows:
            seats = self._seats(row)
            if _is_bare_total(seats, counts):
                continue
            written = ["" if (text := self.cell(row, role)) in _DITTO else text for role in _TABLE_ROLES]
            before = carried
            if written[0] and written[0] != carried[0]:
                carried = [written[0], "", carried[2]]
            carried = [new or old for new, old in zip(written, carried, strict=True)]
            if carried != before:
                counts = []
            if seats:
                counts.append(whole_number(seats[0].get(Role.CHIPS, "")) or 0)
                yield row, carried, seats

    def _seats(self, row: Row) -> list[SeatCells]:
        if self._own:
            return [
                {Role.PLAYER: column.heading, OWN[column.role]: text}
                for index, text in row.cells.items()
                if (column := self._own.get(index)) and text not in _NOTHING
            ]
        seats = ({role: row.cells[at] for role, at in slot.items() if at in row.cells} for slot in self._slots)
        return [
            seat
            for seat in seats
            if any(seat.get(role, "-") not in _NOTHING for role in RESULTS) or seat.get(Role.PLAYER, "-") != "-"
        ]

    def _is_aside(self, row: Row) -> bool:
        """A comment, or a total that says so."""
        first = next(iter(row.cells.values()))
        if len(row.cells) == 1 and first.startswith("#"):
            return True
        if any(_is_total(row.cells.get(index, "")) for index in self._labels):
            return True
        if not self.row_is_a_table and (name := self.cell(row, Role.PLAYER)):
            return _is_total(name) and not self.cell(row, Role.PLAYER_ID)  # in an export, a player may be called Total
        return _is_total(first) and not (self.row_is_a_table and self.cell(row, Role.DATE))

    def _ends_in_sums(self, rows: list[Row]) -> bool:
        """Whether the last row has no label, and only adds up the columns above it."""
        if len(rows) < 3 or any(index in rows[-1].cells for index in (*self._labels, *self._at[Role.PLAYER])):
            return False
        sums: Counter[int] = Counter()
        for row in rows[:-1]:
            if self.row_is_a_table or self.cell(row, Role.PLAYER):
                sums.update({at: whole_number(text) or 0 for at, text in row.cells.items() if at in rows[-1].cells})
        return all(whole_number(text) == sums[at] for at, text in rows[-1].cells.items())

    def _find_fault(self) -> str:
        headings = ", ".join(column.heading[:30] for column in self.columns[:12])
        players = len(self._slots)
        if not self._at[Role.DATE]:
            return _("No date column was found among: %s. Head one “date”.") % headings
        if not players and not self._own:
            return _("No player column was found among: %s. Head one “player”, or give each player one.") % headings
        if players and self._own:
            return _("Names can be in a player column or in the headings, but not in both.")
        if players and not any(self._at[role] for role in RESULTS):
            return _("No column of results was found among: %s. Head one “chips”, “net” or “place”.") % headings
        for role in (*_TABLE_ROLES, *(_SEAT_ROLES if players else ())):
            allowed = {1} if role in _TABLE_ROLES else {1, players} if role == Role.STARTING_CHIPS else {players}
            if self._at[role] and len(self._at[role]) not in allowed:
                message = _("“%(role)s” is in %(found)d columns, but should be in %(wanted)d.")
                return message % {"role": role.label, "found": len(self._at[role]), "wanted": max(allowed)}
        return ""


@lru_cache(maxsize=4096)
def _is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text))


def _is_bare_total(seats: list[SeatCells], counts: list[int]) -> bool:
    """A count with no name is a mistake, unless it is the sum of a whole table above it."""
    nameless = len(seats) == 1 and Role.PLAYER not in seats[0]
    return nameless and len(counts) >= MIN_SEATS and whole_number(seats[0].get(Role.CHIPS, "")) == sum(counts)
