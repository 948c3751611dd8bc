"""How a results sheet holds a tournament's tables.

They have their usual rows, for people to read. For an import, each table's first row also has its match record, without
names, compressed and cut to fit the columns `record_1`, `record_2`… Those rows are taken out before the sheet's shape
is looked for.
"""

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from django.utils.translation import gettext as _

from engine import fields
from engine.errors import Refusal
from engine.events import FinalCounts
from engine.records import Record
from engine.state import MatchState
from league.sheets.grid import Grid, Page, Unreadable
from league.sheets.records import found_table
from league.sheets.results import Found, Problem, Source, seated_twice

_STAGE, _RECORD = "stage", "record_{}"
_NEEDED = ("date", "sitting", "table", "player", "chips", "place", "player_id", _STAGE, _RECORD.format(1))
_CELL = 450  # characters; an import reads no further into a cell than 500
_MARK = "record:"
_LONGEST = 2_000_000  # bytes of a record, unpacked

Rows = list[tuple[Source, dict[str, str]]]  # with their cells by heading


def headings(most_cells: int) -> list[str]:
    return [_STAGE, *(_RECORD.format(number) for number in range(1, most_cells + 1))]


def condensed(record: Record, state: MatchState) -> Record:
    """Only a freeze-out's order needs the rounds."""
    left = state.handed_out + state.miscount - sum(state.chips)
    counts = FinalCounts(state.chips, left, state.places, miscount=bool(state.miscount))
    return record if record.opening else replace(record, events=(counts,))


def packed(record: dict[str, Any]) -> list[str]:
    """These cells hold nothing that a spreadsheet would trim, quote, split or take for a number."""
    bare = {key: value for key, value in record.items() if key not in ("players", "substitutes")}
    bare["rounds"] = [{key: each[key] for key in each if key not in ("chips", "pots")} for each in record["rounds"]]
    text = base64.b64encode(zlib.compress(json.dumps(bare).encode())).decode()
    return [_MARK + text[at : at + _CELL] for at in range(0, len(text), _CELL)]


def split_off(grid: Grid) -> tuple[Grid, Rows]:
    """The sheet without its tournaments' rows and columns, and those rows."""
    pages, taken = [], []
    for page in grid.pages:
        if not any(text.startswith(_MARK) for row in page.rows for text in row.cells.values()):
            pages.append(page)
            continue
        at, header = _header(page)
        ours = {column for column, heading in header.items() if heading == _STAGE or heading.startswith("record_")}
        rest = page.rows[: at + 1]
        for row in page.rows[at + 1 :]:
            cells = {header[column]: text for column, text in row.cells.items() if column in header}
            if cells.keys() >= {_STAGE, "player", "player_id"}:
                taken.append((Source(page.name, row.number), cells))
            else:
                rest.append(row)
        pages.append(page._replace(rows=rest if len(rest) > at + 1 else []).without(ours))
    return grid._replace(pages=pages), taken


def _header(page: Page) -> tuple[int, dict[int, str]]:
    for at, row in enumerate(page.rows):
        header = {column: "_".join(text.casefold().replace("_", " ").split()) for column, text in row.cells.items()}
        if set(_NEEDED) <= set(header.values()):
            return at, header
    message = _("This sheet holds a tournament, so it needs the headings that it was exported with: %(headings)s.")
    raise Unreadable(message % {"headings": ", ".join(_NEEDED)})


def _unpacked(cells: Iterable[str]) -> object:
    try:
        packed = base64.b64decode("".join(cell.removeprefix(_MARK) for cell in cells))
        return fields.parse_json(zlib.decompressobj().decompress(packed, _LONGEST))
    except (ValueError, zlib.error, Refusal):
        raise Refusal(_("Its cells are missing, or have been changed.")) from None


def add_tables(found: Found, rows: Rows) -> None:
    tables: dict[tuple[str | None, ...], Rows] = defaultdict(list)
    for source, cells in rows:
        where = (source.page, *(cells.get(heading) for heading in ("date", "sitting", "table")))
        if not found.answers.leaves_out(source.page, source.row):
            tables[where].append((source, cells))
    for own in tables.values():
        try:
            found.problems += _add(found, own)
        except Refusal as refusal:
            why = _("this tournament table's record can't be read. %(why)s") % {"why": refusal.explain(_)}
            found.problems.append(Problem(own[0][0], why))


def _add(found: Found, rows: Rows) -> Iterator[Problem]:
    first = next((cells for _source, cells in rows if _RECORD.format(1) in cells), {})
    parts = takewhile(bool, (first.get(_RECORD.format(number), "") for number in range(1, len(first) + 1)))
    record = fields.mapping(_unpacked(parts), "record")
    ids = [fields.text(each, "player_ids") for each in fields.listed(record.get("player_ids"), "player_ids")]
    row_of = {cells.get("player_id"): (source, cells) for source, cells in rows}
    if len(rows) != len(ids) or row_of.keys() != set(ids):
        raise Refusal(_("Its rows have other players than its record."))
    record["players"] = [row_of[each][1].get("player", "") for each in ids]
    if not (table := found_table(rows[0][0], json.dumps(record), found.answers)):
        return
    found.tables.append(table)
    for seat in table.seats:
        seat.source, cells = row_of[seat.player_id]
        if (cells.get("chips"), cells.get("place")) != (str(seat.chips), str(seat.place)):
            message = _("a tournament's results can't be changed in the sheet. Put back those of %(name)s.")
            yield table.problem(message, {"name": seat.name}, seat.source)
    yield from seated_twice(table)
