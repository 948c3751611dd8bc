"""Finding a page's headers, and seeing what each column below one holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.sheets import headings
from league.sheets.cells import NOTHING, place_number, whole_number
from league.sheets.dates import is_serial, looks_like_date
from league.sheets.grid import Broken, Row, Unreadable, letter
from league.sheets.headings import KEYWORD, Hint, Role, is_summary, is_total_word

MAX_COLUMNS = 2_000
_HEADER_WITHIN = 50  # rows
_DIGIT = re.compile(r"\d")
_ENOUGH_VALUES = 300
_ENOUGH_FOR_KIND = 40


class Kind(Enum):
    EMPTY = auto()
    DATES = auto()
    NUMBERS = auto()
    TEXT = auto()


@dataclass(eq=False)
class Column:
    index: int
    text: str  # in the header
    heading: str  # the same, but unique in its header, so that an answer can refer to it
    values: list[str]  # the first few hundred, from rows that aren't totals
    role: Role = Role.IGNORED
    reason: str = ""  # why it is not used

    @property
    def example(self) -> str:
        return self.values[0] if self.values else ""

    @property
    def hint(self) -> Hint:
        return headings.hint(self.text)

    @cached_property
    def kind(self) -> Kind:
        """By most of its cells, so that a slip in one is reported as a slip."""
        kinds = Counter(self._kind_of(text) for text in self.values[:_ENOUGH_FOR_KIND] if not isinstance(text, Broken))
        return max((Kind.DATES, Kind.NUMBERS, Kind.TEXT), key=kinds.__getitem__) if kinds else Kind.EMPTY

    def _kind_of(self, text: str) -> Kind:
        if (is_serial(text) and self.hint.role == Role.DATE) or looks_like_date(text):
            return Kind.DATES
        return Kind.TEXT if place_number(text) is None else Kind.NUMBERS


class Block(NamedTuple):
    """A header and the rows below it."""

    columns: list[Column]
    rows: list[Row]


def find_blocks(rows: list[Row]) -> tuple[list[Row], list[Block]]:
    """The rows above the first header, and the blocks. A header that comes again with other names starts a new one."""
    at = _header_position(rows)
    if at is None:
        return [], [_block({}, rows)]
    return rows[:at], [_block(header, body) for header, body in _split(rows[at].cells, rows[at + 1 :])]


def has_digits(row: Row) -> bool:
    """A row without any is a remark, or gives units."""
    return any(isinstance(text, Broken) or _DIGIT.search(text) for text in row.cells.values())


def _header_position(rows: list[Row]) -> int | None:
    """Of the rows of words that come before the results start, the one with most headings that we know."""
    best, best_score, numeric = None, (0, 0), 0
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        texts = list(row.cells.values())[:MAX_COLUMNS]
        if _could_be_header(texts) or (min(row.cells) > 0 and looks_like_date(texts[0]) and len(texts) == 1):
            known = {role for role, rank in map(headings.hint, texts) if rank < KEYWORD}
            if (score := (len(known) * (len(texts) > 2), len(texts))) > best_score:
                best, best_score, numeric = at, score, 0
        elif len(texts) >= 3:
            numeric += 1
            if numeric >= 3 or (best_score[0] and best_score[1] >= 3):
                break
    return best


def _could_be_header(texts: list[str]) -> bool:
    numbers = sum(text in NOTHING - {"X"} or (whole_number(text) is not None and not is_serial(text)) for text in texts)
    one_date_first = len(texts) > 2 and looks_like_date(texts[0]) and not any(map(looks_like_date, texts[1:]))
    return len(texts) >= 2 and numbers * 5 < len(texts) and not one_date_first


def _split(header: dict[int, str], rows: list[Row]) -> Iterator[tuple[dict[int, str], list[Row]]]:
    index, corner = next(iter(header.items()))
    body: list[Row] = []
    for row in rows:
        if row.cells.get(index) != corner or not _could_be_header(list(row.cells.values())):
            body.append(row)
        elif row.cells != header:
            yield header, body
            header, body = row.cells, []
    yield header, body


def _block(header: dict[int, str], rows: list[Row]) -> Block:
    values: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        if all(len(values[index]) >= _ENOUGH_VALUES for index in row.cells):
            continue
        says_something, first = has_digits(row), min(row.cells)
        for index, text in row.cells.items():
            kept = values[index]
            if len(kept) < _ENOUGH_VALUES and says_something and text not in NOTHING:
                kept += [text] * (not is_summary(text) or (index != first and is_total_word(text)))
    indexes = sorted({*header, *values})
    if indexes and indexes[-1] >= MAX_COLUMNS:
        raise Unreadable(_("The sheet has more than %s columns.") % f"{MAX_COLUMNS:,}")
    columns: dict[str, Column] = {}
    for index in indexes:
        text = header.get(index, "")
        heading = text if text and text not in columns else f"{text} ({letter(index)})".strip()
        columns[heading] = Column(index, text, heading, values[index])
    return Block(list(columns.values()), rows)
