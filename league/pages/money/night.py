"""One night's money, for helpers too: who has paid, what is in the tin, and the prizes."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.models import BookLine, Night, Player
from league.money.book import write_line
from league.money.door import takings_of
from league.money.fees import fees_in_force
from league.money.prizes import fund_of
from league.money.treasury import club_currency, kept_currency
from league.pages.money.buttons import press_at_night
from league.pages.money.forms import LineForm
from tables.web.forms import posted
from tables.web.staff import actor, is_organiser, render_admin, showing_refusals, staff_page

_PAGES_WITH_BUTTONS = ("night-money", "night-close")  # the console sends its own by script, and stays where it is


def money_context(night: Night, with_prizes: bool = False) -> dict[str, Any]:
    """For `{% owes %}` and the parts in templates/league/money/. Empty in a club that keeps no money."""
    if not (currency := kept_currency()):
        return {}
    return {"currency": currency, "takings": takings_of(night), "fund": fund_of(night) if with_prizes else None}


@staff_page
def money_page(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night.objects.select_related("season"), pk=night_id)
    if request.method == "POST":
        return _press(request, night)
    if not (context := money_context(night, with_prizes=True)):
        return redirect(night)
    return render_admin(request, "league/money/night.html", night, night=night, fees=fees_in_force(night), **context)


def _press(request: HttpRequest, night: Night) -> HttpResponse:
    if (back := request.POST.get("back", "")) in _PAGES_WITH_BUTTONS:
        with showing_refusals(request):
            messages.success(request, press_at_night(request, night))
        return redirect(back, night.pk)
    try:
        answer, status = {"told": press_at_night(request, night)}, 200
    except Refusal as refusal:
        answer, status = {"error": refusal.explain(_)}, 400
    return render(request, "league/nights/_answer.html", answer, status=status)


@staff_page
def other_amount(request: HttpRequest, night_id: int, player_id: int) -> HttpResponse:
    """Part of what is owed, or paying ahead. An organiser can also waive it, or give money back."""
    night, player = get_object_or_404(Night, pk=night_id), get_object_or_404(Player, pk=player_id)
    currency, back, kind = club_currency(), reverse("night-money", args=[night_id]), BookLine.Kind
    if not (account := takings_of(night).accounts.get(player_id)):
        return redirect(back)
    kinds = (kind.PAYMENT, kind.WAIVER, kind.REFUND) if is_organiser(request) else (kind.PAYMENT,)
    form = LineForm(posted(request), currency, kinds, amount=account.owes if account.owes > 0 else None)
    del form.fields["player"], form.fields["night"]
    if form.is_valid():
        with showing_refusals(form):
            line, _new = write_line(
                season=night.season, by=actor(request), player=player, night=night, **form.cleaned_data
            )
            messages.success(request, _("%(amount)s is written in the book.") % {"amount": currency.show(line.amount)})
            return redirect(back)
    stands = _("In credit: %(amount)s.") if account.credit else _("Owes %(amount)s.")
    about = " ".join(
        [stands % {"amount": currency.show(abs(account.owes))}, _("Anything more counts towards later nights.")]
    )
    shown = {"heading": player, "about": about, "action": _("Write it in the book"), "back": back}
    return render_admin(request, "admin/form.html", night, form=form, **shown)
