"""The pages that players follow. `urls` serves each twice: in the admin, and for published seasons to anyone."""

import datetime
from contextlib import suppress
from operator import attrgetter

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models import Night, Player, Season, Table
from league.players.names import name_key
from league.seasons.calendar import calendar_feed
from league.seasons.current import club_today, current_season
from league.standings.audience import Visit, is_public
from league.standings.highlights import race_and_records, ratings_of
from league.standings.outcomes import player_labels, read_outcomes
from league.standings.points import score_match
from league.standings.profile import profile_of
from league.standings.rows import Row, Scope, night_scope, standings_of, tally_of
from tables.models import Match

_PAGE = 100
_MOST_FIRST = ("points", "matches", "wins", "net_chips")


def index(request: HttpRequest) -> HttpResponse:
    if is_public(request):
        published = Season.objects.filter(published=True)
        season = published.order_by("closed", "-id").first()
    elif not (season := current_season()):
        return redirect("admin:index")
    if not season:
        raise Http404
    return standings(request, str(season.pk))


def standings(request: HttpRequest, period: str) -> HttpResponse:
    visit = Visit(request, period)
    scope = _narrowed(request, visit.scope)._replace(first=visit.scope.first)
    table = standings_of(scope)
    return visit.remembered(table.key, lambda: _draw_standings(visit, scope, table.rows))


def _draw_standings(visit: Visit, scope: Scope, rows: list[Row]) -> HttpResponse:
    after = scope.last if scope != visit.scope else None
    final = visit.season and visit.season.closed and not after
    sort = visit.request.GET.get("sort", "")
    return visit.render(
        "standings",
        "standings",
        page=Paginator(_sorted(rows, sort), _PAGE).get_page(visit.request.GET.get("page")),
        sort=sort if sort in (*_MOST_FIRST, "player") else "rank",
        after=after,
        sum_query=f"?after={after}" if after else "",
        champions=[row for row in rows if row.rank == 1] if final else [],
    )


def player(request: HttpRequest, period: str, player_id: int) -> HttpResponse:
    visit = Visit(request, period)
    who = get_object_or_404(Player, pk=player_id)
    played = Table.objects.filter(visit.all_time.tables_of(player_id))
    if visit.public and not played.exists():
        raise Http404
    context = {"name": who.label, "player_id": player_id, "scoring": visit.scope.scoring}
    if tally := tally_of(visit.scope, player_id):
        held = Night.objects.filter(season__in=visit.scope.seasons, tables__match__status=Match.Status.FINISHED)
        context |= {
            "tally": tally,
            "profile": profile_of(visit.scope, player_id, tally),
            "row": next((row for row in standings_of(visit.scope).rows if row.player_id == player_id), None),
            "rated": next((each for each in ratings_of(visit.all_time.seasons) if each.player_id == player_id), None),
            "nights_held": held.distinct().count(),
        }
    return visit.render("player", "", **context)


def player_sum(request: HttpRequest, period: str, player_id: int) -> HttpResponse:
    """The sum behind a row. standings.js shows it under that row."""
    visit = Visit(request, period)
    scope = _narrowed(request, visit.scope)
    if not (tally := tally_of(scope, player_id)):
        raise Http404
    return render(request, "league/standings/_sum.html", {"visit": visit, "tally": tally, "scoring": scope.scoring})


def race(request: HttpRequest, period: str) -> HttpResponse:
    visit = Visit(request, period)
    chart, records = race_and_records(visit.scope)
    return visit.render("race", "race", charts=[chart], records=records)


def ratings(request: HttpRequest, period: str) -> HttpResponse:
    visit = Visit(request, period)
    page = Paginator(ratings_of(visit.all_time.seasons), _PAGE).get_page(request.GET.get("page"))
    return visit.render("ratings", "ratings", page=page)


def nights(request: HttpRequest, period: str) -> HttpResponse:
    visit = Visit(request, period)
    finished = Count("tables", filter=Q(tables__match__status=Match.Status.FINISHED))
    every = visit.one_season.nights.annotate(finished=finished).order_by("date")
    today = club_today()
    coming = [night for night in every if night.date >= today and not night.finished]
    past = [night for night in reversed(every) if night.date < today or night.finished]
    groups = [(_("Coming up"), coming), (_("So far"), past)]
    return visit.render("nights", "nights", groups=groups, empty=not every, zone=timezone.get_default_timezone_name())


def night(request: HttpRequest, period: str, night_id: int) -> HttpResponse:
    visit = Visit(request, period)
    shown = get_object_or_404(visit.one_season.nights, pk=night_id)
    scope, labels = night_scope(shown), player_labels()
    tables = [
        (outcome, [(labels[score.player], score) for score in sorted(scores, key=attrgetter("place"))])
        for outcome in read_outcomes(scope.tables)
        if (scores := score_match(outcome, scope.scoring))
    ]
    return visit.render("night", "nights", night=shown, rows=standings_of(scope).rows, tables=tables)


def feed(request: HttpRequest, period: str) -> HttpResponse:
    return HttpResponse(calendar_feed(Visit(request, period).one_season), "text/calendar; charset=utf-8")


def _narrowed(request: HttpRequest, scope: Scope) -> Scope:
    """?after=DATE is the season as it stood then; with &only, that night alone."""
    with suppress(ValueError):
        date = datetime.date.fromisoformat(request.GET.get("after", ""))
        return scope._replace(last=date, first=date if "only" in request.GET else scope.first)
    return scope


def _sorted(rows: list[Row], column: str) -> list[Row]:
    if column == "player":
        return sorted(rows, key=lambda row: name_key(row.player))
    return sorted(rows, key=attrgetter(column), reverse=True) if column in _MOST_FIRST else rows
