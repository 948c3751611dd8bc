"""Downloading a season."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from league.models import Season
from league.pages.downloads import download
from league.pages.standings.site import season_site
from league.sheets.exporting import FORMATS, export_file
from tables.web.staff import organiser_page, staff_page


@organiser_page
@require_safe
def export(request: HttpRequest, season_id: int, what: str, extension: str) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    if extension not in FORMATS.get(what, ()):
        raise Http404
    return download(export_file(season, what, extension), f"{season.name} {what}", extension)


@staff_page
@require_safe
def site(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    return download(season_site(season), season.name, "html")
