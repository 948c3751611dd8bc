"""Reading finished matches from settled seats, and keeping what is worked out from them until a result changes."""

import datetime
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, wraps
from itertools import groupby
from operator import itemgetter
from typing import ParamSpec, TypeVar

from django.db.models import Q
from django.utils.translation import get_language

from league.models import Adjustment, Membership, Night, Player, Season, Table, Tournament
from league.standings.decisions import Adjusted, Decisions
from league.standings.points import Finish, NightKey, Outcome, Scheme, Scoring
from league.standings.tournaments import read_progress
from tables.results import results_version

_P = ParamSpec("_P")
_T = TypeVar("_T")


def until_results_change(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Remember answers in this process, for each language. Callers share them, and so must not change them."""

    @lru_cache(maxsize=1)
    def memory_for(version: str) -> Callable[..., _T]:
        return lru_cache(maxsize=32)(lambda _language, *args, **kwargs: function(*args, **kwargs))

    @wraps(function)
    def remembering(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        return memory_for(results_version())(get_language(), *args, **kwargs)

    return remembering


def scoring_of(season: Season) -> Scoring:
    place_points = tuple(Fraction(str(points)) for points in season.place_points)
    return Scoring(Scheme(season.scheme), place_points, Fraction(season.attendance_points), season.best_nights)


def read_decisions(season_id: int) -> Decisions:
    weights = Night.objects.filter(season=season_id).exclude(weight=1).order_by().values_list("pk", "weight")
    made = Adjustment.objects.filter(season=season_id).values_list(
        "player", "points", "night__date", "counts_from", "night", "reason"
    )
    return Decisions(
        {night: Fraction(weight) for night, weight in weights},
        [
            Adjusted(player, Fraction(points), date or since or datetime.date.min, night, reason)
            for player, points, date, since, night, reason in made
        ],
        frozenset(Membership.objects.filter(season=season_id, guest=True).values_list("player", flat=True)),
    )


def read_groups(season_id: int) -> dict[int, str]:
    """By player."""
    return dict(Membership.objects.filter(season=season_id).exclude(group="").values_list("player", "group"))


def read_outcomes(tables: Q) -> list[Outcome]:
    """What counts in a season. A tournament with any of these tables is one match, once it is finished."""
    nights = Table.objects.filter(tables, stage__isnull=False).values("night")
    tournaments = read_progress(list(Tournament.objects.filter(night__in=nights).select_related("night")))
    outcomes = read_matches(tables & Q(stage=None))
    for tournament, progress in tournaments.items():
        if progress.finished and all(table.settled for table in progress.tables):
            night, last = NightKey(tournament.night.date, tournament.night_id), progress.tables[-1]
            outcomes.append(Outcome(last.match, night, last.sitting, last.number, progress.finishes(), tournament=True))
    return outcomes


def read_matches(tables: Q) -> list[Outcome]:
    """The finished matches at these tables, in one query. Bots' seats are left out, since they never score."""
    seats = (
        Table.objects.filter(tables, participations__seat__place__isnull=False)
        .order_by("night__date", "night", "sitting", "number", "match")
        .values_list(
            *("match", "night__date", "night", "sitting", "number"),
            *("participations__player", "participations__seat__place", "participations__seat__net_chips"),
        )
    )
    return [
        Outcome(match, NightKey(date, night), sitting, number, [Finish(*row[5:]) for row in rows])
        for (match, date, night, sitting, number), rows in groupby(seats.iterator(5000), itemgetter(slice(5)))
    ]


def player_labels() -> dict[int, str]:
    """A player who is merged away or added between two queries has no name for that one moment."""
    return defaultdict(str, {player.pk: player.label for player in Player.objects.only("name", "tag").order_by()})
