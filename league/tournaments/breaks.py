"""Between a freeze-out's levels: which tables stay, who moves, and where a broken table's pots go. Plain Python."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count, islice
from random import Random
from typing import NamedTuple, TypeVar

from engine.rules import MIN_SEATS
from league.nights.seating.sizes import table_sizes

_Seat = TypeVar("_Seat")


class PotMove(NamedTuple):
    horse: int  # its position among the horses
    chips: int
    source: int  # tables, by number
    target: int


def reseat(
    tables: Mapping[int, Sequence[_Seat]], table_size: int, lot: Random, newcomers: Sequence[_Seat] = ()
) -> dict[int, list[_Seat]]:
    """The fullest tables are kept, and as few as possible move. Those who do are listed last."""
    left = len(newcomers) + sum(map(len, tables.values()))
    sizes = table_sizes(left, table_size) if left >= MIN_SEATS else [left]
    kept = sorted(tables, key=lambda number: (-len(tables[number]), number))[: len(sizes)]
    kept += islice((number for number in count(1) if number not in tables), len(sizes) - len(kept))
    room = dict(zip(kept, sizes, strict=True))
    seated: dict[int, list[_Seat]] = {number: [] for number in sorted(kept)}
    movers = list(newcomers)
    for number, seats in tables.items():
        extra = len(seats) - room.get(number, 0)
        going = lot.sample(range(len(seats)), extra) if extra > 0 else []
        movers += (seats[seat] for seat in going)
        if number in room:
            seated[number] = [each for seat, each in enumerate(seats) if seat not in going]
    lot.shuffle(movers)
    for number, staying in seated.items():
        staying += [movers.pop() for _seat in range(room[number] - len(staying))]
    return seated


def into_empty_seats(before: Sequence[_Seat], after: Sequence[_Seat]) -> list[_Seat]:
    """One table's new players take the seats that were given up, in turn, so that nobody who stays has to get up."""
    movers = [each for each in after if each not in before]
    kept_or_filled = [each if each in after else movers.pop(0) if movers else None for each in before]
    return [each for each in kept_or_filled if each is not None] + movers


def pot_moves(pots: Mapping[int, Sequence[int]], kept: Collection[int]) -> list[PotMove]:
    """Each broken table's pots go to the same horse at the kept tables, a chip at a time, from the lowest number."""
    targets = sorted(kept)
    return [
        PotMove(horse, pot // len(targets) + (turn < pot % len(targets)), source, target)
        for source in sorted(pots.keys() - kept)
        for horse, pot in enumerate(pots[source])
        for turn, target in enumerate(targets[:pot])
    ]


def carried_pots(pots: Mapping[int, Sequence[int]], kept: Collection[int]) -> dict[int, list[int]]:
    carried = {number: list(pots.get(number, (0, 0, 0, 0))) for number in kept}
    for move in pot_moves(pots, kept):
        carried[move.target][move.horse] += move.chips
    return carried
