"""Settings: the way to everything that is seldom needed, and the club's name, language and time zone."""

from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from league.languages import LANGUAGES
from league.laptop.running_program import running_program
from league.models import Club
from league.money.treasury import kept_currency
from league.names import MAX_NAME_LENGTH
from league.seasons.club import set_club
from league.seasons.current import current_season
from league.seasons.habit import club_habit
from league.standings.wording import how_points_are_earned
from tables.web.forms import form_for
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals, staff_page


@staff_page
@require_safe
def settings_page(request: HttpRequest) -> HttpResponse:
    season = current_season()
    context = {
        "club": Club.current(),
        "habit": club_habit(),
        "season": season,
        "keeps_money": kept_currency(),
        "earning": season and how_points_are_earned(season),
        "on_laptop": bool(running_program.controls),
    }
    return render_admin(request, "league/club/settings.html", _("Settings"), **context)


def club_name_field() -> forms.CharField:
    return forms.CharField(
        label=gettext_lazy("Name of the club"),
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text=gettext_lazy("It heads the public pages, the wall display and what you print."),
    )


def _zones() -> list[tuple[str, str]]:
    own = _("The computer's own (%(zone)s)") % {"zone": settings.TIME_ZONE}
    names = sorted(name for name in available_timezones() if "/" in name or name == "UTC")
    return [("", settings.TIME_ZONE if settings.TIME_ZONE_IS_FIXED else own), *zip(names, names, strict=True)]


class _ClubForm(forms.Form):
    name = club_name_field()
    language = forms.ChoiceField(
        label=gettext_lazy("The club's language"),
        choices=LANGUAGES,
        help_text=gettext_lazy(
            "For the wall, paper, news and the calendar. For the rest, each device chooses its own."
        ),
    )
    time_zone = forms.ChoiceField(label=gettext_lazy("Time zone"), choices=_zones, required=False)


@organiser_page
def club_page(request: HttpRequest) -> HttpResponse:
    club = Club.current()
    form = form_for(request, _ClubForm, initial={name: getattr(club, name) for name in _ClubForm.base_fields})
    if settings.TIME_ZONE_IS_FIXED:
        form.initial["time_zone"], zone = "", form.fields["time_zone"]
        zone.disabled = True
        zone.help_text = _("NEWMARKET_TIME_ZONE has set it, so it can't be changed here.")
    if form.is_valid():
        with showing_refusals(form):
            kept = {"time_zone": club.time_zone} if settings.TIME_ZONE_IS_FIXED else {}
            set_club(by=actor(request), **form.cleaned_data | kept)
            messages.success(request, _("The club's settings are saved."))
            return redirect("club")
    return render_admin(request, "admin/form.html", _("Club"), form=form, action=_("Save the settings"))
