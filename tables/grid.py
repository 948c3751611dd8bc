"""A paper score sheet, typed in or corrected all at once.

Only the rows that someone changed are sent, each with what it read when they began. So two people can work on one
sheet, a phone can add a round meanwhile, and sending the same changes twice is harmless.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.events import DealOff, Join, Leave, RoundReport, TimeCalled
from tables import between_rounds, score_sheet
from tables.history import require_reason
from tables.marks import Cells, RowReader, cells_of, filled
from tables.models import Match
from tables.narration import describe, heading
from tables.redraft import BETWEEN, Line, Redraft, rewrite
from tables.score_sheet import Stored

MOST_ROWS = 60
LAST_DEAL = 0  # the number of its row

_SPARE_ROWS = 12  # as on a printed sheet


class TypedRow(NamedTuple):
    cells: Cells
    was: Cells


class Typed(NamedTuple):
    first: int
    rows: Mapping[int, TypedRow]
    moves: Mapping[tuple[str, int], int | None]  # an arrival's or a departure's new round; None undoes it
    ends: bool | None  # whether time was called after the last round here; None leaves that as it is


@dataclass
class Row:
    stored: Cells
    stacks: tuple[int, ...] | None = None  # None below a slip
    missing: dict[str, str] = field(default_factory=dict)
    wrong: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    overtaken: bool = False  # someone else has changed it meanwhile


def row_numbers(match: Match, first: int) -> range:
    limit, played = match.rules.rounds, match.state.rounds_played
    last = limit if limit and limit <= MOST_ROWS else min(limit or played + _SPARE_ROWS, played + _SPARE_ROWS)
    return range(first, min(last + 1, first + MOST_ROWS))


def first_row(match: Match, wanted: int | None = None) -> int:
    """So that the round that is wanted is in view: by default, the next to be entered."""
    played = match.state.rounds_played
    wanted = min(wanted or played + 1, played + 1)
    return 1 if wanted <= MOST_ROWS - _SPARE_ROWS else wanted - 10


def save_grid(match_id: int, typed: Typed, by: str, reason: str) -> Stored:
    def draft(match: Match) -> Redraft:
        grid = Grid(match, typed, by)
        if slip := grid.first_slip():
            raise Refusal(slip)
        if grid.corrects:
            require_reason(reason)
        if grid.corrects or grid.moves_time:
            grid.redraft.tell(by, "corrected_sheet" if grid.corrects else "typed_sheet", reason)
        return grid.redraft

    return rewrite(match_id, draft)


class Grid:
    """What the sheet would be with these changes. Making one stores nothing."""

    def __init__(self, match: Match, typed: Typed, by: str) -> None:
        score_sheet.check_played(match)
        if match.state.counted:
            raise Conflict(_("This table was closed with final counts. Correct those instead."))
        self._match, self._typed, self._by, self._labels = match, typed, by, match.labels
        self.redraft = redraft = Redraft(match, min(typed.first - 1, match.state.rounds_played))
        played = (line for line in redraft.lines if line.kind in (RoundReport.kind, DealOff.kind))
        self._stored = {line.after if line.kind == RoundReport.kind else LAST_DEAL: line for line in played}
        numbers = sorted({*row_numbers(match, typed.first), *typed.rows} - {LAST_DEAL})
        self.rows = {number: self._row(number) for number in (*numbers, LAST_DEAL)}
        kept = (number for number in self._stored if number not in self.rows)
        self.last = max([typed.first - 1, *kept, *(number for number in numbers if self._cells(number))])
        self.problem = ""  # with a line that has no row
        self.corrects = any(self._changed(number) for number in self._stored)
        self.moves_time = False
        self._sound = True
        self._move_people()
        self._move_time()
        self._walk()

    def first_slip(self) -> str:
        for number, row in self.rows.items():
            for slip in (*row.wrong.values(), *row.missing.values()):
                return f"{heading(RoundReport.kind if number else DealOff.kind, number)}: {slip}"
        return self.problem

    def _row(self, number: int) -> Row:
        event = self._stored[number].event if number in self._stored else None
        row = Row(cells_of(event, self._match.rules) if isinstance(event, RoundReport | DealOff) else {})
        typed = self._typed.rows.get(number)
        if typed and row.stored not in (filled(typed.was), filled(typed.cells)):
            row.overtaken = True
            now = describe(event, self._labels) if event else _("It has been undone.")
            row.wrong["row"] = _("Someone else has changed this meanwhile. %(now)s") % {"now": now}
        return row

    def _cells(self, number: int) -> Cells:
        return filled(self._typed.rows[number].cells) if number in self._typed.rows else self.rows[number].stored

    def _changed(self, number: int) -> bool:
        return number in self.rows and self._cells(number) != self.rows[number].stored

    def _move_people(self) -> None:
        for (kind, seat), after in self._typed.moves.items():
            if (line := self.redraft.find(kind, seat)) and after != line.after:
                self.corrects |= bool(line.entry) or after is None
                self.moves_time = True
                if after is None:
                    between_rounds.take_out(self.redraft, kind, seat)
                else:
                    self.redraft.move(line, max(after, self._typed.first - 1))
        people = [line for line in (*self.redraft.lines, *self.redraft.waiting) if line.kind in (Join.kind, Leave.kind)]
        between_rounds.check_order(self._match, people)

    def _move_time(self) -> None:
        called, ends = self.redraft.find(TimeCalled.kind), self._typed.ends
        if called and (ends is False or not self.last):
            if called.after <= self.last or called.entry:
                self.redraft.remove(called)
                self.moves_time = True
        elif called and called.after != self.last and (ends or called.after < self.last):
            self.redraft.move(called, self.last)
            self.moves_time = True
        elif ends and not called and self.last and self.last != self._match.rules.rounds:
            self.redraft.waiting.append(Line.between(TimeCalled.kind, None, self.last, self._by))
            self.moves_time = True

    def _walk(self) -> None:
        redraft = self.redraft
        if removed := self._stored.get(self.last + 1):
            redraft.cut(removed)
        for line in redraft.lines:
            if line.kind == RoundReport.kind and line.after in self.rows:
                self._read(line.after)
            elif line.kind != DealOff.kind:
                self._carry(line)
        for number in range(self._match.state.rounds_played + 1, self.last + 1):
            if number in self.rows:
                self._read(number)
        redraft.catch_up()
        if self._cells(LAST_DEAL) and (redraft.state.deal_off_due or self._changed(LAST_DEAL)):
            self._read(LAST_DEAL)

    def _carry(self, line: Line) -> None:
        try:
            self.redraft.add(line)
        except Refusal as refusal:
            if self._sound:
                self.problem = f"{heading(line.kind, line.after)}: {refusal.explain(_)}"
            self._sound = False
        if line.kind not in (*BETWEEN, RoundReport.kind) and line.after in self.rows and line.after:
            note = _("The stacks were recounted here, so a correction above changes no result.")
            self.rows[line.after].notes.append(note)

    def _read(self, number: int) -> None:
        row, stored, redraft = self.rows[number], self._stored.get(number), self.redraft
        redraft.catch_up()
        if number and (redraft.state.play_over or redraft.state.rounds_played != number - 1):
            if self._sound:
                row.wrong["row"] = _("The match is over before this round. Clear it, or mend the rounds above.")
            self._sound = False
            return
        reader = RowReader(redraft.state, self._labels, self._cells(number), self._changed(number))
        event = reader.round() if number else reader.deal_off()
        row.missing, row.notes = reader.missing, reader.notes + row.notes
        if self._sound or reader.typed:
            row.wrong |= reader.wrong
        try:
            redraft.add(stored if stored and stored.event == event else Line(event, self._by))
        except Refusal as refusal:
            seat = refusal.values.get("seat")
            cell = f"left{seat}" if isinstance(seat, int) and self._match.rules.per_card and number else "row"
            if self._sound and not row.missing:
                row.wrong.setdefault(cell, refusal.explain(_))
            self._sound = False
        self._sound &= not (reader.missing or reader.wrong)
        row.stacks = redraft.state.chips if self._sound else None
