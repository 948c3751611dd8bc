"""What the forecast knows of a table. It follows chips, and has no need of names or seat numbers."""

from typing import NamedTuple


class Table(NamedTuple):
    rounds: int
    first_out: int  # the round in which someone first lost their last chip, or 0
    biggest_pot: int
    pots: tuple[int, ...]
    stacks: tuple[int, ...]  # of those with chips, clockwise from the next dealer

    @classmethod
    def opening(cls, stacks: tuple[int, ...], pots: tuple[int, ...] = (0, 0, 0, 0)) -> "Table":
        return cls(0, 0, 0, pots, stacks)
