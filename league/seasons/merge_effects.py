"""What merging two players would do to the seasons that they played in."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from league.models import Participation, Player, Season
from league.players.merging import merge_players
from league.standings.rows import Row, season_standings
from league.standings.titles import champions


class Effect(NamedTuple):
    season: Season
    ranks: list[tuple[str, int | None, int | None]]  # of each player whose rank changes: before, and after
    champions: tuple[list[str], list[str]] | None  # before and after, if they differ


def merge_effects(duplicate: Player, kept: Player) -> list[Effect]:
    """It merges them and rolls back, so that it can't differ from the real thing."""
    played = Participation.objects.filter(player=duplicate).values("table__night__season")
    decided = Q(pk__in=duplicate.adjustments.values("season")) | Q(pk__in=duplicate.memberships.values("season"))
    seasons = list(Season.objects.filter(Q(pk__in=played) | decided))
    before = [_table(season) for season in seasons]
    with transaction.atomic():
        merge_players(duplicate.pk, kept.pk, "")
        after = [_table(season) for season in seasons]
        transaction.set_rollback(True)

    effects = []
    for season, (old_rows, old_champions), (new_rows, new_champions) in zip(seasons, before, after, strict=True):
        old, new = ({row.player_id: row.rank for row in rows} for rows in (old_rows, new_rows))
        old.setdefault(kept.pk, old.get(duplicate.pk, 0))
        everyone = {row.player_id: row.player for row in (*new_rows, *old_rows) if row.player_id != duplicate.pk}
        ranks = [
            (name, old.get(pk) or None, new.get(pk)) for pk, name in everyone.items() if old.get(pk) != new.get(pk)
        ]
        holders = {kept.pk if row.player_id == duplicate.pk else row.player_id for row in old_champions}
        names = ([row.player for row in old_champions], [row.player for row in new_champions])
        title_moves = holders != {row.player_id for row in new_champions}
        if ranks or title_moves:
            effects.append(Effect(season, ranks, names if title_moves else None))
    return effects


def _table(season: Season) -> tuple[list[Row], list[Row]]:
    rows = season_standings(season)
    return rows, champions(season, rows)
