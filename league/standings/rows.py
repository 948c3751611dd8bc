"""The standings as they are shown. Screens, the API, the command and exports all take their rows from here."""

import datetime
import uuid
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q

from league.models import Night, Participation, Season
from league.names import name_key
from league.standings.outcomes import player_labels, read_outcomes, scoring_of, until_results_change
from league.standings.points import Scoring, two_decimals
from league.standings.ranking import Tally, rank_players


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


@until_results_change
def standings_of(scope: Scope) -> Standings:
    ranked = rank_players(read_outcomes(scope.tables), scope.scoring)
    labels = player_labels()
    rows = [
        Row(
            rank=rank,
            player=labels[player],
            points=two_decimals(tally.merit.points),
            matches=tally.matches,
            wins=tally.merit.wins,
            net_chips=tally.merit.net_chips,
            nights=len(tally.nights),
            movement=movement,
            player_id=player,
        )
        for rank, player, tally, movement in ranked
    ]
    return Standings(sorted(rows, key=lambda row: (row.rank, name_key(row.player), row.player_id)))


def tally_of(scope: Scope, player_id: int) -> Tally | None:
    """The sum behind one row."""
    ranked = rank_players(read_outcomes(scope.tables_of(player_id)), scope.scoring)
    return next((standing.tally for standing in ranked if standing.player == player_id), None)
