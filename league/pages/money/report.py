"""The treasurer's report, on paper and as a spreadsheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.models import Season
from league.money.report import report_of
from league.money.treasury import club_currency
from league.pages.club_language import in_club_language
from league.pages.downloads import download_rows
from league.seasons.current import club_today
from tables.web.staff import organiser_page


@organiser_page
@require_safe
@in_club_language
def report_page(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    context = {"season": season, "report": report_of(season), "currency": club_currency(), "today": club_today()}
    return render(request, "league/money/report.html", context | {"back": reverse("book", args=[season_id])})


@organiser_page
@require_safe
@in_club_language
def export(request: HttpRequest, season_id: int, extension: str) -> HttpResponse:
    season, currency = get_object_or_404(Season, pk=season_id), club_currency()
    report = report_of(season)
    rows = [
        (_("Brought forward"), "", report.brought_forward),
        *((title, *item) for title, items, _total in report.cash_sections for item in items),
        (_("Carried forward"), "", report.carried_forward),
        *((title, *item) for title, items in report.other_sections for item in items),
    ]
    plain = [(section, item, currency.plain(amount), currency.code) for section, item, amount in rows]
    return download_rows([("section", "item", "amount", "currency"), *plain], f"{season.name} report", extension)
