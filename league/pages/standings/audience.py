"""The same pages serve the admin and the public. This is the one place that knows what each may see."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from league.models import Club, Season
from league.standings.rows import Scope, season_scope
from tables.web.staff import is_organiser, render_admin

ALL_TIME = "all-time"


class Audience:
    """A request for a page about one season, or about all time. Raises Http404 if that isn't theirs to see."""

    def __init__(self, request: HttpRequest, period: str) -> None:
        self.request, self.period = request, period
        self.public = is_public(request)
        self.seasons = list(Season.objects.filter(published=True) if self.public else Season.objects.all())
        self.season = next((season for season in self.seasons if str(season.pk) == period), None)
        if not self.season and (period != ALL_TIME or (self.public and not self.seasons)):
            raise Http404

    @property
    def all_time(self) -> Scope:
        """Seasons score differently, so all time has the default scheme, the only one that any table can be given."""
        return Scope(tuple(season.pk for season in self.seasons))

    @property
    def scope(self) -> Scope:
        return season_scope(self.season) if self.season else self.all_time

    @property
    def one_season(self) -> Season:
        if not self.season:
            raise Http404
        return self.season

    def render(self, template: str, tab: str, /, **context: Any) -> HttpResponse:
        root = reverse("public:index" if self.public else "standings:index")
        context |= {
            "audience": self,
            "season": self.season,
            "heading": self.season.name if self.season else _("All time"),
            "tab": tab,
            "root": root,
            "here": f"{root}{self.period}/",
            "in_admin": not self.public,
            "organiser": not self.public and is_organiser(self.request),
        }
        if self.public:
            context |= {"frame": "league/standings/public.html", "club": Club.current().name}
            return render(self.request, template, context)
        title = {"manage": _("Settings"), "nights": _("Nights")}.get(tab) or _("Standings")
        return render_admin(self.request, template, title, frame="admin/page.html", **context)


def is_public(request: HttpRequest) -> bool:
    return bool(request.resolver_match and request.resolver_match.namespace == "public")
