"""The book, for organisers: the cash in hand, who owes what, and a season's lines and prizes."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.models import BookLine, Season
from league.money.balances import balances
from league.money.book import TO_THE_CASH, cash_in_hand, write_line
from league.money.fees import season_fees
from league.money.prizes import fund_of
from league.money.treasury import club_currency, kept_currency
from league.pages.downloads import download_rows
from league.pages.money.buttons import press_in_the_book
from league.pages.money.forms import LineForm
from tables.web.forms import posted
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals

_PAGE = 30
_HEADINGS = ("id", "date", "kind", "amount", "cash", "player", "night", "note", "by", "reverses")


@organiser_page
def book_page(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    if not (currency := kept_currency()):
        return redirect("season-fees", season_id)
    if request.method == "POST":
        with showing_refusals(request):
            messages.success(request, press_in_the_book(request, season))
        return redirect(request.get_full_path())
    everyone, page = balances(), Paginator(_lines(season).reverse(), _PAGE).get_page(request.GET.get("page"))
    owing = [each for each in everyone if each.owes > 0]
    context = {
        "season": season,
        "other_seasons": Season.objects.exclude(pk=season_id),
        "currency": currency,
        "fees": season_fees(season_id),
        "cash": cash_in_hand(),
        "owing": owing,
        "owed": sum(each.owes for each in owing),
        "in_credit": [(player, -owes) for player, owes in everyone if owes < 0],
        "fund": fund_of(season),
        "page": page,
        "lines": [(line, line.amount * TO_THE_CASH.get(line.kind, 0)) for line in page],
    }
    return render_admin(request, "league/money/book.html", _("The book"), **context)


@organiser_page
def add_line(request: HttpRequest, season_id: int) -> HttpResponse:
    season, currency = get_object_or_404(Season, pk=season_id), club_currency()
    asked: dict[str, Any] = {name: request.GET[name] for name in ("kind", "player", "amount") if name in request.GET}
    form, back = LineForm(posted(request), currency, **asked), reverse("book", args=[season_id])
    form.fields["night"].queryset = season.nights.all()  # type: ignore[attr-defined]
    form.fields["note"].help_text = _("The report adds up the lines that have the same note, such as “Hall”.")
    if form.is_valid():
        with showing_refusals(form):
            line, _new = write_line(season=season, by=actor(request), **form.cleaned_data)
            messages.success(request, _("%(amount)s is written in the book.") % {"amount": currency.show(line.amount)})
            return redirect(back)
    shown = {"heading": season, "action": _("Write it in the book"), "back": back}
    return render_admin(request, "admin/form.html", _("The book"), form=form, **shown)


@organiser_page
@require_safe
def export(request: HttpRequest, season_id: int, extension: str) -> HttpResponse:
    season, currency = get_object_or_404(Season, pk=season_id), club_currency()
    rows = [
        (
            *(line.pk, timezone.localdate(line.at), line.kind, currency.plain(line.amount)),
            currency.plain(line.amount * TO_THE_CASH.get(line.kind, 0)),
            line.player.label if line.player else None,
            line.night.date if line.night else None,
            *(line.note, line.by, line.reverses_id),
        )
        for line in _lines(season)
    ]
    return download_rows([_HEADINGS, *rows], f"{season.name} book", extension)


def _lines(season: Season) -> QuerySet[BookLine]:
    return season.book_lines.select_related("player", "night", "reversal")
