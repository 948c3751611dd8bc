"""Divisions and teams: a group's own table, and the table of groups."""

from bisect import bisect_left
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.models import Season
from league.names import name_key, sort_key
from league.standings.points import two_decimals
from league.standings.ranking import ranked
from league.standings.rows import COLUMNS, Row, Standings, explained, season_scope, standings_of


class GroupRow(NamedTuple):
    rank: int
    group: str
    points: Decimal
    counted: list[Row]  # the members whose points these are


def group_names(groups: Mapping[int, str]) -> list[str]:
    return sorted(set(groups.values()), key=sort_key)


def group_called(standings: Standings, typed: str) -> str:
    """In any case and spacing."""
    names = group_names(standings.groups)
    for name in names:
        if name_key(name) == name_key(typed):
            return name
    message = _("The season has no group called %(name)s. It has: %(known)s.")
    raise Refusal(message, name=typed[:100], known=", ".join(names[:10]) or _("none"))


def group_rows(standings: Standings, group: str) -> list[Row]:
    """Its members, ranked among themselves. The season's ranks already have their exact order, now and before."""
    rows = [row for row in standings.rows if standings.groups.get(row.player_id) == group]
    now = [row.rank for row in rows]
    before = sorted(row.rank + row.movement for row in rows if row.movement is not None)

    def among_them(row: Row) -> Row:
        rank = bisect_left(now, row.rank) + 1
        movement = None if row.movement is None else bisect_left(before, row.rank + row.movement) + 1 - rank
        return row._replace(rank=rank, movement=movement)

    return explained([among_them(row) for row in rows], standings.points)


def rank_groups(standings: Standings, best: int | None) -> list[GroupRow]:
    """By the sum of their members' exact points, or of their `best` few."""
    members: dict[str, list[Row]] = {name: [] for name in group_names(standings.groups)}
    for row in standings.rows:
        if (group := standings.groups.get(row.player_id)) and len(members[group]) != best:
            members[group].append(row)
    sums = {name: sum((standings.points[row.player_id] for row in rows), Fraction(0)) for name, rows in members.items()}
    return [GroupRow(rank, name, two_decimals(sums[name]), members[name]) for name, rank in ranked(sums).items()]


def rows_to_export(season: Season) -> list[tuple[Any, ...]]:
    """The standings under their headings. A season that has groups gets two more columns, after the others."""
    standings = standings_of(season_scope(season))
    within = {
        row.player_id: (name, row.rank) for name in group_names(standings.groups) for row in group_rows(standings, name)
    }
    headings, no_group = (("group", "group_rank"), (None, None)) if standings.groups else ((), ())
    rows = ((*row[: len(COLUMNS)], *within.get(row.player_id, no_group)) for row in standings.rows)
    return [(*COLUMNS, *headings), *rows]
