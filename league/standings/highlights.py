"""What makes a season fun to follow: the race for first place, its records, and the ratings."""

import datetime
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from django.db.models import Max, Q, Sum
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.models import Participation
from league.models.stage import Name
from league.names import sort_key
from league.standings.outcomes import player_labels, read_matches, until_results_change
from league.standings.points import two_decimals
from league.standings.ranking import NightScore, Tally, running_points
from league.standings.ratings import Rating, rate_players
from league.standings.rows import Scope, ranked_in
from tables.charts import Chart, thinned

_RUNNERS = 6  # more lines than this can't be told apart on a phone


class Holder(NamedTuple):
    player_id: int
    player: str
    date: datetime.date | None


class Record(NamedTuple):
    title: str
    value: int | Decimal
    holders: list[Holder]


class RatedPlayer(NamedTuple):
    player_id: int
    player: str
    rating: Rating


@until_results_change
def race_and_records(scope: Scope) -> tuple[Chart, list[Record]]:
    tallies = {each.player: each.tally for each in ranked_in(scope)}
    labels = player_labels()
    return _race(scope, tallies, labels), _records(scope, tallies, labels)


def _race(scope: Scope, tallies: dict[int, Tally], labels: dict[int, str]) -> Chart:
    """The points of today's leaders as they stood after each night."""
    leaders = list(tallies)[:_RUNNERS]
    nights = sorted({night.night for tally in tallies.values() for night in tally.nights})
    totals = [dict(running_points(tallies[player], scope.scoring, nights)) for player in leaders]
    rows = [
        (date_format(night.date, "CHART_DATE_FORMAT"), [two_decimals(own[night]) for own in totals]) for night in nights
    ]
    shown = [rows[at] for at in thinned(len(rows))]
    return Chart(
        _("The race: the leaders' points after each night"), _("Night"), [labels[player] for player in leaders], shown
    )


def _records(scope: Scope, tallies: dict[int, Tally], labels: dict[int, str]) -> list[Record]:
    nights = [(player, night) for player, tally in tallies.items() for night in tally.nights]
    scores = [score for player, night in nights for score in night.scores]
    single = [score for score in scores if not score.outcome.tournament]
    # Not filtered by player in SQL, which makes SQLite try every player at every table.
    seats = Participation.objects.filter(table__night__season__in=scope.seasons, seat__horses_won__gt=0)
    if scope.of == "season":
        seats = seats.exclude(table__night__weight=0)
    won = seats.values_list("player").annotate(Sum("seat__horses_won"), Max("seat__biggest_pot")).order_by()
    pots = [row for row in won if row[0] in tallies]

    def best(title: str, entries: Iterable[tuple[int | Fraction, int, datetime.date | None]]) -> Record:
        entries = list(entries)
        top = max((value for value, player, date in entries), default=0)
        holders = {player: Holder(player, labels[player], date) for value, player, date in entries if value == top}
        shown = two_decimals(top) if isinstance(top, Fraction) else top
        return Record(title, shown, sorted(holders.values(), key=lambda holder: sort_key(holder.player)))

    def on_its_page(player: int, night: NightScore) -> Fraction:
        adjusted = (each.points for each in tallies[player].adjustments if each.night == night.night.id)
        return sum(adjusted, night.merit.points + scope.scoring.attendance)

    records = [
        best(_("Most points in a night"), ((on_its_page(who, night), who, night.night.date) for who, night in nights)),
        best(_("Most chips gained in a match"), ((s.net or 0, s.player, s.outcome.night.date) for s in single)),
        best(_("Most wins"), ((sum(n.merit.wins for n in tally.nights), who, None) for who, tally in tallies.items())),
        best(_("Most wins in a row"), ((_longest_run(tally), who, None) for who, tally in tallies.items())),
        best(_("Most nights played"), ((len(tally.nights), who, None) for who, tally in tallies.items())),
        best(_("Most horses won"), ((horses, who, None) for who, horses, pot in pots)),
        best(_("Biggest pot"), ((pot, who, None) for who, horses, pot in pots)),
    ]
    return [record for record in records if record.value > 0]


@until_results_change
def ratings_of(seasons: tuple[int, ...]) -> list[RatedPlayer]:
    """Highest first. A freeze-out's tables say nothing of skill, since their stacks start unequal."""
    ratings = rate_players(read_matches(Q(night__season__in=seasons) & ~Q(name=Name.LEVEL)))
    labels = player_labels()
    rated = [RatedPlayer(player, labels[player], rating) for player, rating in ratings.items()]
    return sorted(rated, key=lambda each: (-each.rating.mean, sort_key(each.player)))


def _longest_run(tally: Tally) -> int:
    won = (score.place == 1 for night in tally.nights for score in night.scores)
    return max((sum(run) for _won, run in groupby(won)), default=0)
