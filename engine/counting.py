"""Final chips as people write them down, which is without the horses."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.events import FinalCounts

MOST_LEFT = 0.45  # of a table's chips, on the horses at the end; hardly any real table leaves more


class Tally(NamedTuple):
    """What the players hold at the end, against what the bank handed out."""

    chips: Sequence[int]
    handed_out: int

    @property
    def shortfall(self) -> int:
        """The chips that nobody has. It is negative when there are too many."""
        return self.handed_out - sum(self.chips)

    @property
    def too_many(self) -> bool:
        return self.shortfall < 0

    @property
    def unlikely(self) -> bool:
        """More is missing than is ever left on the horses."""
        return self.shortfall > MOST_LEFT * self.handed_out

    def final_counts(self, keep_as_written: bool = False, places: tuple[int, ...] | None = None) -> FinalCounts:
        """A shortfall was left on the horses. Kept as written, a difference of either sign is a miscount instead."""
        left = 0 if keep_as_written else max(self.shortfall, 0)
        return FinalCounts(tuple(self.chips), left, places, miscount=keep_as_written)
