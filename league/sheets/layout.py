"""Given each column's role: which rows hold results, and which of their cells make up each seat."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.rules import MIN_SEATS
from league.sheets.cells import NOTHING, is_nil, whole_number
from league.sheets.columns import Column, has_digits
from league.sheets.grid import Row, letter
from league.sheets.headings import ADDED, KEYWORD, LABELS, NIGHTLY, OWN, RESULTS, STAKES, Role, hint, is_summary, tokens

SeatCells = dict[Role, str]

_SEAT_ROLES = (Role.PLAYER, Role.FAMILY_NAME, *RESULTS, Role.PLAYER_ID, Role.BOT, Role.MISCOUNT, *STAKES, *ADDED)
_DITTO = {'"', "''", "〃", "”", "ditto"}
_PLACED = re.compile(r"\d(?:st|nd|rd|th)(?: place)?", re.IGNORECASE)
_NAME_AND_WORD = [
    re.compile(r"(?P<name>.+?)(?:['’]s)?[ _:(-]+(?P<word>[^\W\d_]+)\)?"),
    re.compile(r"(?P<word>[^\W\d_]+)[ _:-]+(?P<name>.+)"),
]
_DATE_AND_LABEL = re.compile(r"(.*\d.*?)[ ,(-]+([^\W\d]+ ?\d\d?)\)?")


class Entry(NamedTuple):
    """The seats that one row gives to one table."""

    row: int
    date: str
    sitting: str
    table: str
    seats: list[SeatCells]
    column: str = ""  # its letter, if the table is a column
    time: str = ""  # if it is in a column of its own


class Layout:
    """Long (a row for each seat), wide (a column for each player), seats side by side, or dates across."""

    def __init__(
        self, columns: list[Column], roles: Mapping[Column, Role], people: Mapping[str, bool] | None = None
    ) -> None:
        """`people` says of a name in the rows whether it is a player's, where that was in doubt."""
        self._headings = ", ".join(column.heading[:30] for column in columns[:12])
        self._people = people or {}
        self._of: dict[Role, list[Column]] = defaultdict(list)
        for column in columns:
            role = roles.get(column, Role.IGNORED)
            self._of[Role.PLAYER if role == Role.GIVEN_NAME else role].append(column)
        if not self._of[Role.PLAYER]:
            self._of[Role.PLAYER], self._of[Role.FAMILY_NAME] = self._of[Role.FAMILY_NAME], []
        self._own = _player_columns([column for column in columns if roles.get(column) in OWN], roles)
        self._nights = {
            column.index: (*night_heading(column), NIGHTLY[role])
            for column in columns
            if (role := roles.get(column, Role.IGNORED)) in NIGHTLY
        }
        self._slots = self._pair_up()
        self._places = self._places_from_headings()
        self._labels = [self._of[role][0].index if self._of[role] else -1 for role in LABELS]
        self.row_is_a_table = len(self._slots) != 1
        self.is_dated = bool(self._of[Role.DATE] or self._nights)
        self.fault = self._find_fault()
        self.set_aside: dict[str, list[int]] = defaultdict(list)  # rows by the reason, once `entries` has run

    def has(self, role: Role) -> bool:
        return bool(self._of[role])

    def entries(self, rows: list[Row]) -> Iterator[Entry]:
        """A date, sitting or table may be written only on its group's first row."""
        carried, time = ["", "", ""], ""
        counts: list[int] = []  # of the table so far
        for row in self._without_asides(rows):
            seats = self._seats(row)
            if _is_bare_total(seats, counts):
                self.set_aside["total"].append(row.number)
                continue
            written = ["" if (text := row.cells.get(index, "")) in _DITTO else text for index in self._labels]
            before = carried
            if written[0] and written[0] != carried[0]:
                carried = [written[0], "", carried[2]]
            carried = [new or old for new, old in zip(written, carried, strict=True)]
            if carried != before:
                counts = []
            date, sitting, table = carried
            time = next((row.cells.get(column.index, "") for column in self._of[Role.TIME]), "") or time * (
                not written[0]
            )
            entries = (
                self._across(row, carried, seats)
                if self._nights
                else [Entry(row.number, date, sitting, table, seats, time=time)]
            )
            if entries and entries[0].seats:
                counts.append(whole_number(entries[0].seats[0].get(Role.CHIPS, "")) or 0)
                yield from entries
            else:
                self.set_aside["empty"].append(row.number)

    def _seats(self, row: Row) -> list[SeatCells]:
        if self._own:
            shared = {role: row.cells.get(self._of[role][0].index, "") for role in STAKES if self._of[role]}
            return [
                {Role.PLAYER: own[0], own[1]: text} | shared
                for index, text in row.cells.items()
                if (own := self._own.get(index)) and text not in NOTHING
            ]
        seats = [{role: row.cells[at] for role, at in slot.items() if at in row.cells} for slot in self._slots]
        for role in ADDED:
            if len(self._of[role]) > len(seats):
                seats[0][role] = _sum([row.cells.get(column.index, "-") for column in self._of[role]])
        for seat, place in zip(seats, self._places, strict=False):
            if seat.get(Role.PLAYER, "-") != "-":
                seat[Role.PLACE] = place
        return [
            seat
            for seat in seats
            if any(seat.get(role, "-") not in NOTHING for role in RESULTS)
            or seat.get(Role.PLAYER, seat.get(Role.FAMILY_NAME, "-")) != "-"
        ]

    def _across(self, row: Row, labels: list[str], seats: list[SeatCells]) -> list[Entry]:
        entries = []
        for index, text in row.cells.items():
            if index in self._nights and text not in NOTHING:
                date, sitting, table, role = self._nights[index]
                seat = (seats[0] if seats else {}) | {role: text}
                entries.append(Entry(row.number, date, sitting or labels[1], table or labels[2], [seat], letter(index)))
        return entries

    def _without_asides(self, rows: list[Row]) -> list[Row]:
        kept = []
        for row in rows:
            if reason := self._why_aside(row, first=row is rows[0]):
                self.set_aside[reason].append(row.number)
            else:
                kept.append(row)
        if self._ends_in_sums(kept):
            self.set_aside["total"].append(kept.pop().number)
        return kept

    def _why_aside(self, row: Row, first: bool) -> str:
        texts = row.cells.values()
        opening = next(iter(texts))
        if len(texts) == 1 and opening.startswith(("#", "```")):
            return "remark"
        if (
            first
            and len(texts) > 1
            and not has_digits(row)
            and not row.cells.keys().isdisjoint([self._labels[0], *self._nights])
        ):
            return "remark"  # such as units, below the header
        if any(is_summary(row.cells.get(index, "")) for index in self._labels):
            return "total"
        slot = {} if self.row_is_a_table else self._slots[0]
        if name := row.cells.get(slot.get(Role.PLAYER, -1)):
            if slot.get(Role.PLAYER_ID) in row.cells or slot.get(Role.FAMILY_NAME) in row.cells:
                return ""
            if not self._people.get(name, not is_summary(name)):
                return "total" if is_summary(name) else "no player"
            return ""
        return "total" if is_summary(opening) and not (self.row_is_a_table and self._labels[0] in row.cells) else ""

    def _ends_in_sums(self, rows: list[Row]) -> bool:
        """Whether the last row has no label, and only adds up the columns above it."""
        names = [column.index for column in self._of[Role.PLAYER]]
        if len(rows) < 3 or any(index in rows[-1].cells for index in (*self._labels, *names)):
            return False
        sums: Counter[int] = Counter()
        for row in rows[:-1]:
            if self.row_is_a_table or names[0] in row.cells:
                sums.update({at: whole_number(text) or 0 for at, text in row.cells.items() if at in rows[-1].cells})
        return all(text == "=" or whole_number(text) == sums[at] for at, text in rows[-1].cells.items())

    def _pair_up(self) -> list[dict[Role, int]]:
        """Each seat's columns: those with its label ("North", "North chips"), or else those in its position."""
        players = self._of[Role.PLAYER]
        labels = seat_labels(players)
        slots: list[dict[Role, int]] = [{} for _player in players]
        for role in _SEAT_ROLES:
            if columns := self._of[role]:
                own = dict(zip(seat_labels(columns), columns, strict=True))
                for wanted in (labels, [frozenset(word[0] for word in label) for label in labels]):  # or initials
                    if len(own) == len(players) and own.keys() == set(wanted):
                        columns = [own[label] for label in wanted]
                for seat, slot in enumerate(slots):
                    slot[role] = columns[seat % len(columns)].index
        if all(len(label) == 1 and min(label).isdigit() for label in labels):
            return [slot for _label, slot in sorted(zip(labels, slots, strict=True), key=lambda pair: min(pair[0]))]
        return slots

    def _places_from_headings(self) -> list[str]:
        """Names under "1st", "2nd" and "3rd" need no other result."""
        players = self._of[Role.PLAYER]
        if any(map(self.has, RESULTS)) or not all(is_a_place(column) for column in players):
            return []
        texts = {column.index: column.text for column in players}
        return [texts[slot[Role.PLAYER]] for slot in self._slots]

    def _find_fault(self) -> str:
        players = len(self._slots)
        if not players and not self._own:
            return _("No player column was found: no column has names. The headings are: %s.") % self._headings
        if players and self._own:
            return _("Names can be in a player column or in the headings, but not in both.")
        if self._nights and (players > 1 or self._own or any(map(self.has, (Role.DATE, *RESULTS)))):
            return _("With dates across the top, a sheet has one column of names and no other of dates or results.")
        if players and not (self._nights or self._places or any(map(self.has, RESULTS))):
            return _("No column of results was found among: %s.") % self._headings
        if (self._own or self._nights) and any(map(self.has, ADDED)):
            return _("A column can be added to the stake or the final count only where it is beside the player's name.")
        for role in (*LABELS, *(_SEAT_ROLES if players else STAKES)):
            allowed = {1} if role in LABELS else {1, players or 1} if role in STAKES else {players}
            if self._of[role] and len(self._of[role]) not in allowed and not (role in ADDED and players == 1):
                message = _("Columns that hold “%(role)s”: %(found)d, but there should be %(wanted)d.")
                return message % {"role": role.label, "found": len(self._of[role]), "wanted": max(allowed)}
        return ""


