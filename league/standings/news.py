"""What there is to tell the members after a night."""

import datetime
from typing import NamedTuple

from league.models import Night
from league.standings.groups import GroupRow, group_names, group_rows, rank_groups
from league.standings.rows import Row, night_standings, season_scope, standings_of
from league.standings.titles import champions
from tables.models import Match

_BEST, _LEADERS, _MOVERS = 3, 5, 3
_SMALL_CLUB = 12  # players; the news lists them all


class News(NamedTuple):
    best: list[Row]  # of the night
    leaders: list[Row]  # of the season, as it stands now
    movers: list[Row]
    groups: list[tuple[GroupRow, list[Row]]]  # each with its own leaders
    champions: list[Row]
    next_night: Night | None


def news_of(night: Night, today: datetime.date | None = None) -> News:
    """The next night is the first from `today` on, however long ago this one was."""
    season = night.season
    after, tonight = standings_of(season_scope(season)), night_standings(night)
    later = season.nights.filter(date__gt=night.date).exclude(status=Night.Status.CANCELLED).order_by("date")
    played_since = later.filter(tables__match__status=Match.Status.FINISHED)
    coming = later.filter(date__gte=today or night.date).exclude(pk__in=played_since.values("pk")).first()
    # The arrows are those of the last night that counted, which a friendly or a night entered late is not.
    is_latest = night.weight and tonight and not played_since.exclude(weight=0).exists()
    climbers = [row for row in after.rows if (row.movement or 0) > 0] if is_latest else []
    leading = {name: [row for row in group_rows(after, name) if row.rank == 1] for name in group_names(after.groups)}
    return News(
        best=[row for row in tonight if row.rank <= _BEST],
        leaders=[row for row in after.rows if row.rank <= _LEADERS or len(after.rows) <= _SMALL_CLUB],
        movers=sorted(climbers, key=lambda row: -(row.movement or 0))[:_MOVERS],
        groups=[(each, leading[each.group]) for each in rank_groups(after, season.group_best) if each.counted],
        champions=[] if later.exists() else champions(season, after.rows),
        next_night=coming,
    )
