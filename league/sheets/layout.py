"""The shape of a page: which rows hold results, and which cells of a row make up each seat."""

import re
from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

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
        running_sum = 0
        for row in rows:
            seats = self._seats(row)
            if self._is_aside(row, seats, running_sum):
                continue
            written = ["" if (text := self.cell(row, role)) in _DITTO else text for role in _TABLE_ROLES]
            before = carried
            if written[0] and written[0] != carried[0]:
                carried = [written[0], "", carried[2]]
            carried = [new or old for new, old in zip(written, carried, strict=True)]
            if carried != before:
                running_sum = 0
            if seats:
                running_sum += whole_number(seats[0].get(Role.CHIPS, "")) or 0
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

    def _is_aside(self, row: Row, seats: list[SeatCells], running_sum: int) -> bool:
        """Totals and comments."""
        first = next(iter(row.cells.values()))
        if len(row.cells) == 1 and first.startswith("#"):
            return True
        if any(_TOTAL.fullmatch(row.cells.get(index, "")) for index in self._labels):
            return True
        if self.row_is_a_table or not seats:
            return bool(_TOTAL.fullmatch(first)) and not self.cell(row, Role.DATE)
        seat = seats[0]
        if Role.PLAYER in seat:
            # An export gives everyone an ID, even a player called Total.
            return Role.PLAYER_ID not in seat and bool(_TOTAL.fullmatch(seat[Role.PLAYER]))
        unlabelled = not any(index in row.cells for index in self._labels)
        return bool(_TOTAL.fullmatch(first)) or (unlabelled and whole_number(seat.get(Role.CHIPS, "")) == running_sum)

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
