from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from league.api import nights, players, seasons, standings

_router = SimpleRouter(use_regex_path=False)
_router.register("players", players.PlayerViewSet, "api-player")
_router.register("seasons", seasons.SeasonViewSet, "api-season")
_router.register("nights", nights.NightViewSet, "api-night")

urlpatterns = [
    path("", include("tables.api.urls")),
    path("", include(_router.urls)),
    path("nights/<int:night_id>/tables/", nights.TableList.as_view()),
    path("seasons/<int:season_id>/standings/", standings.StandingList.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
]
