"""What a match is worth. Knows no database: players, nights and matches are just keys."""

import datetime
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from league.schemes import Scheme


@dataclass(frozen=True)
class Scoring:
    scheme: Scheme = Scheme.OPPONENTS_BEATEN
    place_points: tuple[Fraction, ...] = ()
    attendance: Fraction = Fraction(0)
    best_nights: int | None = None


class Finish(NamedTuple):
    player: int
    place: int
    net: int | None  # None in history that has places but no chips


class NightKey(NamedTuple):
    date: datetime.date
    id: int


class Outcome(NamedTuple):
    """A finished match."""

    match: int
    night: NightKey
    sitting: int
    table: int
    finishes: Sequence[Finish]  # of the people: bots never score
    tournament: bool = False  # a whole one; `match` and `night` are then its last
    # Of one that took several evenings: at how many each player sat, friendlies aside.
    evenings: Mapping[int, int] = MappingProxyType({})

    def among_people(self) -> list[Finish]:
        """The people, placed among themselves; nobody if there aren't two of them."""
        if len(self.finishes) < 2:
            return []
        places = sorted(finish.place for finish in self.finishes)
        return [Finish(who, places.index(place) + 1, net) for who, place, net in self.finishes]


class Score(NamedTuple):
    """What one person got from one match."""

    player: int
    outcome: Outcome
    place: int
    people: int
    net: int | None
    points: Fraction


def score_match(outcome: Outcome, scoring: Scoring) -> list[Score]:
    people = outcome.among_people()
    places = [finish.place for finish in people]
    return [
        Score(player, outcome, place, len(people), net, _points(scoring, place, places, net))
        for player, place, net in people
    ]


def two_decimals(points: Fraction) -> Decimal:
    """For display only. Halves round away from zero, as they do on paper."""
    hundredths = math.floor(abs(points) * 100 + Fraction(1, 2))
    return Decimal(hundredths if points >= 0 else -hundredths).scaleb(-2)


def _points(scoring: Scoring, place: int, places: list[int], net: int | None) -> Fraction:
    sharing = places.count(place)
    match scoring.scheme:
        case Scheme.OPPONENTS_BEATEN:
            return opponents_beaten(place, sharing, len(places))
        case Scheme.BY_PLACE:
            return Fraction(sum(scoring.place_points[place - 1 : place - 1 + sharing]), sharing)
        case Scheme.NET_CHIPS:
            return Fraction(net or 0)


@lru_cache
def opponents_beaten(place: int, sharing: int, people: int) -> Fraction:
    below = people - (place - 1) - sharing
    return 10 * (below + Fraction(sharing - 1, 2)) / (people - 1)
