"""Who has won each tournament."""

from typing import NamedTuple

from league.models import Night, Season, Tournament
from league.standings.outcomes import until_results_change
from league.standings.rows import Row
from league.standings.tournaments import read_progress


class Title(NamedTuple):
    night: Night
    winners: list[int]
    players: int
    decides_season: bool


def champions(season: Season, rows: list[Row]) -> list[Row]:
    """Of the season's `rows`: the winner of its play-off, or else its leaders once it is closed."""
    return play_off_winners(season, rows) or [row for row in rows if row.rank == 1 and season.closed]


def play_off_winners(season: Season, rows: list[Row]) -> list[Row]:
    winners = {player for title in titles_in((season.pk,)) if title.decides_season for player in title.winners}
    return [row for row in rows if row.player_id in winners]


@until_results_change
def titles_in(seasons: tuple[int, ...]) -> list[Title]:
    """The latest first."""
    held = Tournament.objects.filter(night__season__in=seasons).select_related("night__season").order_by("-night__date")
    return [
        Title(
            tournament.night,
            [player for player, rank in progress.order.items() if rank == 1],
            len(progress.order),
            progress.format.decides_title,
        )
        for tournament, progress in read_progress(list(held)).items()
        if progress.finished
    ]
