from collections.abc import Callable

from django.urls import URLPattern, include, path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.pages.standings import honours, sharing, views
from tables.web.staff import staff_page

# A period is a season's id, or "all-time".
_PAGES: list[tuple[str, Callable, str]] = [
    ("", views.index, "index"),
    ("honours/", honours.honours, "honours"),
    ("<slug:period>/", views.standings, "season"),
    ("<slug:period>/race/", views.race, "race"),
    ("<slug:period>/odds/", views.odds, "odds"),
    ("<slug:period>/ratings/", views.ratings, "ratings"),
    ("<slug:period>/nights/", views.nights, "nights"),
    ("<slug:period>/nights/<int:night_id>/", views.night, "night"),
    ("<slug:period>/tournaments/<int:tournament_id>/", views.tournament, "tournament"),
    ("<slug:period>/calendar.ics", views.feed, "feed"),
    ("<slug:period>/players/<int:player_id>/", views.player, "player"),
    ("<slug:period>/players/<int:player_id>/sum/", views.player_sum, "sum"),
]
_FOR_OTHER_SITES: list[tuple[str, Callable, str]] = [
    ("<slug:period>/embed/", sharing.embed, "embed"),
    ("<slug:period>/standings.json", sharing.standings_json, "json"),
]


def _patterns(guard: Callable, pages: list[tuple[str, Callable, str]]) -> list[URLPattern]:
    return [path(route, guard(require_safe(view)), name=name) for route, view, name in pages]


urlpatterns = [
    path("standings/", include((_patterns(never_cache, _PAGES + _FOR_OTHER_SITES), "public"))),
    path("admin/standings/", include((_patterns(staff_page, _PAGES), "standings"))),
]
