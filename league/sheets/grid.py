"""The bytes of a CSV or XLSX file as rows of text, however it was saved, and within limits."""

import codecs
import csv
import datetime
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import charset_normalizer
import openpyxl
from django.utils.translation import gettext as _

from league.sheets.writing import unescape

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 150_000_000
MAX_ROWS = 250_000
_MAX_FILLED_CELLS = 3_000_000
_MAX_AREA = 40_000_000  # blank cells too: a small workbook can put one cell at the far end of every row
_MAX_LINE_LENGTH = 200_000
_LAST_EXCEL_ROW = 1_048_576
_MAX_CELL_LENGTH = 500  # longer than any name, so that cutting a cell can't make it acceptable

# What other code pages look like when read as Windows-1252: a symbol inside a word, or a whole word of accents.
_GARBLED = re.compile(r"[^\W\d][^\w\s\x00-\x7f‘’´–—·\xad][^\W\d]|[a-z][ŠŽŒŸ³¹]|[À-ÿ]{4}|\ufffd")
_CODE_PAGES = ["cp1250", "cp1251", "cp1253", "cp1254", "mac_roman", "cp850", "cp932", "gb18030"]


class Unreadable(ValueError):
    """The file as a whole can't be read."""


class Row(NamedTuple):
    number: int
    cells: dict[int, str]  # by column, without the blank ones


class Page(NamedTuple):
    name: str  # the worksheet's, if the file has several
    rows: list[Row]


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Unreadable(_("The file is larger than %d MB. Split it by season.") % (MAX_FILE_BYTES // 10**6))


def read_pages(data: bytes) -> list[Page]:
    """Every visible worksheet that has something on it. A CSV file is one page."""
    check_size(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(_("This is an old or password-protected Excel file. Save it as XLSX or CSV."))
    pages = _workbook_pages(data) if data.startswith(b"PK\x03\x04") else [Page("", _Budget().keep(_csv_rows(data)))]
    pages = [page for page in pages if page.rows]
    if not pages:
        raise Unreadable(_("The file is empty."))
    return pages if len(pages) > 1 else [Page("", pages[0].rows)]


class _Budget:
    """Counts what a file's pages hold between them, and stops reading at the first limit passed."""

    def __init__(self) -> None:
        self.rows = self.filled = self.area = 0

    def keep(self, lines: Iterable[Sequence[object]]) -> list[Row]:
        rows = []
        for number, line in enumerate(lines, 1):
            self.area += len(line)
            cells = {at: text for at, cell in enumerate(line) if cell is not None and (text := _text(cell))}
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


def _text(cell: object) -> str:
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    if isinstance(cell, float):
        return f"{cell:.6f}".rstrip("0").rstrip(".")  # a formula may leave 11.999999999
    return " ".join(str(cell)[:_MAX_CELL_LENGTH].split())


def _csv_rows(data: bytes) -> Iterator[list[str]]:
    text = decode(data).replace("\ufeff", "").rstrip("\x1a\x00")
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


def decode(data: bytes) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise Unreadable(_("This file is damaged, or is neither CSV nor XLSX.")) from None
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode()
    encoding = "cp1252"
    if _GARBLED.search(data[:100_000].decode(encoding, "replace")):
        guess = charset_normalizer.from_bytes(data[:100_000], cp_isolation=[encoding, *_CODE_PAGES]).best()
        encoding = guess.encoding if guess else encoding
    if encoding != "cp1252":
        return data.decode(encoding, "replace")
    return "".join(_western_line(line) for line in data.splitlines(keepends=True))


def _western_line(line: bytes) -> str:
    """A file that was added to on two computers may be UTF-8 in some rows only."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _workbook_pages(data: bytes) -> list[Page]:
    # openpyxl streams. Readers that lay a worksheet out whole run out of memory on two cells far apart.
    try:
        _check_unpacked(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we don't read
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            budget, pages = _Budget(), []
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state them wrongly
                    pages.append(Page(sheet.title, budget.keep(sheet.iter_rows(values_only=True))))
            return pages
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything from zip, XML or openpyxl
        raise Unreadable(_("This file is damaged, or is not an XLSX workbook. Save it as XLSX or CSV.")) from error


def _check_unpacked(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            message = _("The workbook unpacks to more than %d MB. Copy only the results to a new one.")
            raise Unreadable(message % (MAX_UNPACKED_BYTES // 10**6))
        # Counting rows that end in a filled cell takes a moment, where parsing them would take many seconds.
        sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        if sum(archive.read(name).count(b"</c></row>") for name in sheets) > MAX_ROWS:
            raise _too_many_rows()
