"""How long a match will take, by simulation. The same rules always give the same answer."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from statistics import median_low
from typing import Any, NamedTuple

from engine.forecast.model import Table, play_matches
from engine.rules import Rules, check_table_size

LONGEST = 2000  # rounds; beyond this the answer is "more than"

_HORIZON = LONGEST + 100  # a little further, so that chance doesn't tip a match just under the bound over it
_PILOT, _MOST_MATCHES = 100, 2400
_WORK = 16_000_000  # about a quarter of a second
_BARS = 12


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
        values = {name: getattr(self, name) for name in self.__slots__}
        chart = [bar._asdict() for bar in self.chart]
        return values | {"chart": chart, "more_than": LONGEST if self.bounded else None}


class Suggestion(NamedTuple):
    changes: dict[str, int]  # keys of the rules
    median: int


@lru_cache(maxsize=256)
def forecast(rules: Rules, seats: int) -> Forecast:
    check_table_size(seats)
    rng = Random(0)
    tables, work = play_matches(rules, seats, _PILOT, _HORIZON, rng)
    lengths = sorted(table.rounds for table in tables)
    if lengths[_PILOT * 3 // 4] < _HORIZON:  # otherwise it is plainly too long, and more matches would say the same
        # The more the lengths vary, the more matches it takes to pin them down.
        spread = (lengths[_PILOT * 9 // 10] - lengths[_PILOT // 10]) / lengths[_PILOT // 2]
        matches = min(_MOST_MATCHES, max(_WORK * _PILOT // work, int(300 * spread**2)))
        tables += play_matches(rules, seats, matches, _HORIZON, rng)[0]
    return _summary(tables)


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
    tables, _work = play_matches(rules, seats, _PILOT, rounds + 1, Random(0))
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
