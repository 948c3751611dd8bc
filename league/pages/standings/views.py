"""The pages that players follow. `urls` serves each twice: in the admin, and for published seasons to anyone."""

import datetime
from contextlib import suppress
from operator import attrgetter

from django.core.paginator import Paginator
from django.db.models import Count, IntegerField, Q
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from league.models import Club, Night, Player, Table
from league.names import name_key, sort_key
from league.pages.standings.audience import Audience, is_public
from league.pages.tournaments.personal import public_context
from league.seasons.calendar import calendar_feed
from league.seasons.club import club_zone
from league.seasons.current import club_today, current_season
from league.seasons.members import guests_of
from league.standings.groups import group_names, group_rows, rank_groups
from league.standings.highlights import race_and_records, ratings_of
from league.standings.odds import title_odds
from league.standings.outcomes import player_labels, read_matches
from league.standings.points import Outcome, Score, Scoring, score_match
from league.standings.profile import profile_of
from league.standings.rows import Row, Scope, Standings, night_scope, standings_of, tally_of
from league.standings.titles import champions, titles_in
from league.standings.wording import how_points_are_earned
from league.tournaments.interludes import interludes_in
from tables.models import Match
from tables.this_club import this_club
from tables.web.addresses import phone_origin
from tables.web.caching import cached_page

_PAGE = 100
_MOST_FIRST = ("points", "matches", "wins", "net_chips")


def index(request: HttpRequest) -> HttpResponse:
    if not (season := current_season(published=is_public(request))):
        if is_public(request):
            raise Http404
        return redirect("admin:index")
    return standings(request, str(season.pk))


def standings(request: HttpRequest, period: str) -> HttpResponse:
    audience = Audience(request, period)
    scope = audience.scope._replace(last=_date_asked(request) or datetime.date.max)
    table = standings_of(scope)
    return cached_page(request, table.key, lambda: _draw_standings(audience, scope, table))


def _draw_standings(audience: Audience, scope: Scope, table: Standings) -> HttpResponse:
    season, asked = audience.season, audience.request.GET
    after = scope.last if scope != audience.scope else None
    sort, names = asked.get("sort", ""), group_names(table.groups)
    group = next((name for name in names if name_key(name) == name_key(asked.get("group", ""))), "")
    rows = group_rows(table, group) if group else table.rows
    named = champions(season, table.rows) if season and not after else []
    return audience.render(
        "league/standings/standings.html",
        "standings",
        page=Paginator(_sorted(rows, sort), _PAGE).get_page(asked.get("page")),
        sort=sort if sort in (*_MOST_FIRST, "player") else "rank",
        after=after,
        sum_query=f"?after={after}" if after else "",
        champions=named,
        gold=[] if group else named,
        interludes=interludes_in(season.pk) if season and not after else [],
        earning=season and how_points_are_earned(season),
        group=group,
        group_names=names,
        ranked_groups=season and rank_groups(table, season.group_best),
    )


def player(request: HttpRequest, period: str, player_id: int) -> HttpResponse:
    audience = Audience(request, period)
    who = get_object_or_404(Player, pk=player_id)
    played = Table.objects.filter(audience.all_time.tables_of(player_id))
    if audience.public and not played.exists() and not who.adjustments.filter(season__published=True).exists():
        raise Http404
    context = {"name": who.label, "player_id": player_id, "scoring": audience.scope.scoring}
    context["titles"] = [
        title for title in titles_in(audience.all_time.seasons) if player_id in title.winners + title.champions
    ]
    if tally := tally_of(audience.scope, player_id):
        held = Night.objects.filter(season__in=audience.scope.seasons, tables__match__status=Match.Status.FINISHED)
        held = held.exclude(weight=0) if audience.season else held
        context |= {
            "tally": tally,
            "group": standings_of(audience.scope).groups.get(player_id),
            "profile": profile_of(audience.scope, player_id, tally),
            "row": next((row for row in standings_of(audience.scope).rows if row.player_id == player_id), None),
            "rated": next(
                (each for each in ratings_of(audience.all_time.seasons) if each.player_id == player_id), None
            ),
            "nights_held": held.distinct().count(),
        }
    elif audience.season:
        context["guest"] = player_id in guests_of(audience.season.pk)
    return audience.render("league/standings/player.html", "", **context)


