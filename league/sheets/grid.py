"""The bytes of a CSV or XLSX file as rows of text, however it was saved, and within limits."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self
from xml.etree.ElementTree import iterparse

import charset_normalizer
from django.utils.translation import gettext as _

from league.backups.writing import DATABASE, MANIFEST
from league.sheets.writing import unescape

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 150_000_000
MAX_ROWS = 250_000
_MAX_FILLED_CELLS = 3_000_000
_MAX_AREA = 40_000_000  # blank cells too: a small workbook can put one cell at the far end of every row
_MAX_LINE_LENGTH = 200_000
_LAST_EXCEL_ROW = 1_048_576
_MAX_CELL_LENGTH = 500  # longer than any name, so that cutting a cell can't make it acceptable

# Left to choose among all that it knows, the library takes most short Western sheets for something else.
# Of two that read equally well, the earlier here is taken.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_ERROR = re.compile(r"#(?:N/A|Н/Д|[^\W\d][\w/]*[!?]|#{2,})")


class Unreadable(ValueError):
    """The file as a whole can't be read."""


class IsBackup(Unreadable):
    """It belongs on the Backups page."""


class Broken(str):
    """A cell in which the spreadsheet has an error, or a formula that it never worked out."""

    address: str

    def __new__(cls, text: str, row: int, column: int) -> Self:
        cell = super().__new__(cls, text)
        cell.address = f"{letter(column)}{row}"
        return cell

    @property
    def advice(self) -> str:
        if self == "=":
            message = _(
                "Cell %(cell)s has a formula with no saved value. Open the file in a spreadsheet program and save it "
                "again, or type the value in."
            )
        else:
            message = _(
                "“%(error)s” in cell %(cell)s is a spreadsheet's error. Mend its formula, or type the value in."
            )
        return message % {"cell": self.address, "error": self}


class Row(NamedTuple):
    number: int
    cells: dict[int, str]  # by column, without the blank ones


class Page(NamedTuple):
    name: str  # the worksheet's, if the file has several
    rows: list[Row]
    hidden_rows: Sequence[int] = ()

    def without(self, columns: set[int]) -> "Page":
        rows = (
            Row(number, {at: text for at, text in cells.items() if at not in columns}) for number, cells in self.rows
        )
        return self._replace(rows=[row for row in rows if row.cells])


class Grid(NamedTuple):
    pages: list[Page]
    hidden_pages: Sequence[str] = ()
    encoding: str = ""  # of a CSV file


def letter(column: int) -> str:
    """A for 0, AA for 26."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(_("The file is larger than %d MB. Split it by season.") % (MAX_FILE_BYTES // 10**6))


def read_grid(data: bytes, encoding: str = "") -> Grid:
    """Every visible worksheet that has something on it. A CSV file is one page."""
    zipped = data.startswith(b"PK\x03\x04")
    is_backup = zipped and MANIFEST.encode() in data[:100] and DATABASE.encode() in data[:1000]
    if is_backup or data.startswith(b"SQLite format 3\0"):  # also if it is too large, or cut off
        raise IsBackup(_("This is a backup of a whole club, not a sheet of results. Restore it on the Backups page."))
    check_size(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(_("This is an old or password-protected Excel file. Save it as XLSX or CSV."))
    if zipped:
        grid = _workbook(data)
    else:
        text, encoding = decode(data, encoding)
        grid = Grid([Page("", _Budget().keep(_csv_rows(text)))], encoding=encoding)
    pages = [page for page in grid.pages if page.rows]
    if not pages:
        raise Unreadable(_("The file is empty."))
    return grid._replace(pages=pages if len(pages) > 1 else [pages[0]._replace(name="")])


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except LookupError:
            raise Unreadable(_("There is no encoding called “%s”.") % encoding) from None
        except ValueError:
            raise Unreadable(_("This file is not in the encoding %s. Choose another.") % encoding) from None
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)
    if not (likely := sorted(matches, key=lambda match: _ENCODINGS.index(match.encoding))):
        raise Unreadable(_("This file is neither CSV nor XLSX, or its encoding has to be chosen."))
    # The library goes by how much the text is like prose, which a sheet isn't. Valid UTF-8 is never an accident.
    best = likely[0] if likely[0].encoding == "utf_8" and min(likely).encoding.startswith("cp") else min(likely)
    return str(best), best.encoding


class _Budget:
    """Counts what a file's pages hold between them, and stops reading at the first limit passed."""

    def __init__(self) -> None:
        self.rows = self.filled = self.area = 0

    def keep(self, lines: Iterable[Sequence[object]]) -> list[Row]:
        rows = []
        for number, line in enumerate(lines, 1):
            self.area += len(line)
            cells = {at: text for at, cell in enumerate(line) if cell is not None and (text := _text(cell))}
            for at, text in cells.items():
                if text[0] == "#" and _ERROR.fullmatch(text):
                    cells[at] = Broken(text, number, at)
            if cells:
                rows.append(Row(number, cells))
                self.rows += 1
                self.filled += len(cells)
            if self.rows > MAX_ROWS or number > _LAST_EXCEL_ROW:
                raise _too_many_rows()
            if self.filled > _MAX_FILLED_CELLS or self.area > _MAX_AREA:
                raise Unreadable(_("The sheet has too many cells. Copy only the results to a new one."))
        return rows


