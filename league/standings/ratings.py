"""Ratings from places, always worked out from the whole history, so that a correction leaves no trace.

All of a day's matches are rated from the ratings that the day began with. Sitting and table numbers follow the order
in which someone typed the results, and so must decide nothing.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from openskill.models import BradleyTerryFull

from league.standings.points import Outcome


class Rating(NamedTuple):
    mean: float = 1500.0
    deviation: float = 100.0

    @property
    def margin(self) -> float:
        """The true strength is probably within this much of the mean."""
        return 2 * self.deviation

    @property
    def low(self) -> float:
        return self.mean - self.margin

    @property
    def high(self) -> float:
        return self.mean + self.margin


_DRIFT = 3.0  # the doubt that each day of play adds, since people change
# Every pair at a table is compared, so among equals a better place always gains more, ties or not. openskill's own
# gamma would keep a newcomer's doubt for hundreds of matches. benchmarks/ratings.py chose the model and its beta.
MODEL = BradleyTerryFull(beta=300.0, tau=0.0, gamma=lambda *_: 1.0)


def rate_players(outcomes: Iterable[Outcome], model: Any = MODEL) -> dict[int, Rating]:
    ratings: dict[int, Rating] = {}
    in_order = sorted(outcomes, key=lambda outcome: outcome.night.date)
    for _, day in groupby(in_order, key=lambda outcome: outcome.night.date):
        matches = [{who: place for who, place, _ in outcome.among_people()} for outcome in day]
        before = {player: _drifted(ratings.get(player)) for places in matches for player in places}
        after = defaultdict(list)
        for places in filter(None, matches):
            for player, rating in _rate_match(places, before, model):
                after[player].append(rating)
        ratings |= {player: _combined(before[player], each) for player, each in after.items()}
    return ratings


def _drifted(rating: Rating | None) -> Rating:
    return Rating(rating.mean, math.hypot(rating.deviation, _DRIFT)) if rating else Rating()


def _rate_match(places: Mapping[int, int], before: Mapping[int, Rating], model: Any) -> Iterator[tuple[int, Rating]]:
    # Floats add up differently in another order, so the order comes from the numbers alone, and equals share an answer.
    entries = sorted((place, before[player]) for player, place in places.items())
    teams = model.rate([[model.rating(*rating)] for _, rating in entries], ranks=[place for place, _ in entries])
    rated = {entry: Rating(team[0].mu, team[0].sigma) for entry, team in zip(entries, teams, strict=True)}
    return ((player, rated[place, before[player]]) for player, place in places.items())


def _combined(before: Rating, each: list[Rating]) -> Rating:
    """Add up what each match taught, as independent evidence about one normal distribution."""
    precision = before.deviation**-2 + math.fsum(after.deviation**-2 - before.deviation**-2 for after in each)
    shift = math.fsum((after.mean - before.mean) / after.deviation**2 for after in each)
    return Rating(before.mean + shift / precision, precision**-0.5)
