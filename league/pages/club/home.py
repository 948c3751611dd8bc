"""The admin's front page: tonight's console, or else the standings and the obvious next step."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from engine.rules import MIN_SEATS
from league.models import Night, Player, Season
from league.pages.model_admin import AddingForm
from league.pages.nights.admin import NightForm
from league.pages.nights.console import console
from league.pages.players.admin import PasteForm
from league.pages.seasons.admin import SeasonForm
from league.seasons.current import current_night, current_season
from tables.web.staff import is_organiser, render_admin, showing_refusals, staff_page

_FORMS: dict[str, type[AddingForm]] = {"season": SeasonForm, "players": PasteForm, "night": NightForm}


def home(request: HttpRequest) -> HttpResponseBase:
    """On a night, this is its console."""
    if request.method != "POST" and request.user.is_staff and (night := current_night()):
        return console(request, night_id=night.pk)
    return _between_nights(request)


@staff_page
def _between_nights(request: HttpRequest) -> HttpResponse:
    season = current_season()
    step, form = _next_step(season), None
    if step != "season" or is_organiser(request):
        form = _FORMS[step](request.POST if request.POST.get("step") == step else None)
        if form.is_valid():
            with showing_refusals(form):
                made = form.carry_out(request)
                return redirect(made if made and made != current_night() else "admin:index")
    is_new_club = not Night.objects.filter(tables__isnull=False).exists()
    context = {"step": step, "form": form, "season": season, "is_new_club": is_new_club}
    return render_admin(request, "league/club/home.html", _("Tonight"), **context)


def _next_step(season: Season | None) -> str:
    if not season or season.closed:
        return "season"
    if not Player.objects.all()[MIN_SEATS - 1 :].exists():
        return "players"
    return "night"
