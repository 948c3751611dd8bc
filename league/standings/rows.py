"""The standings as they are shown. Screens, the API, the command and exports all take their rows from here."""

import datetime
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q

from league.models import Night, Participation, Season
from league.names import sort_key
from league.standings.outcomes import player_labels, read_outcomes, scoring_of, until_results_change
from league.standings.points import Scoring, two_decimals
from league.standings.ranking import Merit, Subtotal, Tally, rank_after, rank_players, subtotals_by_player


class Row(NamedTuple):
    rank: int
    player: str
    points: Decimal
    matches: int
    wins: int
    net_chips: int
    nights: int
    movement: int | None
    player_id: int

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {"points": float(self.points)}


COLUMNS = Row._fields[:6]


class Scope(NamedTuple):
    """Which matches are ranked, and how."""

    seasons: tuple[int, ...]
    scoring: Scoring = Scoring()
    first: datetime.date = datetime.date.min
    last: datetime.date = datetime.date.max

    @property
    def tables(self) -> Q:
        return Q(night__season__in=self.seasons, night__date__range=(self.first, self.last))

    def tables_of(self, player_id: int) -> Q:
        return self.tables & Q(pk__in=Participation.objects.filter(player=player_id).values("table"))


@dataclass(frozen=True)
class Standings:
    rows: list[Row]
    key: str = field(default_factory=lambda: uuid.uuid4().hex)  # for caching what is rendered from these rows


def season_scope(season: Season, after: datetime.date = datetime.date.max) -> Scope:
    return Scope((season.pk,), scoring_of(season), last=after)


def night_scope(night: Night) -> Scope:
    return Scope((night.season_id,), scoring_of(night.season), night.date, night.date)


def season_standings(season: Season) -> list[Row]:
    return standings_of(season_scope(season)).rows


def night_standings(night: Night) -> list[Row]:
    return standings_of(night_scope(night)).rows


def standings_of(scope: Scope) -> Standings:
    """Anyone may ask for the season as it stood on any date, so all dates share one reading of its results."""
    if scope.first != datetime.date.min or scope.last == datetime.date.max:
        return _standings(scope)
    subtotals, labels, key = _every_date(scope._replace(last=datetime.date.max))
    rows = (
        _row(rank, player, labels[player], then.merit, then.matches, then.nights, movement)
        for rank, player, then, movement in rank_after(subtotals, scope.last)
    )
    return Standings(_in_order(rows), f"{key}-{scope.last}")


@until_results_change
def _standings(scope: Scope) -> Standings:
    ranked = rank_players(read_outcomes(scope.tables), scope.scoring)
    labels = player_labels()
    rows = (
        _row(rank, player, labels[player], tally.merit, tally.matches, len(tally.nights), movement)
        for rank, player, tally, movement in ranked
    )
    return Standings(_in_order(rows))


@until_results_change
def _every_date(scope: Scope) -> tuple[dict[int, list[Subtotal]], dict[int, str], str]:
    return subtotals_by_player(read_outcomes(scope.tables), scope.scoring), player_labels(), uuid.uuid4().hex


def _row(rank: int, player: int, label: str, merit: Merit, matches: int, nights: int, movement: int | None) -> Row:
    return Row(rank, label, two_decimals(merit.points), matches, merit.wins, merit.net_chips, nights, movement, player)


def _in_order(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.rank, sort_key(row.player), row.player_id))


def tally_of(scope: Scope, player_id: int) -> Tally | None:
    """The sum behind one row."""
    ranked = rank_players(read_outcomes(scope.tables_of(player_id)), scope.scoring)
    return next((standing.tally for standing in ranked if standing.player == player_id), None)
