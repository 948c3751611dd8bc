"""A published season's standings for the club's own site: in a frame, and as JSON. Neither knows who is asking."""

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from engine.errors import Refusal
from league.models import Club, Season
from league.pages.standings.audience import Audience
from league.standings.groups import group_called, group_rows
from league.standings.rows import Row, season_scope, standings_of
from league.standings.titles import champions
from league.standings.wording import how_points_are_earned, how_the_title_was_won


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[arg-type]
def embed(request: HttpRequest, period: str) -> HttpResponse:
    season = Audience(request, period).one_season
    context = {"season": season, "earning": how_points_are_earned(season)}
    try:
        group, rows = _rows(request, season)
    except Refusal as refusal:
        return render(request, "league/standings/embed.html", context | {"earning": refusal.explain(_)}, status=400)
    return render(
        request,
        "league/standings/embed.html",
        context | {"group": group, "rows": rows, "champions": [] if group else champions(season)},
    )


def standings_json(request: HttpRequest, period: str) -> HttpResponse:
    season = Audience(request, period).one_season
    anyone = {"Access-Control-Allow-Origin": "*"}
    try:
        _group, rows = _rows(request, season)
    except Refusal as refusal:
        return JsonResponse({"detail": refusal.explain(_)}, status=400, headers=anyone)
    data: dict[str, object] = {
        "club": Club.current().name,
        "season": season.name,
        "results": [row.to_json() for row in rows],
    }
    data["champions"] = [{"player": row.player, "player_id": row.player_id} for row in champions(season)]
    data["title"] = how_the_title_was_won(season) if data["champions"] else None
    return JsonResponse(data, headers=anyone)


def _rows(request: HttpRequest, season: Season) -> tuple[str, list[Row]]:
    standings = standings_of(season_scope(season))
    if typed := request.GET.get("group"):
        return (group := group_called(standings, typed)), group_rows(standings, group)
    return "", standings.rows
