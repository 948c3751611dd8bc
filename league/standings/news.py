"""What there is to tell the members after a night."""

from typing import NamedTuple

from league.models import Night
from league.standings.groups import GroupRow, group_names, group_rows, rank_groups
from league.standings.rows import Row, night_standings, season_scope, standings_of
from league.standings.titles import champions

_BEST, _LEADERS, _MOVERS = 3, 5, 3


class News(NamedTuple):
    best: list[Row]  # of the night
    leaders: list[Row]  # of the season, as it stood after that night
    movers: list[Row]
    groups: list[tuple[GroupRow, list[Row]]]  # each with its own leaders
    champions: list[Row]
    next_night: Night | None


def news_of(night: Night) -> News:
    season = night.season
    after, tonight = standings_of(season_scope(season, night.date)), night_standings(night)
    later = season.nights.filter(date__gt=night.date).exclude(status=Night.Status.CANCELLED).order_by("date").first()
    # The arrows of a friendly, or of a night with no results, would be those of the night before.
    climbers = [row for row in after.rows if (row.movement or 0) > 0] if night.weight and tonight else []
    leading = {name: [row for row in group_rows(after, name) if row.rank == 1] for name in group_names(after.groups)}
    return News(
        best=[row for row in tonight if row.rank <= _BEST],
        leaders=[row for row in after.rows if row.rank <= _LEADERS],
        movers=sorted(climbers, key=lambda row: -(row.movement or 0))[:_MOVERS],
        groups=[(each, leading[each.group]) for each in rank_groups(after, season.group_best) if each.counted],
        champions=[] if later else champions(season, after.rows),
        next_night=later,
    )
