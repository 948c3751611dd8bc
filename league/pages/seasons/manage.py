"""Managing a season: publishing it, closing it and starting the next."""

from collections.abc import Iterator

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from league.models import Season, Tournament
from league.names import MAX_NAME_LENGTH
from league.nights.room import Room
from league.pages.standings.audience import Audience
from league.seasons.managing import close_season, leaders, reopen_season, set_published, start_next_season
from league.sheets.exporting import FORMATS
from league.standings.wording import how_points_are_earned
from league.tournaments.room import TournamentRoom
from tables.this_club import this_club
from tables.web.addresses import phone_origin
from tables.web.forms import form_for, posted
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals


class _NextSeasonForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the new season"), max_length=MAX_NAME_LENGTH)


@organiser_page
@require_safe
def manage(request: HttpRequest, season_id: int) -> HttpResponse:
    labels = {"results": _("Export results"), "standings": _("Export standings"), "matches": _("Export match records")}
    audience, origin = Audience(request, str(season_id)), phone_origin(request)
    frame = f"{origin}{reverse('public:embed', args=[season_id])}"
    return audience.render(
        "league/seasons/manage.html",
        "manage",
        address=origin and origin + reverse("public:season", args=[season_id]),
        on_a_server=bool(this_club().url),
        embed=f'<iframe src="{frame}" title="{escape(audience.one_season)}" width="100%" height="600"></iframe>',
        earning=how_points_are_earned(audience.one_season),
        exports=[(labels[what], what, extensions) for what, extensions in FORMATS.items()],
    )


@organiser_page
@require_POST
def publish(request: HttpRequest, season_id: int) -> HttpResponse:
    set_published(get_object_or_404(Season, pk=season_id), "published" in request.POST, actor(request))
    return redirect("season-manage", season_id)


@organiser_page
def close(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    form = forms.Form(posted(request))
    if form.is_valid():
        with showing_refusals(form):
            close_season(season_id, actor(request))
            return redirect("standings:season", season_id)
    about = _("Its results will be locked, and any night not yet played cancelled. You can reopen it.")
    if names := ", ".join(row.player for row in leaders(season)):
        about = _("The title goes to %s.") % names + f" {about}"
    warnings = _undecided_tournaments(season)
    return _season_form(request, season, form, _("Close the season"), " ".join([*warnings, about]))


def _undecided_tournaments(season: Season) -> Iterator[str]:
    for tournament in Tournament.objects.filter(night__season=season).select_related("night"):
        cup = TournamentRoom(Room(tournament.night), tournament)
        named = {"name": tournament.display_name, "night": tournament.night}
        if cup.progress.tables and not cup.progress.finished:
            yield _("%(name)s (%(night)s) is not finished, so none of it will count.") % named
        if cup.upsets:
            yield _("In %(name)s (%(night)s), a correction has changed who should be through.") % named


@organiser_page
@require_POST
def reopen(request: HttpRequest, season_id: int) -> HttpResponse:
    reopen_season(get_object_or_404(Season, pk=season_id), actor(request))
    messages.success(
        request, _("The season is open again, with its planned nights. To change a result, reopen its night too.")
    )
    return redirect("season-manage", season_id)


@organiser_page
def start_next(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    form = form_for(request, _NextSeasonForm)
    if form.is_valid():
        with showing_refusals(form):
            return redirect("standings:nights", start_next_season(season, form.cleaned_data["name"], actor(request)).pk)
    about = _("It starts with the rules, points and groups of %(season)s, and is private until you publish it.")
    about %= {"season": season.name}
    return _season_form(request, season, form, _("Start the next season"), about)


def _season_form(request: HttpRequest, season: Season, form: forms.Form, action: str, about: str) -> HttpResponse:
    back = reverse("season-manage", args=[season.pk])
    return render_admin(request, "admin/form.html", season.name, form=form, action=action, about=about, back=back)
