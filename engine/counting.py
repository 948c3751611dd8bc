"""Final chips as people write them down, which is without the horses."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.events import FinalCounts
from engine.rules import MAX_CHIPS

MOST_LEFT = 0.45  # of a table's chips, on the horses at the end; hardly any real table leaves more
_ROUND_STACKS = (5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200, 250, 300, 500, 1000)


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


def other_starting_chips(tables: Sequence[Sequence[int]], usual: int) -> int | None:
    """What everyone more probably started with, if the chips of every table say so."""
    each = {sum(chips) / len(chips) for chips in tables}
    tallies = [Tally(chips, usual * len(chips)) for chips in tables]
    odd = all(tally.too_many or tally.unlikely for tally in tallies)
    if len(each) == 1 and (exactly := min(each)).is_integer() and 0 < exactly <= MAX_CHIPS:
        return int(exactly) if odd or (len(tables) > 1 and exactly <= 0.8 * usual) else None
    enough = next((chips for chips in _ROUND_STACKS if chips >= max(each)), None)
    return enough if odd and enough and enough != usual and min(each) >= 0.8 * enough else None