def player_sum(request: HttpRequest, period: str, player_id: int) -> HttpResponse:
    """The sum behind a row. standings.js shows it under that row."""
    audience = Audience(request, period)
    date, scope = _date_asked(request), audience.scope
    if date and "only" in request.GET and audience.season:
        scope = night_scope(get_object_or_404(audience.season.nights, date=date))
    elif date:
        scope = scope._replace(last=date, first=date if "only" in request.GET else scope.first)
    if not (tally := tally_of(scope, player_id)):
        raise Http404
    group = standings_of(scope).groups.get(player_id) if scope.of == "season" else ""
    context = {"in_admin": not audience.public, "tally": tally, "scoring": scope.scoring, "group": group}
    return render(request, "league/standings/_sum.html", context)


def odds(request: HttpRequest, period: str) -> HttpResponse:
    audience = Audience(request, period)
    found = title_odds(audience.one_season.pk)

    def draw() -> HttpResponse:
        page = Paginator(found.chances, _PAGE).get_page(request.GET.get("page"))
        return audience.render("league/standings/odds.html", "odds", odds=found, page=page)

    return cached_page(request, found.key, draw)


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
    playing = Count("tables", filter=Q(tables__match__status=Match.Status.PLAYING))
    every = audience.one_season.nights.annotate(
        finished=finished,
        playing=playing,
        is_tournament=Coalesce("tournament__pk", "continuation__tournament", output_field=IntegerField()),
    )
    every = every.annotate(cup_name=Coalesce("tournament__name", "continuation__tournament__name")).order_by("date")
    today = club_today()
    coming = [night for night in every if night.date >= today and not night.finished]
    past = [night for night in reversed(every) if night.date < today or night.finished]
    groups = [(_("Coming up"), coming), (_("So far"), past)]
    origin = phone_origin(request) if audience.one_season.published else None
    feed_url = origin + reverse("public:feed", args=[period]) if origin else ""
    return audience.render(
        "league/standings/nights.html",
        "nights",
        groups=groups,
        today=today,
        interludes=interludes_in(audience.one_season.pk),
        empty=not every,
        zone=str(club_zone()),
        feed_url=feed_url,
        webcal_url=f"webcal://{feed_url.partition('://')[2]}",
        on_a_server=bool(this_club().url),
    )


def night(request: HttpRequest, period: str, night_id: int) -> HttpResponse:
    audience = Audience(request, period)
    shown = get_object_or_404(audience.one_season.nights, pk=night_id)
    scope = night_scope(shown)
    matches = read_matches(scope.tables & Q(stage=None))
    context = {
        "night": shown,
        "rows": standings_of(scope).rows,
        "tables": scored_tables(matches, scope.scoring, player_labels(), miscounts_at(scope.tables)),
        "guests": guests_of(shown.season_id),
    }
    return audience.render("league/standings/night.html", "nights", **context | public_context(shown))


def tournament(request: HttpRequest, period: str, tournament_id: int) -> HttpResponse:
    audience = Audience(request, period)
    first = get_object_or_404(audience.one_season.nights, tournament=tournament_id)
    return audience.render("league/tournaments/tournament.html", "nights", **public_context(first))


def miscounts_at(tables: Q) -> dict[int, int]:
    """By match, for those whose counts were kept though they don't add up."""
    kept = Table.objects.filter(tables, match__state_json__has_key="miscount")
    return dict(kept.values_list("match", "match__state_json__miscount"))


def scored_tables(
    outcomes: list[Outcome], scoring: Scoring, labels: dict[int, str], miscounts: dict[int, int]
) -> list[tuple[Outcome, list[tuple[str, Score]], int]]:
    return [
        (
            outcome,
            [(labels[score.player], score) for score in sorted(scores, key=attrgetter("place"))],
            miscounts.get(outcome.match, 0),
        )
        for outcome in outcomes
        if (scores := score_match(outcome, scoring))
    ]


def feed(request: HttpRequest, period: str) -> HttpResponse:
    season = Audience(request, period).one_season
    with translation.override(Club.current().language):
        more = {each.night.pk: f"{each.when} {each.who}" for each in interludes_in(season.pk)}
    return HttpResponse(calendar_feed(season, more), "text/calendar; charset=utf-8")


def _date_asked(request: HttpRequest) -> datetime.date | None:
    """?after=DATE is the season as it stood then. For a sum, &only is that night alone."""
    with suppress(ValueError):
        return datetime.date.fromisoformat(request.GET.get("after", ""))
    return None


def _sorted(rows: list[Row], column: str) -> list[Row]:
    if column == "player":
        return sorted(rows, key=lambda row: sort_key(row.player))
    return sorted(rows, key=attrgetter(column), reverse=True) if column in _MOST_FIRST else rows
