"""What organisers have decided on top of the results: weights, adjustments and guests. Knows no database."""

import datetime
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple


class Adjusted(NamedTuple):
    player: int
    points: Fraction
    date: datetime.date  # from which it counts: its night's, if it has one
    night: int | None = None
    reason: str = ""


@dataclass(frozen=True)
class Decisions:
    weights: Mapping[int, Fraction] = field(default_factory=dict)  # by night, where it is not 1
    adjustments: Sequence[Adjusted] = ()
    guests: Set[int] = frozenset()

    def for_night(self, date: datetime.date) -> "Decisions":
        """In a night's own standing a guest has a row, and a friendly is scored like any other night."""
        weights = {night: weight for night, weight in self.weights.items() if weight}
        return Decisions(weights, [each for each in self.adjustments if each.night and each.date == date])


NOTHING_DECIDED = Decisions()
