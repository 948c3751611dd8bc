"""Seating by standing. Players come with their ranks, and equals are only ever parted by lot or by the organiser."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from league.nights.seating.sizes import Sitting, fill_tables, table_sizes


@dataclass(frozen=True)
class Cut:
    """Who is through for certain, and who is level for the seats that are left."""

    through: list[int]
    tied: list[int]
    seats_left: int


def by_standing(ranks: Mapping[int, int], table_size: int, random: Random) -> tuple[Sitting, set[int]]:
    """The leaders at the first table, and so on down; and the players whose table was decided by lot."""
    order = sorted(random.sample(list(ranks), len(ranks)), key=ranks.__getitem__)
    sitting = fill_tables(order, table_sizes(len(order), table_size))
    split = {ranks[upper[-1]] for upper, lower in pairwise(sitting) if ranks[upper[-1]] == ranks[lower[0]]}
    return sitting, {player for player in order if ranks[player] in split}


def cut_to(ranks: Mapping[int, int], seats: int) -> Cut:
    """The best so many, and those who are level for the last seats."""
    order = sorted(ranks, key=ranks.__getitem__)
    if len(order) <= seats:
        return Cut(order, [], 0)
    first_out = ranks[order[seats]]
    through = [player for player in order if ranks[player] < first_out]
    tied = [player for player in order if ranks[player] == first_out] if len(through) < seats else []
    return Cut(through, tied, seats - len(through))


def cut_after_tie_breaks(cut: Cut, turns: Mapping[int, int | None]) -> Cut:
    """Those of the tied who were put through before go first, in their `turns`. The rest are still level."""
    last = max(filter(None, turns.values()), default=0) + 1
    among = cut_to({player: turns[player] or last for player in cut.tied}, cut.seats_left)
    return Cut(cut.through + among.through, among.tied, among.seats_left)
