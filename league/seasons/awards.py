"""What is given out at a season's presentation evening, and what goes on the honours board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import Min
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Season
from league.names import sort_key
from league.seasons.current import previous_season
from league.standings.groups import group_names, group_rows
from league.standings.highlights import race_and_records
from league.standings.outcomes import player_labels
from league.standings.rows import Row, Standings, season_scope, season_standings, standings_of
from league.standings.titles import Title, champions, titles_in
from league.standings.wording import how_the_title_was_won


class Award(NamedTuple):
    title: str
    winners: list[str]  # everyone who shares it
    detail: str
    is_the_title: bool = False


class Honours(NamedTuple):
    season: Season
    champions: list[str]
    cups: list[Award]


def awards_of(season: Season) -> list[Award]:
    """In the order in which they are given, ending on the champion. One that nobody has earned is left out."""
    standings = standings_of(season_scope(season))
    winners = [row.player for row in champions(season, standings.rows)]
    title = ngettext("Champion", "Joint champions", len(winners))
    awards = [
        *_biggest_pot(season),
        *_most_improved(season, standings.rows),
        *_best_attendance(standings.rows),
        *_most_wins(season),
        *_cups(titles_in((season.pk,)), player_labels()),
        *_divisions(standings),
        *([Award(title, winners, how_the_title_was_won(season), is_the_title=True)] if winners else []),
    ]
    return [award._replace(winners=sorted(award.winners, key=sort_key)) for award in awards]


def honours_of(seasons: Sequence[Season]) -> list[Honours]:
    """Of those that have a champion or a cup's winner, the latest first."""
    ids, labels = tuple(season.pk for season in seasons), player_labels()
    played = Season.objects.filter(pk__in=ids).annotate(began=Min("nights__date")).exclude(began=None)
    titles, board = titles_in(ids), []
    for season in played.order_by("-began"):
        own = [title for title in titles if title.night.season_id == season.pk]
        board.append(Honours(season, [row.player for row in champions(season)], list(_cups(own, labels))))
    return [honours for honours in board if honours.champions or honours.cups]


def _biggest_pot(season: Season) -> Iterator[Award]:
    if found := _record(season, _("Biggest pot")):
        count, winners = found
        yield Award(_("Biggest pot"), winners, ngettext("%(count)s chip", "%(count)s chips", count) % {"count": count})


def _most_wins(season: Season) -> Iterator[Award]:
    if found := _record(season, _("Most wins")):
        count, winners = found
        yield Award(_("Most wins"), winners, ngettext("%(count)s win", "%(count)s wins", count) % {"count": count})


def _record(season: Season, title: str) -> tuple[int, list[str]] | None:
    """As the season's Records page has it."""
    records = (record for record in race_and_records(season_scope(season))[1] if record.title == title)
    return next(((int(record.value), [holder.player for holder in record.holders]) for record in records), None)


def _best_attendance(rows: list[Row]) -> Iterator[Award]:
    if most := max((row.nights for row in rows), default=0):
        detail = ngettext("%(count)s night", "%(count)s nights", most) % {"count": most}
        yield Award(_("Best attendance"), [row.player for row in rows if row.nights == most], detail)


def _most_improved(season: Season, rows: list[Row]) -> Iterator[Award]:
    last = previous_season(season)
    before = {row.player_id: row.rank for row in season_standings(last)} if last else {}
    gains = [(before[row.player_id] - row.rank, row.player) for row in rows if row.player_id in before]
    if (most := max((gain for gain, _player in gains), default=0)) > 0:
        detail = ngettext("Up %(count)s place since %(season)s", "Up %(count)s places since %(season)s", most)
        winners = [player for gain, player in gains if gain == most]
        yield Award(_("Most improved"), winners, detail % {"count": most, "season": last})


def _cups(titles: list[Title], labels: dict[int, str]) -> Iterator[Award]:
    """The earliest first. A play-off whose winner is the season's champion is no cup besides."""
    for title in reversed(titles):
        if set(title.winners) != set(title.champions):
            winners = sorted((labels[player] for player in title.winners), key=sort_key)
            yield Award(title.tournament.display_name, winners, date_format(title.night.date))


def _divisions(standings: Standings) -> Iterator[Award]:
    """The last by name comes first, so that "Division 1" leads up to the champion."""
    for name in reversed(group_names(standings.groups)):
        if top := [row for row in group_rows(standings, name) if row.rank == 1]:
            yield Award(name, [row.player for row in top], _("First in the group"))
