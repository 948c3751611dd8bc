"""Setting a season's fees, which is also how a club begins to keep money, and one night's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from league.models import BookLine, Club, Night, Season, SeasonFees
from league.money import fees
from league.money.currency import Currency
from league.money.treasury import club_currency, kept_currency, stop_keeping_money
from league.pages.money.forms import FeesForm
from tables.web.forms import posted
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals

_LIKELY_CURRENCY = {"hy": "AMD", "ru": "RUB"}  # by the club's language


@organiser_page
def season_page(request: HttpRequest, season_id: int) -> HttpResponse:
    season, kept, has_lines = get_object_or_404(Season, pk=season_id), kept_currency(), BookLine.objects.exists()
    if "stop" in request.POST:
        with showing_refusals(request):
            stop_keeping_money(actor(request))
            messages.success(request, _("The club keeps no money here."))
        return redirect("settings")
    likely = Currency(_LIKELY_CURRENCY.get(Club.current().language, "GBP") if not kept else kept.code or "GBP")
    last_set = SeasonFees.objects.filter(season=season).first() or SeasonFees.objects.order_by("season").last()
    form = FeesForm(posted(request), fees.Fees.of(last_set), likely)
    form.fields["currency"].disabled = bool(kept and kept.code and has_lines)
    if form.is_valid():
        with showing_refusals(form):
            fees.set_up_fees(season_id, by=actor(request), **form.cleaned_data)
            _say_saved(request, fees.season_fees(season_id))
            return redirect("book", season_id)
    shown = {
        "heading": _("Fees of %(of)s") % {"of": season},
        "about": _(
            "A new price applies from the next night that anyone comes to. Nights entered before stay as they are."
        ),
        "may_stop": kept and not has_lines,
        "back": reverse("book", args=[season_id]) if kept else reverse("settings"),
    }
    return render_admin(request, "league/money/fees.html", _("Money"), form=form, **shown)


@organiser_page
def night_page(request: HttpRequest, night_id: int) -> HttpResponse:
    night, back = get_object_or_404(Night, pk=night_id), reverse("night-money", args=[night_id])
    before = fees.night_fees(night)
    form = FeesForm(posted(request), before, club_currency(), without=("currency", "subscription", "season_shares"))
    with showing_refusals(form if form.is_bound else request):
        if "free" in request.POST:
            fees.charge_nothing(night_id, actor(request))
            messages.success(request, _("The night is free."))
            return redirect(back)
        if form.is_valid():
            of_season = fees.season_fees(night.season_id)
            whole_season = {"subscription": of_season.subscription, "season_shares": of_season.season_shares}
            fees.change_night_fees(night_id, actor(request), **whole_season | form.cleaned_data)
            _say_saved(request, fees.night_fees(night))
            return redirect(back)
    shown = {
        "heading": _("Fees of %(of)s") % {"of": night},
        "about": _("For this night only, such as a tournament's entry fee. They apply to everyone who came."),
        "may_be_free": not before.is_free,
    }
    return render_admin(request, "league/money/fees.html", _("Money"), form=form, back=back, **shown)


def _say_saved(request: HttpRequest, saved: fees.Fees) -> None:
    messages.success(request, _("The fees are saved."))
    if saved.night_fund + saved.season_fund > saved.table_money:
        messages.warning(
            request, _("More goes into the prizes than the table money brings in. The club pays the rest.")
        )
