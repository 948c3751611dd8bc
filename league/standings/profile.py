"""What a player's page says about them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Max, Sum
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.models import Participation
from league.names import sort_key
from league.standings.outcomes import player_labels
from league.standings.points import Score, two_decimals
from league.standings.ranking import Tally, running_points
from league.standings.rows import Scope
from tables.charts import Chart, thinned

_FORM = 8  # matches
_RIVALS = 20


class Rivalry(NamedTuple):
    player_id: int
    player: str
    matches: int
    above: int
    level: int
    below: int


@dataclass(frozen=True)
class Profile:
    """Unlike a row of the standings, this counts dropped nights too."""

    matches: int
    wins: int
    net_chips: int
    form: list[Score]  # oldest first
    charts: list[Chart]
    rivalries: list[Rivalry]
    horses_won: int
    biggest_pot: int


def profile_of(scope: Scope, player_id: int, tally: Tally) -> Profile:
    scores = [score for night in tally.nights for score in night.scores]
    seats = Participation.objects.filter(player=player_id, table__night__season__in=scope.seasons)
    pots = (seats.exclude(table__night__weight=0) if scope.of == "season" else seats).aggregate(
        horses=Sum("seat__horses_won", default=0), biggest=Max("seat__biggest_pot", default=0)
    )
    return Profile(
        matches=len(scores),
        wins=sum(night.merit.wins for night in tally.nights),
        net_chips=sum(night.merit.net_chips for night in tally.nights),
        form=scores[-_FORM:],
        charts=_charts(tally, scope),
        rivalries=rivalries(scores, player_labels()),
        horses_won=pots["horses"],
        biggest_pot=pots["biggest"],
    )


def _charts(tally: Tally, scope: Scope) -> list[Chart]:
    if len(tally.nights) < 2:
        return []
    dates = [date_format(night.night.date, "CHART_DATE_FORMAT") for night in tally.nights]
    points = [two_decimals(total) for night, total in running_points(tally, scope.scoring)]
    chips = list(accumulate(night.merit.net_chips for night in tally.nights))
    shown = thinned(len(dates))
    return [
        Chart(_("Points over time"), _("Night"), [_("Points")], [(dates[at], [points[at]]) for at in shown]),
        Chart(_("Chips over time"), _("Night"), [_("Net chips")], [(dates[at], [chips[at]]) for at in shown]),
    ]


def rivalries(scores: list[Score], labels: dict[int, str]) -> list[Rivalry]:
    """Against those met most often: how often the player finished above, level and below."""
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for score in scores:
        for other, place, _net in score.outcome.among_people():
            if other != score.player:
                met[other][(place > score.place) - (place < score.place)] += 1
    each = [Rivalry(other, labels[other], how.total(), how[1], how[0], how[-1]) for other, how in met.items()]
    return sorted(each, key=lambda rivalry: (-rivalry.matches, sort_key(rivalry.player)))[:_RIVALS]
