import io

import openpyxl

from league.models import Table
from tables.models import Match


def stored(field="net_chips"):
    """The tables that count, by date, sitting and number."""
    tables = Table.objects.filter(match__status=Match.Status.FINISHED).order_by("night__date", "sitting", "number")
    return {
        (str(table.night.date), table.sitting, table.number): {
            seat.label: getattr(seat, field) for seat in table.match.seats.all()
        }
        for table in tables
    }


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    if change:
        change(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
