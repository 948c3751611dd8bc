from django.contrib import admin
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

_NOT_OFFERED = ("search", "autocomplete", "view_on_site")
_stock_admin = [route for route in admin.site.get_urls() if getattr(route, "name", "") not in _NOT_OFFERED]

urlpatterns = [
    path("api/v1/", include("league.api.urls")),
    path("", include("tables.urls")),
    path("", include("league.pages.club.urls")),
    path("", include("league.pages.nights.urls")),
    path("", include("league.pages.tournaments.urls")),
    path("", include("league.pages.players.urls")),
    path("", include("league.pages.standings.urls")),
    path("", include("league.pages.seasons.urls")),
    path("", include("league.pages.money.urls")),
    path("", include("league.pages.presentation.urls")),
    path("", include("league.pages.imports.urls")),
    path("", include("league.pages.accounts.urls")),
    path("", include("league.pages.laptop.urls")),
    path("", include("league.pages.help.urls")),
    path("words.js", JavaScriptCatalog.as_view(packages=["tables", "league"]), name="js-catalog"),
    path("admin/", include((_stock_admin, "admin"))),
]
