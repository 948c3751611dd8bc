"""Rows as CSV or XLSX in which text stays text: a player called =1+1 is not a formula."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain

Rows = Iterable[Sequence[str | int | Decimal | datetime.date | None]]

# Text that already starts with apostrophes gets one more, so that taking one off always undoes it.
_FORMULA = re.compile(r"'*[=+\-@]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def csv_text(rows: Rows) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return out.getvalue()


def unescape(cell: str) -> str:
    """A CSV cell without the apostrophe that kept it from being a formula."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def csv_file(rows: Rows) -> bytes:
    return csv_text(rows).encode("utf-8-sig")  # without the mark, Excel takes UTF-8 for the local code page


def xlsx_file(rows: Rows, hidden: tuple[str, ...] = ()) -> bytes:
    """Columns whose headings start with one of `hidden` are for an import, and not for people."""
    import openpyxl  # noqa: PLC0415 - slow to load, and most processes never see a workbook
    from openpyxl.cell import WriteOnlyCell  # noqa: PLC0415
    from openpyxl.utils import get_column_letter  # noqa: PLC0415

    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("Newmarket")
    sheet.freeze_panes = "A2"
    header = next(rows := iter(rows), ())
    for number, heading in enumerate(header, 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width, column.hidden = 18, str(heading).startswith(hidden)  # a date in a narrower column shows as ####

    def text_cell(text: str) -> object:
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub(" ", text))
        cell.data_type = "s"
        cell.quotePrefix = bool(_FORMULA.match(text))  # so that it stays text when someone edits the cell
        return cell

    for row in chain([header], rows):
        sheet.append([text_cell(cell) if isinstance(cell, str) else cell for cell in row])
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()
