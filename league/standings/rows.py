"""The standings as they are shown. Screens, the API, the command and exports all take their rows from here."""

import datetime
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import Literal, NamedTuple

from django.db.models import Q

from league.models import Night, Participation, Season
from league.names import sort_key
from league.standings.decisions import NOTHING_DECIDED, Decisions
from league.standings.outcomes import (
    player_labels,
    read_decisions,
    read_groups,
    read_outcomes,
    scoring_of,
    until_results_change,
)
from league.standings.points import Outcome, Scoring, two_decimals
from league.standings.ranking import Merit, Standing, Subtotal, Tally, rank_after, rank_players, subtotals_by_player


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
    parted_by: str = ""  # from the next below, who shows the same points: "wins", "chips" or "fraction"

    def to_json(self) -> dict[str, object]:
        return dict(zip(self._fields[:-1], self, strict=False)) | {"points": float(self.points)}


COLUMNS = Row._fields[:6]


class Scope(NamedTuple):
    """Which matches are ranked, and how."""

    seasons: tuple[int, ...]
    scoring: Scoring = Scoring()
    first: datetime.date = datetime.date.min
    last: datetime.date = datetime.date.max
    of: Literal["matches", "season", "night"] = "matches"  # bare matches have no weights, adjustments or guests

    @property
    def tables(self) -> Q:
        return Q(night__season__in=self.seasons, night__date__range=(self.first, self.last))

    def tables_of(self, player_id: int) -> Q:
        return self.tables & Q(pk__in=Participation.objects.filter(player=player_id).values("table"))


@dataclass(frozen=True)
class Standings:
    rows: list[Row]
    key: str = field(default_factory=lambda: uuid.uuid4().hex)  # for caching what is rendered from these rows
    # By player.
    points: dict[int, Fraction] = field(default_factory=dict)
    groups: dict[int, str] = field(default_factory=dict)


def season_scope(season: Season, after: datetime.date = datetime.date.max) -> Scope:
    return Scope((season.pk,), scoring_of(season), last=after, of="season")


def night_scope(night: Night) -> Scope:
    scoring = scoring_of(night.season)
    scoring = scoring if night.weight else replace(scoring, attendance=Fraction(0))
    return Scope((night.season_id,), scoring, night.date, night.date, of="night")


def decisions_in(scope: Scope) -> Decisions:
    if scope.of == "matches":
        return NOTHING_DECIDED
    decisions = read_decisions(scope.seasons[0])
    if scope.of == "night":
        return decisions.for_night(scope.last)
    return replace(decisions, adjustments=[each for each in decisions.adjustments if each.date <= scope.last])


def outcomes_in(scope: Scope, player_id: int | None = None) -> list[Outcome]:
    """All of them, or those that one player was in."""
    found = read_outcomes(scope.tables_of(player_id) if player_id else scope.tables)
    return [outcome for outcome in found if outcome.night.date <= scope.last]


def ranked_in(scope: Scope) -> list[Standing]:
    """Everyone, with the sum behind their row. Read afresh."""
    return rank_players(outcomes_in(scope), scope.scoring, decisions_in(scope))


def season_standings(season: Season) -> list[Row]:
    return standings_of(season_scope(season)).rows


def night_standings(night: Night) -> list[Row]:
    return standings_of(night_scope(night)).rows


def standings_of(scope: Scope) -> Standings:
    """Anyone may ask for the season as it stood on any date, so all dates share one reading of its results."""
    if scope.first != datetime.date.min or scope.last == datetime.date.max:
        return _standings(scope)
    subtotals, decisions, groups, labels, key = _every_date(scope._replace(last=datetime.date.max))
    ranked = list(rank_after(subtotals, scope.last, decisions))
    rows = (
        _row(rank, player, labels[player], then.merit, then.matches, then.nights, movement)
        for rank, player, then, movement in ranked
    )
    points = {player: then.merit.points for _rank, player, then, _movement in ranked}
    return Standings(explained(_in_order(rows), points), f"{key}-{scope.last}", points, groups)


@until_results_change
def _standings(scope: Scope) -> Standings:
    ranked = ranked_in(scope)
    points = {each.player: each.tally.merit.points for each in ranked}
    return Standings(explained(rows_of(ranked, player_labels()), points), points=points, groups=_groups_in(scope))


def rows_of(ranked: Iterable[Standing], labels: dict[int, str]) -> list[Row]:
    return _in_order(
        _row(rank, player, labels[player], tally.merit, tally.matches, tally.attended, movement)
        for rank, player, tally, movement in ranked
    )


@until_results_change
def _every_date(scope: Scope) -> tuple[dict[int, list[Subtotal]], Decisions, dict[int, str], dict[int, str], str]:
    decisions = decisions_in(scope)
    subtotals = subtotals_by_player(read_outcomes(scope.tables), scope.scoring, decisions)
    return subtotals, decisions, _groups_in(scope), player_labels(), uuid.uuid4().hex


def decimals(rows: Iterable[Row]) -> int:
    """How many a column of points needs: none, in a club whose points are all whole."""
    return 2 if any(row.points % 1 for row in rows) else 0


def explained(rows: list[Row], points: Mapping[int, Fraction]) -> list[Row]:
    """The rows, best first, with what parted those who look level. `points` are the exact ones."""

    def parted_by(row: Row, below: Row | None) -> str:
        if not below or below.points != row.points:
            return ""
        if points[row.player_id] != points[below.player_id]:
            return "fraction"
        return "wins" if row.wins != below.wins else "chips"

    sharing = [list(group) for _rank, group in groupby(rows, attrgetter("rank"))]
    return [
        row._replace(parted_by=parted_by(row, below[0] if below else None))
        for group, below in zip_longest(sharing, sharing[1:])
        for row in group
    ]


def _groups_in(scope: Scope) -> dict[int, str]:
    return read_groups(scope.seasons[0]) if scope.of == "season" else {}


def _row(rank: int, player: int, label: str, merit: Merit, matches: int, nights: int, movement: int | None) -> Row:
    return Row(rank, label, two_decimals(merit.points), matches, merit.wins, merit.net_chips, nights, movement, player)


def _in_order(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.rank, sort_key(row.player), row.player_id))


def tally_of(scope: Scope, player_id: int) -> Tally | None:
    """The sum behind one row."""
    ranked = rank_players(outcomes_in(scope, player_id), scope.scoring, decisions_in(scope))
    return next((standing.tally for standing in ranked if standing.player == player_id), None)
