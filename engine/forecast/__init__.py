"""How long a match will take, by simulation. The same rules always give the same answer."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from statistics import median_low
from typing import Any, NamedTuple

from engine.forecast.table import Table
from engine.rules import Rules, check_table_size

LONGEST = 2000  # rounds; beyond this the answer is "more than"

_HORIZON = LONGEST + 100  # a little further, so that chance doesn't tip a match just under the bound over it
_PILOT, _PILOT_ROUNDS = 100, 300
# By the share of the pilot's matches that end. Long ones cost more; if none ends, they vary little or are too long.
_MATCHES = [(1, 4000), (0.5, 2400), (0.3, 1800), (0.1, 1400), (0.01, 1000), (0, 200)]
_SHORT_MATCHES = 1500  # of a few fixed rounds, which need no pilot
_BARS = 12
_OFF_THE_CHART = 0.015  # the longest matches change no figure, and would take as long to play as all the rest


class Bar(NamedTuple):
    first: int  # rounds
    last: int
    share: float


@dataclass(frozen=True, slots=True)
class Forecast:
    median: int | None  # None is more than LONGEST
    p90: int | None
    chart: tuple[Bar, ...]
    longer: float  # the share of matches that are off the end of the chart
    out_early: float  # the chance that someone is out while others play on
    first_out: int | None  # the usual round for that
    idle: int | None  # the rounds that player then usually sits through, up to the bound
    biggest_pot: int
    matches: int

    @property
    def bounded(self) -> bool:
        return self.p90 is None

    def to_json(self) -> dict[str, Any]:
        return {
            "median": self.median,
            "p90": self.p90,
            "chart": [{"first": bar.first, "last": bar.last, "share": bar.share} for bar in self.chart],
            "longer": self.longer,
            "out_early": self.out_early,
            "first_out": self.first_out,
            "idle": self.idle,
            "biggest_pot": self.biggest_pot,
            "matches": self.matches,
            "more_than": LONGEST if self.bounded else None,
        }


class Suggestion(NamedTuple):
    changes: dict[str, int]  # keys of the rules
    median: int


@lru_cache(maxsize=256)
def forecast(rules: Rules, seats: int) -> Forecast:
    return _summary(_sample(rules, seats, _OFF_THE_CHART))


@lru_cache(maxsize=32)
def sample_lengths(rules: Rules, seats: int) -> list[int]:
    """The rounds of many matches, shortest first and with the longest played out, for a sitting that waits for them."""
    return sorted(table.rounds for table in _sample(rules, seats, 0))


def _sample(rules: Rules, seats: int, stragglers: float) -> list[Table]:
    check_table_size(seats)
    rng, opening = Random(0), Table.opening((rules.chips,) * seats)
    matches = _SHORT_MATCHES
    if (rules.rounds or _HORIZON) >= _PILOT_ROUNDS:
        pilot = play_tables(rules, [opening] * _PILOT, _PILOT_ROUNDS, rng)
        over = sum(table.rounds < _PILOT_ROUNDS for table in pilot) / _PILOT
        matches = next(matches for least, matches in _MATCHES if over >= least)
    return play_tables(rules, [opening] * matches, _HORIZON, rng, int(matches * stragglers))


def play_tables(rules: Rules, openings: Sequence[Table], horizon: int, rng: Random, stragglers: int = 0) -> list[Table]:
    """How each of these tables ends, or stands at the horizon. See `model.play_from`."""
    from engine.forecast.model import play_from  # noqa: PLC0415 - NumPy is slow to load, and most runs forecast nothing

    return play_from(rules, openings, horizon, rng, stragglers)


def suggest(rules: Rules, seats: int, rounds: int) -> Suggestion:
    """The gentlest change that ends nine matches in ten within so many rounds."""
    rounds = max(1, min(rounds, LONGEST))
    if rules.rounds is None:
        steps = [every for every in (20, 10, 5, 3, 2, 1) if every < (rules.raise_every or rounds)]
        first = bisect_left(steps, True, key=lambda every: _fits(replace(rules, raise_every=every), seats, rounds))
        for every in steps[first : first + 2]:
            outlook = forecast(replace(rules, raise_every=every), seats)
            if outlook.median and outlook.p90 and outlook.p90 <= rounds:
                return Suggestion({"raise_every": every}, outlook.median)
    return Suggestion({"rounds": rounds}, rounds)


def _fits(rules: Rules, seats: int, rounds: int) -> bool:
    tables = play_tables(rules, [Table.opening((rules.chips,) * seats)] * _PILOT, rounds + 1, Random(0))
    return sum(table.rounds > rounds for table in tables) <= _PILOT // 10


def _summary(tables: Sequence[Table]) -> Forecast:
    lengths = sorted(table.rounds for table in tables)
    median, p90, most = (lengths[int(len(lengths) * share)] for share in (0.5, 0.9, 0.98))
    early = [table for table in tables if 0 < table.first_out < table.rounds]
    chart = _chart(lengths, min(most, LONGEST))
    return Forecast(
        median=median if median < _HORIZON else None,
        p90=p90 if p90 < _HORIZON else None,
        chart=chart,
        longer=round(sum(length > chart[-1].last for length in lengths) / len(lengths), 3),
        out_early=round(len(early) / len(tables), 3),
        first_out=median_low(table.first_out for table in early) if early else None,
        idle=median_low(table.rounds - table.first_out for table in early) if early else None,
        biggest_pot=median_low(table.biggest_pot for table in tables),
        matches=len(tables),
    )


def _chart(lengths: Sequence[int], most: int) -> tuple[Bar, ...]:
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step * _BARS >= most)
    edges = [(first, first + step - 1) for first in range(1, most + 1, step)]
    counts = [bisect_left(lengths, last + 1) - bisect_left(lengths, first) for first, last in edges]
    return tuple(Bar(*edge, round(count / len(lengths), 3)) for edge, count in zip(edges, counts, strict=True))
