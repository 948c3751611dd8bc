from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from league.api import money, nights, players, results, seasons, sittings, standings, tournaments

_router = SimpleRouter(use_regex_path=False)
_router.register("players", players.PlayerViewSet, "api-player")
_router.register("seasons", seasons.SeasonViewSet, "api-season")
_router.register("nights", nights.NightViewSet, "api-night")

urlpatterns = [
    path("", include("tables.api.urls")),
    path("", include(_router.urls)),
    path("matches/<int:match_id>/seats/<int:seat>/", nights.seat),
    path("nights/<int:night_id>/tables/", nights.TableList.as_view()),
    path("nights/<int:night_id>/sittings/", sittings.sittings),
    path("nights/<int:night_id>/results/", sittings.results),
    path("nights/<int:night_id>/format/", tournaments.format_),
    path("nights/<int:night_id>/continues/", tournaments.continues),
    path("nights/<int:night_id>/time-called/", tournaments.time_called),
    path("seasons/<int:season_id>/results/", results.results),
    path("seasons/<int:season_id>/standings/", standings.StandingList.as_view()),
    path("seasons/<int:season_id>/groups/", standings.GroupList.as_view()),
    path("seasons/<int:season_id>/odds/", standings.OddsList.as_view()),
    path("seasons/<int:season_id>/adjustments/", seasons.AdjustmentList.as_view()),
    path("seasons/<int:season_id>/adjustments/<int:adjustment_id>/", seasons.adjustment),
    path("seasons/<int:season_id>/players/<int:player_id>/", seasons.membership),
    path("seasons/<int:season_id>/fees/", money.season_fees),
    path("seasons/<int:season_id>/prizes/", money.season_prizes),
    path("nights/<int:night_id>/fees/", money.night_fees),
    path("nights/<int:night_id>/prizes/", money.night_prizes),
    path("book/", money.BookLineList.as_view()),
    path("book/<int:line_id>/", money.book_line),
    path("balances/", money.BalanceList.as_view()),
    path("cash/", money.cash),
    path("ratings/", standings.RatingList.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(), name="api-docs"),
]
