"""Plans with a symmetry, for full tables. They reach scores that swapping players about never finds."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from league.nights.seating.groups import Operation, addition, multiplication, prime_factors
from league.nights.seating.sizes import Plan, Sitting

_STEPS = 1_500_000  # shared among all the symmetries that are tried
_STEPS_PER_RESTART = 12_000


def field_design(tables: int, size: int) -> Plan:
    """A transversal design, or nothing unless the number of tables is a prime power.

    Players stand in `size` rows of `tables`. In sitting s, row r is shifted by s·r and each column is a table. In a
    field two rows never have the same offset twice. When a row splits into tables, the rows then play among themselves:
    that completes the affine plane.
    """
    factors = prime_factors(tables)
    if len(set(factors)) != 1:
        return []
    order = tables
    while order < size:  # more rows than shifts: a larger field, cut down, repeats each offset equally often
        order *= factors[0]
    add, times = addition(factors), multiplication(order)
    plan = [
        [[row * tables + add[column][shifts[row] % tables] for row in range(size)] for column in range(tables)]
        for shifts in times
    ]
    if tables % size == 0:
        within_a_row = field_design(tables // size, size) or [
            [list(range(first, first + size)) for first in range(0, tables, size)]
        ]
        plan += [
            [[row * tables + column for column in table] for row in range(size) for table in sitting]
            for sitting in within_a_row
        ]
    return plan


def difference_design(tables: int, size: int, sittings: int, random: Random) -> Plan:
    """Search for a few tables whose images under a group make a plan with no repeats. Nothing if none turns up."""
    searches = [
        _DifferenceSearch(addition(moduli), tables, size, sittings, random)
        for order in _group_orders(tables, size, sittings)
        for moduli in _groups(order)
    ]
    for attempt in range(_STEPS // _STEPS_PER_RESTART if searches else 0):
        if plan := searches[attempt % len(searches)].attempt():
            return plan
    return []


def _group_orders(tables: int, size: int, sittings: int) -> Iterator[int]:
    players = tables * size
    most_sittings = (players - 1) // (size - 1)
    if sittings <= tables:
        yield tables
    for order in range(3, most_sittings + 1):
        starters = -(-sittings // order)
        # Players that the group leaves in place need a table each.
        if order != tables and starters <= 2 and starters * order <= most_sittings and players % order <= tables:
            yield order


def _groups(order: int) -> list[list[int]]:
    factors = prime_factors(order)
    # An element that is its own inverse bars pairs from meeting, and a cyclic group has one at most.
    return [factors, [order]] if order % 4 == 0 else [factors]


class _DifferenceSearch:
    """Players stand in rows as long as the group, which shifts all rows at once; any left over stay in place.

    Pairs that are shifts of each other have one *difference*. If the starter tables use no difference twice, their
    shifts bring no pair together twice. A group with one element per table turns a starter table that has one player of
    each row into a sitting. Any other turns a starter sitting into as many sittings as it has elements.
    """

    def __init__(self, add: Operation, tables: int, size: int, sittings: int, random: Random) -> None:
        self._size, self._sittings, self._random = size, sittings, random
        self._players = list(range(tables * size))
        order = len(add)
        moving = len(self._players) // order * order
        self._shifts = [[p - p % order + by[p % order] if p < moving else p for p in self._players] for by in add]
        self._makes_a_sitting = order == tables
        self._starters = sittings if self._makes_a_sitting else -(-sittings // order)
        self._difference = self._differences()
        self._steps = 0

    def _differences(self) -> list[list[int]]:
        """A bit for each pair. Bit 0 counts as used from the start, and marks the pairs that may never meet."""
        bits = [[0] * len(self._players) for _ in self._players]
        fresh = 1
        for a, b in combinations(self._players, 2):
            if not bits[a][b]:
                fresh <<= 1
                images = {frozenset((shift[a], shift[b])) for shift in self._shifts}
                same_row = a // len(self._shifts) == b // len(self._shifts)
                barred = len(images) < len(self._shifts) or (same_row and self._makes_a_sitting)
                for x, y in images:
                    bits[x][y] = bits[y][x] = 1 if barred else fresh
        return bits

    def attempt(self) -> Plan:
        self._steps = _STEPS_PER_RESTART
        found = self._extend([], [], used=1)
        if not found:
            return []
        if self._makes_a_sitting:
            return [[[shift[p] for p in table] for shift in self._shifts] for table in found]
        each = len(found) // self._starters
        starters = [found[first : first + each] for first in range(0, len(found), each)]
        plan = [[[shift[p] for p in table] for table in starter] for starter, shift in product(starters, self._shifts)]
        return plan[: self._sittings]

    def _extend(self, found: Sitting, standing: list[int], used: int) -> Sitting:
        """Add starter tables by backtracking, until there are enough or the steps run out."""
        if not standing:
            per_starter = 1 if self._makes_a_sitting else len(self._players) // self._size
            if len(found) == self._starters * per_starter:
                return found
            standing = self._random.sample(self._players, len(self._players))
            self._steps -= len(standing)
        first, *others = standing
        for table, now_used in self._tables([first], [(other, 0) for other in others], used):
            rest = [] if self._makes_a_sitting else [player for player in others if player not in table]
            if complete := self._extend([*found, table], rest, now_used):
                return complete
        return []

    def _tables(self, table: list[int], options: list[tuple[int, int]], used: int) -> Iterator[tuple[list[int], int]]:
        """Ways to fill the table. An option is a player and their differences with all but the last one seated."""
        if len(table) == self._size:
            yield table, used
            return
        self._steps -= len(options) + 4
        with_last = self._difference[table[-1]]
        options = [(p, bits | with_last[p]) for p, bits in options if not (bits & used or with_last[p] & (bits | used))]
        for index in range(len(options) - (self._size - len(table)) + 1):
            if self._steps <= 0:
                return
            player, bits = options[index]
            yield from self._tables([*table, player], options[index + 1 :], used | bits)
