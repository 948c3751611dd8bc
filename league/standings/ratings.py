"""Ratings from places, always worked out from the whole history, so that a correction leaves no trace.

All of a day's matches are rated from the ratings that the day began with. Sitting and table numbers follow the order
in which someone typed the results, and so must decide nothing.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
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


class Model(NamedTuple):
    openskill: Any
    by_pairs: bool  # it compares every two at a table, so among equals a better place always gains more, ties or not


def with_luck(kind: Any, beta: float, by_pairs: bool = True) -> Model:
    # openskill's own gamma would keep a newcomer's doubt for hundreds of matches.
    return Model(kind(beta=beta, tau=0.0, gamma=lambda *_: 1.0), by_pairs)


_MODEL = with_luck(BradleyTerryFull, 225.0)  # chosen by benchmarks/ratings.py


def rate_players(outcomes: Iterable[Outcome], model: Model = _MODEL) -> dict[int, Rating]:
    ratings: dict[int, Rating] = {}
    in_order = sorted(outcomes, key=lambda outcome: outcome.night.date)
    for _, day in groupby(in_order, key=lambda outcome: outcome.night.date):
        matches = [{who: place for who, place, _ in outcome.among_people()} for outcome in day]
        before = {player: _drifted(ratings.get(player)) for places in matches for player in places}
        after = defaultdict(list)
        for places in filter(None, matches):
            # A player's comparisons all rest on their one run of luck, so together they say only this share as much.
            worth = 3 / (len(places) + 1) if model.by_pairs else 1.0
            for player, rating in _rate_match(places, before, model):
                after[player].append((rating, worth))
        ratings |= {player: _combined(before[player], each) for player, each in after.items()}
    return ratings


def _drifted(rating: Rating | None) -> Rating:
    return Rating(rating.mean, math.hypot(rating.deviation, _DRIFT)) if rating else Rating()


def _rate_match(places: Mapping[int, int], before: Mapping[int, Rating], model: Model) -> Iterator[tuple[int, Rating]]:
    # Floats add up differently in another order, so the order comes from the numbers alone, and equals share an answer.
    rated = _rate_entries(tuple(sorted((place, before[player]) for player, place in places.items())), model)
    return ((player, rated[place, before[player]]) for player, place in places.items())


@lru_cache(maxsize=20_000)  # matches, at about 2 KB each: a new result leaves those of earlier days as they were
def _rate_entries(entries: tuple[tuple[int, Rating], ...], model: Model) -> Mapping[tuple[int, Rating], Rating]:
    teams = model.openskill.rate(
        [[model.openskill.rating(*rating)] for _, rating in entries], ranks=[place for place, _ in entries]
    )
    return {entry: Rating(team[0].mu, team[0].sigma) for entry, team in zip(entries, teams, strict=True)}


def _combined(before: Rating, each: list[tuple[Rating, float]]) -> Rating:
    """Add up what each match taught, as independent evidence about one normal distribution."""
    prior = before.deviation**-2
    precision = prior + math.fsum(worth * (after.deviation**-2 - prior) for after, worth in each)
    shift = math.fsum(worth * (after.mean - before.mean) / after.deviation**2 for after, worth in each)
    return Rating(before.mean + shift / precision, precision**-0.5)
