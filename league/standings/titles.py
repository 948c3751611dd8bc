"""Who has won each tournament, and who is a season's champion."""

from decimal import Decimal
from typing import NamedTuple

from league.models import Night, Player, Season, Tournament
from league.standings.outcomes import read_guests, until_results_change
from league.standings.ranking import ranked
from league.standings.rows import Row, season_standings
from league.standings.stages import Progress
from league.standings.tournaments import read_progress


class Title(NamedTuple):
    night: Night  # its last evening
    winners: list[int]
    players: int
    decides_season: bool
    tournament: Tournament
    champions: list[int]  # of the season, if it decides that


def champions(season: Season, rows: list[Row] | None = None) -> list[Row]:
    """Of the season's `rows`: those whom its play-off has made champion, or else its leaders once it is closed."""
    if not season.closed and not any(title.champions for title in titles_in((season.pk,))):
        return []
    rows = season_standings(season) if rows is None else rows
    return play_off_winners(season, rows) or [row for row in rows if row.rank == 1 and season.closed]


def play_off_winners(season: Season, rows: list[Row]) -> list[Row]:
    """A champion whose only night was a friendly play-off has no row in the season, and is given an empty one."""
    winners = {player for title in titles_in((season.pk,)) for player in title.champions}
    found = [row for row in rows if row.player_id in winners]
    rowless = Player.objects.filter(pk__in=winners - {row.player_id for row in found}) if winners else ()
    return found + [Row(len(rows) + 1, each.label, Decimal("0.00"), 0, 0, 0, 0, None, each.pk) for each in rowless]


def champions_by(tournament: Tournament, progress: Progress) -> list[int]:
    """Those whom a finished tournament makes the season's champion: the best placed who are not guests."""
    if not (progress.format.decides_title and progress.finished):
        return []
    guests = read_guests(tournament.night.season_id)
    members = {player: -rank for player, rank in progress.order.items() if player not in guests}
    return [player for player, rank in ranked(members).items() if rank == 1]


@until_results_change
def titles_in(seasons: tuple[int, ...]) -> list[Title]:
    """The latest first."""
    held = Tournament.objects.filter(night__season__in=seasons).select_related("night__season")
    titles = [
        Title(
            next(night for night in tournament.evenings if night.pk == progress.tables[-1].night),
            [player for player, rank in progress.order.items() if rank == 1],
            len(progress.order),
            progress.format.decides_title,
            tournament,
            champions_by(tournament, progress),
        )
        for tournament, progress in read_progress(list(held)).items()
        if progress.finished
    ]
    return sorted(titles, key=lambda title: title.night.date, reverse=True)
