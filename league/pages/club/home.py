"""The admin's front page: tonight's tables, the standings, and the obvious next step."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from engine.rules import MIN_SEATS
from league.models import Night, Player, Season
from league.pages.model_admin import AddingForm
from league.pages.nights.admin import NightForm
from league.pages.players.admin import PasteForm
from league.pages.seasons.admin import SeasonForm
from league.seasons.current import current_night, current_season
from tables.models import Match, Revision
from tables.web.addresses import phone_origin
from tables.web.polling import polled
from tables.web.staff import is_organiser, render_admin, showing_refusals, staff_page

_FORMS: dict[str, type[AddingForm]] = {"season": SeasonForm, "players": PasteForm, "night": NightForm}


def _watch() -> Iterator[QuerySet[Any, Any]]:
    yield Revision.objects.values_list("token")
    in_play = Match.objects.filter(status=Match.Status.PLAYING, table__isnull=False)
    yield in_play.order_by("pk").values_list("pk", "version")


@polled(_watch, ages=True)
@staff_page
def home(request: HttpRequest, stamp: str) -> HttpResponse:
    night = current_night()
    season = night.season if night else current_season()
    step = _next_step(season, night)
    form = None
    if step in _FORMS and (step != "season" or is_organiser(request)):
        form = _FORMS[step](request.POST if request.POST.get("step") == step else None)
        if form.is_valid():
            with showing_refusals(form):
                form.carry_out(request)
                return redirect("admin:index")
    return render_admin(
        request,
        "league/club/home.html",
        _("Tonight"),
        step=step,
        form=form,
        night=night,
        season=season,
        tables=night and night.tables.select_related("match").prefetch_related("match__seats"),
        is_new_club=not Night.objects.filter(tables__isnull=False).exists(),
        stamp=stamp,
        phone_origin=phone_origin(request),
    )


def _next_step(season: Season | None, night: Night | None) -> str:
    if not season or season.closed:
        return "season"
    if not Player.objects.all()[MIN_SEATS - 1 :].exists():
        return "players"
    return "table" if night else "night"
