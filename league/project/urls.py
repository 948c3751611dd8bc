from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import JavaScriptCatalog
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from league import api, entrance
from league.standings import urls as standings
from league.standings.api import Standings

_router = SimpleRouter(use_regex_path=False)
_router.register("players", api.Players, "api-player")
_router.register("seasons", api.Seasons, "api-season")
_router.register("nights", api.Nights, "api-night")

_api: list[URLPattern | URLResolver] = [
    path("", include(_router.urls)),
    path("", include("tables.api.urls")),
    path("nights/<int:night_id>/tables/", api.Tables.as_view()),
    path("seasons/<int:season_id>/standings/", Standings.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
]

_NOT_OFFERED = ("search", "autocomplete", "view_on_site")
_stock_admin = [route for route in admin.site.get_urls() if getattr(route, "name", "") not in _NOT_OFFERED]

urlpatterns = [
    path("", entrance.front_door, name="front-door"),
    path("healthz", entrance.health),
    path("welcome/<slug:key>/", entrance.welcome, name="welcome"),
    path("words.js", JavaScriptCatalog.as_view(packages=["tables", "league"]), name="js-catalog"),
    path("api/v1/", include(_api)),
    path("", include("tables.urls")),
    path("me/<slug:key>/", include("league.players.urls")),
    path("admin/nights/<int:night_id>/", include("league.nights.urls")),
    path("standings/", include(standings.public_urls)),
    path("admin/standings/", include(standings.admin_urls)),
    path("admin/", include("league.admin.urls")),
    path("admin/", include((_stock_admin, "admin"))),
]