def _too_many_rows() -> Unreadable:
    return Unreadable(_("The sheet has more than %s rows. Split it by season.") % f"{MAX_ROWS:,}")


@lru_cache(maxsize=4096, typed=True)
def _text(cell: object) -> str:
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(cell, float):
        return f"{cell:.6f}".rstrip("0").rstrip(".")  # a formula may leave 11.999999999
    return " ".join(str(cell)[:_MAX_CELL_LENGTH].split())


def _csv_rows(text: str) -> Iterator[list[str]]:
    text = text.replace("\ufeff", "").rstrip("\x1a\x00")
    if text.count("\x00") > 8:
        raise Unreadable(_("This file is neither CSV nor XLSX."))
    separator = max(",;\t|", key=lambda candidate: _regularity(text[:20_000], candidate))
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline=None)
    if max(map(len, lines), default=0) > _MAX_LINE_LENGTH:
        raise Unreadable(_("This file has a line far too long to be a row of results."))
    lines.seek(0)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for line in reader:
            number += 1
            yield [unescape(cell) if cell.startswith("'") else cell for cell in line]
    except csv.Error:
        # Reading on would swallow the rows after an unclosed quote without a word.
        message = _("Row %d can't be read as CSV. Look for a stray quotation mark or a very long cell.")
        raise Unreadable(message % (number + 1)) from None


def _regularity(sample: str, separator: str) -> int:
    widths = Counter(len(line) for line in csv.reader(sample.splitlines(), delimiter=separator))
    return max(((width - 1) * lines for width, lines in widths.items()), default=0)


def _workbook(data: bytes) -> Grid:
    # openpyxl streams. Readers that lay a worksheet out whole run out of memory on two cells far apart.
    import openpyxl  # noqa: PLC0415 - slow to load, and most processes never see a workbook

    try:
        _check_unpacked(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we don't read
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            budget, sheets = _Budget(), workbook.worksheets
            return Grid(
                [_worksheet(sheet, budget) for sheet in sheets if sheet.sheet_state == "visible"],
                [sheet.title for sheet in sheets if sheet.sheet_state != "visible"],
            )
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything from zip, XML or openpyxl
        raise Unreadable(_("This file is damaged, or is not an XLSX workbook. Save it as XLSX or CSV.")) from error


def _worksheet(sheet: Any, budget: _Budget) -> Page:
    from openpyxl.utils import coordinate_to_tuple  # noqa: PLC0415

    sheet.reset_dimensions()  # some programs state them wrongly
    rows = dict(budget.keep(sheet.iter_rows(values_only=True)))
    # While streaming, openpyxl shows neither that a row is hidden, nor that a blank is a formula without its value.
    hidden = []
    with sheet._get_source() as source:
        for _event, element in iterparse(source):
            if not element.tag.endswith("}row"):
                continue
            if element.get("hidden") in ("1", "true") and (number := int(element.get("r", 0))) in rows:
                hidden.append(number)
            for cell in element.iterfind("{*}c/{*}f/.."):
                if not cell.findtext("{*}v") and cell.get("t") != "str" and (address := cell.get("r")):
                    number, column = coordinate_to_tuple(address)
                    rows.setdefault(number, {})[column - 1] = Broken("=", number, column - 1)
            element.clear()
    return Page(sheet.title, [Row(number, dict(sorted(rows[number].items()))) for number in sorted(rows)], hidden)


def _check_unpacked(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            message = _("The workbook unpacks to more than %d MB. Copy only the results to a new one.")
            raise Unreadable(message % (MAX_UNPACKED_BYTES // 10**6))
        # Counting rows that end in a filled cell takes a moment, where parsing them would take many seconds.
        sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        if sum(archive.read(name).count(b"</c></row>") for name in sheets) > MAX_ROWS:
            raise _too_many_rows()
