"""Sending a file to be saved."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.sheets.writing import Rows, csv_file, xlsx_file

_CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html; charset=utf-8",
    "jsonl": "application/jsonl",
}


def download(content: bytes, name: str, extension: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True)}.{extension}")
    return HttpResponse(content, _CONTENT_TYPES[extension], headers={"Content-Disposition": disposition})


def download_rows(rows: Rows, name: str, extension: str) -> HttpResponse:
    if extension not in ("csv", "xlsx"):
        raise Http404
    return download(csv_file(rows) if extension == "csv" else xlsx_file(rows), name, extension)
