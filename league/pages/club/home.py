"""Tonight, the admin's front page: the console of a night that is under way, or else the way to enter results."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from league.models import Night, Season
from league.nights.closing import is_over
from league.nights.room import Room
from league.pages.club.habit import habit_page
from league.pages.nights.admin import NightForm
from league.pages.nights.console import console
from league.pages.posted import posted_number
from league.pages.seasons.admin import SeasonForm
from league.seasons.calendar import set_cancelled
from league.seasons.current import club_today, current_night, current_season
from league.seasons.habit import club_habit, is_to_be_asked
from league.seasons.managing import start_next_season
from league.seasons.starting import start_season
from tables.models import Match
from tables.web.staff import actor, is_organiser, render_admin, showing_refusals, staff_page


def home(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST" and request.user.is_staff:
        if (night := current_night()) and not (night.over and is_over(Room(night))):
            return console(request, night_id=night.pk)
        if is_organiser(request) and is_to_be_asked():
            return habit_page(request)
    return _between_nights(request)


@staff_page
def _between_nights(request: HttpRequest) -> HttpResponse:
    season, today = current_season(), club_today()
    if "not_held" in request.POST:
        return _cancel(request)
    if not season or season.closed:
        return _between_seasons(request, season)
    form = NightForm(request.POST if request.POST.get("step") == "night" else None)
    if form.is_valid():
        with showing_refusals(form):
            night = form.carry_out(request)
            return redirect("admin:index" if night == current_night() else night)
    context = {
        "form": form,
        "season": season,
        "today": today,
        "habit": club_habit(),
        "last_night": season.nights.filter(tables__match__status=Match.Status.FINISHED).first(),
        "next_night": season.nights.filter(status=Night.Status.OPEN, date__gt=today, tables=None).last(),
    }
    return render_admin(request, "league/club/home.html", _("Tonight"), **context)


def _between_seasons(request: HttpRequest, last: Season | None) -> HttpResponse:
    """The next season has the last one's rules, points and groups."""
    form = SeasonForm(request.POST if request.POST.get("step") == "season" else None) if is_organiser(request) else None
    if form and form.is_valid():
        with showing_refusals(form):
            name, by = form.cleaned_data["name"], actor(request)
            start_next_season(last, name, by) if last else start_season(name, by)
            return redirect("admin:index")
    return render_admin(request, "league/club/between_seasons.html", _("Tonight"), form=form, season=last)


def _cancel(request: HttpRequest) -> HttpResponse:
    if not is_organiser(request):
        raise PermissionDenied
    night = get_object_or_404(Night, pk=posted_number(request, "not_held"))
    with showing_refusals(request):
        set_cancelled(night.pk, True, actor(request))
        messages.success(request, _("The night of %(night)s is cancelled.") % {"night": night})
    return redirect("admin:index")