def seat_labels(columns: list[Column]) -> list[frozenset[str]]:
    """What tells these headings apart: north and east, from "North chips" and "East chips"."""
    words = [frozenset(tokens(column.text)) for column in columns]
    common = frozenset.intersection(*words) if words else frozenset()
    return [each - common for each in words]


def is_a_place(column: Column) -> bool:
    return bool(_PLACED.fullmatch(column.text))


def night_heading(column: Column) -> tuple[str, str, str]:
    """The date, sitting and table in a heading such as "6 March 2026, table 2"."""
    found = _DATE_AND_LABEL.fullmatch(column.text)
    role = hint(found[2]).role if found else None
    if found and role in (Role.SITTING, Role.TABLE):
        number = tokens(found[2])[-1]
        return (found[1], number, "") if role == Role.SITTING else (found[1], "", number)
    return column.text, "", ""


def name_and_result(heading: str) -> tuple[str, Role] | None:
    """Ann and chips, from "Ann chips", "Ann's chips" or "Chips: Ann"."""
    for pattern in _NAME_AND_WORD:
        if (
            (found := pattern.fullmatch(heading))
            and (word := hint(found["word"])).role in RESULTS
            and word.rank < KEYWORD
        ):
            return found["name"], word.role
    return None


def _player_columns(columns: list[Column], roles: Mapping[Column, Role]) -> dict[int, tuple[str, Role]]:
    """Each column's player and result. Two with one heading are two people."""
    found, taken = {}, set()
    parts = [name_and_result(column.text) for column in columns]
    for column, part in zip(columns, parts, strict=True):
        name = part[0] if part and all(parts) else column.text
        found[column.index] = column.heading if column.text in taken else name, OWN[roles[column]]
        taken.add(column.text)
    return found


def _sum(texts: list[str]) -> str:
    """Several cells as one. A cell that is no number stands for them all, so that it is reported."""
    slips = [text for text in texts if not is_nil(text) and whole_number(text) is None]
    return slips[0] if slips else str(sum(whole_number(text) or 0 for text in texts))


def _is_bare_total(seats: list[SeatCells], counts: list[int]) -> bool:
    """A count with no name is a mistake, unless it is the sum of a whole table above it."""
    nameless = len(seats) == 1 and Role.PLAYER not in seats[0] and Role.FAMILY_NAME not in seats[0]
    return nameless and len(counts) >= MIN_SEATS and whole_number(seats[0].get(Role.CHIPS, "")) == sum(counts)
