"""The console's buttons for a tournament."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.models import Night
from league.nights.room import Room
from league.pages.posted import posted_number
from league.tournaments import deciding
from league.tournaments.room import TournamentRoom
from tables.pages.corrections import ReasonForm
from tables.web.staff import actor, render_admin, showing_refusals, staff_page


@staff_page
@require_POST
def name_winner(request: HttpRequest, night_id: int) -> HttpResponse:
    return _do(request, night_id, deciding.name_winner)


@staff_page
@require_POST
def let_stand(request: HttpRequest, night_id: int) -> HttpResponse:
    return _do(request, night_id, deciding.let_stand, posted_number(request, "sitting"))


@staff_page
@require_POST
def play_on(request: HttpRequest, night_id: int) -> HttpResponse:
    return _do(request, night_id, deciding.play_on)


@staff_page
def take_back(request: HttpRequest, night_id: int, sitting_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    form = ReasonForm(request, needs_reason=True)
    cup = TournamentRoom.find(Room(night))
    sitting = cup and next((each for each in cup.sittings if each.pk == sitting_id), None)
    if not cup or not sitting:
        messages.warning(request, _("That sitting has been taken back already."))
        return redirect(night)
    if form.is_valid():
        with showing_refusals(form):
            deciding.take_back(night_id, sitting_id, actor(request), form.cleaned_data["reason"])
            messages.success(request, _("It has been taken back, and can be seated again."))
            return redirect(night)
    later = {
        each.match for each in cup.progress.tables if (each.stage, each.step) >= (sitting.stage or 0, sitting.step)
    }
    titles = ", ".join(str(table) for table in cup.tables if table.match_id in later)
    about = _("These matches become void, with all that was entered for them: %(tables)s. This can't be undone.")
    action = _("Take back: %(stage)s") % {"stage": sitting.stage_title}
    return _form_page(request, night, form, action, about % {"tables": titles}, for_good=True)


@staff_page
def call_time(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    form = ReasonForm(request, needs_reason=False)
    if form.is_valid():
        with showing_refusals(form):
            for conflict in deciding.call_time(night_id, actor(request), form.cleaned_data["reason"]):
                messages.warning(request, conflict.explain(_))
            return redirect(night)
    about = _(
        "Any match that is playing ends where it stands, and nothing more is seated. "
        "The order as it then stands is the finishing order, and counts in the season."
    )
    return _form_page(request, night, form, _("End the tournament"), about)


def _do(request: HttpRequest, night_id: int, change: Callable[..., object], *arguments: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    with showing_refusals(request):
        change(night_id, *arguments, actor(request))
    return redirect(night)


def _form_page(request: HttpRequest, night: Night, form: Any, action: str, about: str, **look: bool) -> HttpResponse:
    context = {"form": form, "action": action, "about": about, "back": night.get_absolute_url()}
    return render_admin(request, "admin/form.html", night, **context, **look)
