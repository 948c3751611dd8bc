"""The pages that players follow. `urls` serves each twice: in the admin, and for published seasons to anyone."""

import datetime
from contextlib import suppress
from operator import attrgetter

from django.core.paginator import Paginator
from django.db.models import Count, Max, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models import Night, Player, Season, Table
from league.names import sort_key
from league.pages.standings.audience import Audience, is_public
from league.pages.tournaments.personal import public_context
from league.seasons.calendar import calendar_feed
from league.seasons.current import club_today, current_season
from league.standings.highlights import race_and_records, ratings_of
from league.standings.outcomes import player_labels, read_matches
from league.standings.points import score_match
from league.standings.profile import profile_of
from league.standings.rows import Row, Scope, night_scope, standings_of, tally_of
from league.standings.titles import champions, titles_in
from tables.models import Match
from tables.web.caching import cached_page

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
    audience = Audience(request, period)
    scope = _narrowed(request, audience.scope)._replace(first=audience.scope.first)
    table = standings_of(scope)
    return cached_page(request, table.key, lambda: _draw_standings(audience, scope, table.rows))


def _draw_standings(audience: Audience, scope: Scope, rows: list[Row]) -> HttpResponse:
    after = scope.last if scope != audience.scope else None
    sort = audience.request.GET.get("sort", "")
    return audience.render(
        "league/standings/standings.html",
        "standings",
        page=Paginator(_sorted(rows, sort), _PAGE).get_page(audience.request.GET.get("page")),
        sort=sort if sort in (*_MOST_FIRST, "player") else "rank",
        after=after,
        sum_query=f"?after={after}" if after else "",
        champions=champions(audience.season, rows) if audience.season and not after else [],
    )


def player(request: HttpRequest, period: str, player_id: int) -> HttpResponse:
    audience = Audience(request, period)
    who = get_object_or_404(Player, pk=player_id)
    played = Table.objects.filter(audience.all_time.tables_of(player_id))
    if audience.public and not played.exists():
        raise Http404
    context = {"name": who.label, "player_id": player_id, "scoring": audience.scope.scoring}
    context["titles"] = [title for title in titles_in(audience.all_time.seasons) if player_id in title.winners]
    if tally := tally_of(audience.scope, player_id):
        held = Night.objects.filter(season__in=audience.scope.seasons, tables__match__status=Match.Status.FINISHED)
        context |= {
            "tally": tally,
            "profile": profile_of(audience.scope, player_id, tally),
            "row": next((row for row in standings_of(audience.scope).rows if row.player_id == player_id), None),
            "rated": next(
                (each for each in ratings_of(audience.all_time.seasons) if each.player_id == player_id), None
            ),
            "nights_held": held.distinct().count(),
        }
    return audience.render("league/standings/player.html", "", **context)


def player_sum(request: HttpRequest, period: str, player_id: int) -> HttpResponse:
    """The sum behind a row. standings.js shows it under that row."""
    audience = Audience(request, period)
    scope = _narrowed(request, audience.scope)
    if not (tally := tally_of(scope, player_id)):
        raise Http404
    return render(
        request, "league/standings/_sum.html", {"audience": audience, "tally": tally, "scoring": scope.scoring}
    )


def race(request: HttpRequest, period: str) -> HttpResponse:
    audience = Audience(request, period)
    chart, records = race_and_records(audience.scope)
    return audience.render("league/standings/race.html", "race", charts=[chart], records=records)


def ratings(request: HttpRequest, period: str) -> HttpResponse:
    audience = Audience(request, period)
    page = Paginator(ratings_of(audience.all_time.seasons), _PAGE).get_page(request.GET.get("page"))
    return audience.render("league/standings/ratings.html", "ratings", page=page)


def nights(request: HttpRequest, period: str) -> HttpResponse:
    audience = Audience(request, period)
    finished = Count("tables", filter=Q(tables__match__status=Match.Status.FINISHED))
    every = audience.one_season.nights.annotate(finished=finished, is_tournament=Max("tournament__pk")).order_by("date")
    today = club_today()
    coming = [night for night in every if night.date >= today and not night.finished]
    past = [night for night in reversed(every) if night.date < today or night.finished]
    groups = [(_("Coming up"), coming), (_("So far"), past)]
    return audience.render(
        "league/standings/nights.html",
        "nights",
        groups=groups,
        empty=not every,
        zone=timezone.get_default_timezone_name(),
    )


def night(request: HttpRequest, period: str, night_id: int) -> HttpResponse:
    audience = Audience(request, period)
    shown = get_object_or_404(audience.one_season.nights, pk=night_id)
    scope, labels = night_scope(shown), player_labels()
    tables = [
        (outcome, [(labels[score.player], score) for score in sorted(scores, key=attrgetter("place"))])
        for outcome in read_matches(scope.tables & Q(stage=None))
        if (scores := score_match(outcome, scope.scoring))
    ]
    context = {"night": shown, "rows": standings_of(scope).rows, "tables": tables} | public_context(shown)
    return audience.render("league/standings/night.html", "nights", **context)


def feed(request: HttpRequest, period: str) -> HttpResponse:
    return HttpResponse(calendar_feed(Audience(request, period).one_season), "text/calendar; charset=utf-8")


def _narrowed(request: HttpRequest, scope: Scope) -> Scope:
    """?after=DATE is the season as it stood then; with &only, that night alone."""
    with suppress(ValueError):
        date = datetime.date.fromisoformat(request.GET.get("after", ""))
        return scope._replace(last=date, first=date if "only" in request.GET else scope.first)
    return scope


def _sorted(rows: list[Row], column: str) -> list[Row]:
    if column == "player":
        return sorted(rows, key=lambda row: sort_key(row.player))
    return sorted(rows, key=attrgetter(column), reverse=True) if column in _MOST_FIRST else rows
