"""A whole season as one HTML file. It fetches nothing, and has only what the season's public pages would show."""

import base64
import re
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import translation

from league.models import Club, Night, Season
from league.pages.standings.views import miscounts_at, scored_tables
from league.pages.tournaments.personal import public_context
from league.seasons.awards import honours_of
from league.seasons.current import club_today
from league.standings.groups import group_names, group_rows, rank_groups
from league.standings.highlights import race_and_records, ratings_of
from league.standings.odds import title_odds
from league.standings.outcomes import player_labels, read_outcomes
from league.standings.profile import rivalries
from league.standings.ranking import rank_players
from league.standings.rows import decisions_in, night_scope, rows_of, season_scope, standings_of
from league.standings.titles import champions
from league.standings.wording import how_points_are_earned
from league.tournaments.interludes import interludes_in
from tables.charts import Chart

_STYLES = (
    "tables/cardroom.css",
    "league/tournaments/tournaments.css",
    "league/presentation/honours.css",
    "league/standings/site.css",
)
_FONT_FACE = re.compile(r'@font-face \{[^}]*url\("(fonts/[^"]+)"\)[^}]*\}')
_ARMENIAN = re.compile("[\u0531-\u058f]")
_RIVALS = 5
_PLOT = 1000  # the race's width and height, in its own units
_COLOURS = ("#2a9160", "#d1541f", "#3b82d0", "#b0609f", "#a17d0a", "#14909c")  # those of charts.js
_DASHES = ("none", "8 4", "2 3", "10 3 2 3")


def season_site(season: Season) -> bytes:
    club = Club.current()
    with translation.override(club.language):
        context = {"club": club.name, "season": season, "made_on": club_today()}
        body = render_to_string("league/standings/_site.html", context | _contents(season))
        context |= {"body": body, "styles": _styles(with_fonts=bool(_ARMENIAN.search(body)))}
        page = render_to_string("league/standings/site.html", context)
    return re.sub(r"\n\s+", "\n", page).encode()


def _contents(season: Season) -> dict[str, Any]:
    scope, labels = season_scope(season), player_labels()
    standings, decisions, counted = standings_of(scope), decisions_in(scope), read_outcomes(scope.tables)
    tallies = {each.player: each.tally for each in rank_players(counted, scope.scoring, decisions)}
    chart, records = race_and_records(scope)
    outcomes = defaultdict(list)
    for outcome in counted:
        outcomes[outcome.night.id].append(outcome)
    nights = list(season.nights.all())
    cancelled = [night for night in nights if night.status == Night.Status.CANCELLED]
    tournaments = set(season.nights.filter(tables__stage__isnull=False).values_list("pk", flat=True))
    played = [night for night in nights if night.pk in {*outcomes, *tournaments} and night not in cancelled]
    odds, shown_seasons = title_odds(season.pk), list(Season.objects.filter(Q(published=True) | Q(pk=season.pk)))
    today, miscounts = club_today(), miscounts_at(scope.tables)

    def results(night: Night) -> dict[str, Any]:
        own, scoring = outcomes[night.pk], night_scope(night).scoring
        rows = rows_of(rank_players(own, scoring, decisions.for_night(night.date)), labels)
        shown = (
            public_context(night)
            if night.pk in tournaments
            else {"tables": scored_tables(own, scoring, labels, miscounts)}
        )
        return {"night": night, "rows": rows, **shown}

    return {
        "rows": standings.rows,
        "guests": decisions.guests,
        "champions": champions(season, standings.rows),
        "interludes": interludes_in(season.pk),
        "earning": how_points_are_earned(season),
        "scoring": scope.scoring,
        "ranked_groups": rank_groups(standings, season.group_best),
        "group_tables": [(name, group_rows(standings, name)) for name in group_names(standings.groups)],
        "played": list(map(results, played)),
        "coming": [night for night in reversed(nights) if night not in played and night.date >= today],
        "cancelled": [night for night in cancelled if night.date < today],
        "odds": odds if odds.chances and odds.nights and not odds.decided else None,
        "ratings": [each for each in ratings_of(tuple(each.pk for each in shown_seasons)) if each.player_id in tallies],
        "board": honours_of(shown_seasons),
        "players": [
            (row, tally, rivalries([score for night in tally.nights for score in night.scores], labels)[:_RIVALS])
            for row in standings.rows
            if (tally := tallies.get(row.player_id))
        ],
        "race": _race(chart) if len(chart.rows) > 1 else None,
        "records": records,
    }


def _race(chart: Chart) -> dict[str, Any]:
    """Drawn here, since the preview of a chat or a mail program runs no script."""
    lines = [[float(values[at] or 0) for _night, values in chart.rows] for at in range(len(chart.lines))]
    low, high = min(0.0, *map(min, lines)), max(1.0, *map(max, lines))

    def path(line: list[float]) -> str:
        across, down = _PLOT / (len(line) - 1), _PLOT / (high - low)
        return " ".join(f"{at * across:.0f},{(high - points) * down:.0f}" for at, points in enumerate(line))

    return {
        "title": chart.title,
        "scale": [round(high - (high - low) * step / 4) for step in range(5)],
        "first": chart.rows[0][0],
        "last": chart.rows[-1][0],
        "lines": [
            {"name": name, "path": path(line), "points": points, "colour": colour, "dash": dash}
            for name, line, points, colour, dash in zip(
                chart.lines, lines, chart.rows[-1][1], cycle(_COLOURS), cycle(_DASHES), strict=False
            )
        ],
    }


def _styles(with_fonts: bool) -> str:
    def embedded(face: re.Match[str]) -> str:
        font = base64.b64encode(_static(f"tables/{face[1]}")).decode()
        return face[0].replace(face[1], f"data:font/woff2;base64,{font}")

    return _FONT_FACE.sub(embedded if with_fonts else "", "\n".join(_static(name).decode() for name in _STYLES))


def _static(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()
