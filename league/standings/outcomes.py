"""Reading finished matches from settled seats, and keeping what is worked out from them until a result changes."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, wraps
from itertools import groupby
from operator import itemgetter
from typing import ParamSpec, TypeVar

from django.db.models import Q
from django.utils.translation import get_language

from league.models import Adjustment, Continuation, Membership, Night, Player, Season, Table, Tournament
from league.standings.decisions import Adjusted, Decisions
from league.standings.points import Finish, NightKey, Outcome, Scheme, Scoring
from league.standings.stages import Progress
from league.standings.tournaments import read_progress
from tables.results import results_version
from tables.this_club import CLUBS_IN_MEMORY, this_club

_P = ParamSpec("_P")
_T = TypeVar("_T")


def until_results_change(function: Callable[_P, _T]) -> Callable[_P, _T]:
    """Remember answers in this process, for each club and language. Callers share them, and so must not change them."""

    def memory_for(_version: str) -> Callable[..., _T]:
        return lru_cache(maxsize=32)(lambda _language, *args, **kwargs: function(*args, **kwargs))

    @lru_cache(maxsize=CLUBS_IN_MEMORY)
    def latest_memory_of(_club: str) -> Callable[[str], Callable[..., _T]]:
        return lru_cache(maxsize=1)(memory_for)

    @wraps(function)
    def remembering(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        return latest_memory_of(this_club().key)(results_version())(get_language(), *args, **kwargs)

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
        read_guests(season_id),
    )


def read_guests(season_id: int) -> frozenset[int]:
    return frozenset(Membership.objects.filter(season=season_id, guest=True).values_list("player", flat=True))


def read_groups(season_id: int) -> dict[int, str]:
    """By player."""
    return dict(Membership.objects.filter(season=season_id).exclude(group="").values_list("player", "group"))


def read_outcomes(tables: Q) -> list[Outcome]:
    """What counts in a season. A tournament with any of these tables is one match, once it is finished.

    It belongs to its last evening, which may be none of these tables' nights.
    """
    nights = Table.objects.filter(tables, stage__isnull=False).values("night")
    continued = Continuation.objects.filter(night__in=nights).values("tournament")
    held = Tournament.objects.filter(Q(night__in=nights) | Q(pk__in=continued)).select_related("night")
    outcomes = read_matches(tables & Q(stage=None))
    for tournament, progress in read_progress(list(held)).items():
        if progress.finished and all(table.settled for table in progress.tables):
            outcomes.append(_as_one_match(progress, {night.pk: night for night in tournament.evenings}))
    return outcomes


def _as_one_match(progress: Progress, nights: dict[int, Night]) -> Outcome:
    last, finishes = progress.tables[-1], progress.finishes()
    outcome = Outcome(
        last.match, NightKey(nights[last.night].date, last.night), last.sitting, last.number, finishes, True
    )
    if progress.tables[0].night == last.night:
        return outcome
    sat = {(player, table.night) for table in progress.tables if table.counts for player in table.players}
    attended = Counter(player for player, night in sat if nights[night].weight)
    return outcome._replace(evenings={finish.player: attended[finish.player] for finish in finishes})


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
