"""Downloading a season."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from league.models import Season
from league.sheets.exporting import FORMATS, export_file
from tables.web.staff import organiser_page

_CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/jsonl",
}


@organiser_page
@require_safe
def export(request: HttpRequest, season_id: int, what: str, extension: str) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    if extension not in FORMATS.get(what, ()):
        raise Http404
    name = f"{slugify(f'{season.name} {what}', allow_unicode=True)}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(export_file(season, what, extension), _CONTENT_TYPES[extension], headers=headers)
