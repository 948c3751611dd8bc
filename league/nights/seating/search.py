"""Improving a plan by swapping players: a tabu search."""

from collections.abc import Collection, Iterator
from math import ceil, comb, floor
from random import Random

from league.nights.seating.repeats import meetings
from league.nights.seating.sizes import Plan

# The aims, in order. A recent pair costs 1.
REPEAT = 10_000_000
_UNFAIR = 1_000

_SEATS_TRIED = 10  # at each move


class Search:
    """A plan for players 0, 1, 2…, with running totals that give the effect of any swap in constant time."""

    def __init__(self, plan: Plan, played: Plan, short_tables: list[int], recent: Collection[tuple[int, int]]) -> None:
        self._plan = [[list(table) for table in sitting] for sitting in plan]
        self._players = range(len(short_tables))
        self._table_of = [[0] * len(self._players) for _ in plan]
        self._is_short = [len(table) < len(plan[0][0]) for table in plan[0]]
        self._shorts = list(short_tables)
        for sitting, table_of in zip(plan, self._table_of, strict=True):
            for number, table in enumerate(sitting):
                for player in table:
                    table_of[player] = number
                    self._shorts[player] += self._is_short[number]

        # What one more meeting of a pair would cost, and its sum over each table for every player.
        self._price = [[0] * len(self._players) for _ in self._players]
        met = meetings(played + plan)
        for (a, b), times in met.items():
            self._price[a][b] = self._price[b][a] = REPEAT * times
        for a, b in recent:
            self._price[a][b] = self._price[b][a] = self._price[a][b] + 1
        self._load = [
            [list(map(sum, zip(*(self._price[player] for player in table), strict=True))) for table in sitting]
            for sitting in plan
        ]

        # What it costs to have so many short tables: the square of how far that is from a fair share.
        share = sum(self._shorts) / len(self._shorts)
        self._unfair = [
            _UNFAIR * max(floor(share) - times, times - ceil(share), 0) ** 2
            for times in range(len(played) + len(plan) + 1)
        ]
        self._cost = (
            REPEAT * sum(comb(times, 2) for times in met.values())
            + sum(self._unfair[times] for times in self._shorts)
            + sum(times for pair, times in meetings(plan).items() if pair in recent)
        )
        self.best, self.best_cost = plan, self._cost

    def run(self, steps: int, fewest_repeats: int, random: Random) -> None:
        """Make the best swap on offer again and again, even one for the worse, but never straight back."""
        barred_until = [[0] * len(self._players) for _ in self._plan]
        move = 0
        while steps > 0 and self.best_cost > REPEAT * fewest_repeats:
            move += 1
            seats = self._troubled_seats(only_repeats=self._cost >= REPEAT * (fewest_repeats + 1))
            seats = random.sample(seats, min(len(seats), _SEATS_TRIED))
            steps -= (len(self._players) + 10) * (len(seats) + len(self._plan) // 2 + 3)
            if swaps := [
                swap for seat in seats for swap in self._best_swap(*seat, barred_until[seat[0]], move, random)
            ]:
                change, sitting, a, b = min(swaps, key=lambda swap: swap[0])
                self._swap(sitting, a, b)
                barred_until[sitting][a] = move + random.randint(2, 6)
                barred_until[sitting][b] = move + random.randint(1, 3)
                self._cost += change
                if self._cost < self.best_cost:
                    self.best = [[list(table) for table in sitting] for sitting in self._plan]
                    self.best_cost = self._cost

    def _troubled_seats(self, only_repeats: bool) -> list[tuple[int, int]]:
        """The (sitting, player)s that add to the cost. While repeats can fall, the lesser aims wait."""
        least = REPEAT if only_repeats else 1
        return [
            (sitting, player)
            for sitting, tables in enumerate(self._plan)
            for table, load in zip(tables, self._load[sitting], strict=True)
            for player in table
            if load[player] - REPEAT * (len(table) - 1) >= least
            or (not only_repeats and self._unfair[self._shorts[player]])
        ]

    def _best_swap(
        self, sitting: int, a: int, barred_until: list[int], move: int, random: Random
    ) -> Iterator[tuple[int, int, int, int]]:
        """The cheapest swap for this player, if any is allowed, as (change in cost, sitting, a, b)."""
        tables, loads, price = self._plan[sitting], self._load[sitting], self._price[a]
        shorts, unfair = self._shorts, self._unfair
        home = self._table_of[sitting][a]
        home_load = loads[home]
        leaving = REPEAT * (len(tables[home]) - 1) - home_load[a]
        record = self.best_cost - self._cost  # a barred swap is allowed if it beats the best plan so far
        a_is_free = barred_until[a] < move
        least = REPEAT**2
        partners: list[int] = []
        for number, (table, load) in enumerate(zip(tables, loads, strict=True)):
            if number == home:
                continue
            base = leaving + load[a] + REPEAT * (len(table) - 1)
            to_short = self._is_short[number] - self._is_short[home]
            base += unfair[shorts[a] + to_short] - unfair[shorts[a]]
            for b in table:
                change = base + home_load[b] - load[b] - 2 * price[b]
                if to_short:
                    change += unfair[shorts[b] - to_short] - unfair[shorts[b]]
                if change <= least and ((a_is_free and barred_until[b] < move) or change < record):
                    if change < least:
                        least, partners = change, []
                    partners.append(b)
        if partners:
            yield least, sitting, a, random.choice(partners)

    def _swap(self, sitting: int, a: int, b: int) -> None:
        table_of, tables, loads = self._table_of[sitting], self._plan[sitting], self._load[sitting]
        for old, new in ((a, b), (b, a)):
            table = tables[table_of[old]]
            table.remove(old)
            for other in table:
                self._reprice(old, other, -REPEAT)
                self._reprice(new, other, REPEAT)
            table.append(new)
        for old, new in ((a, b), (b, a)):
            number = table_of[old]
            loads[number] = [
                load - gone + come
                for load, gone, come in zip(loads[number], self._price[old], self._price[new], strict=True)
            ]
            self._shorts[old] -= self._is_short[number]
            self._shorts[new] += self._is_short[number]
        table_of[a], table_of[b] = table_of[b], table_of[a]

    def _reprice(self, a: int, b: int, change: int) -> None:
        self._price[a][b] += change
        self._price[b][a] += change
        for loads, table_of in zip(self._load, self._table_of, strict=True):
            loads[table_of[a]][b] += change
            loads[table_of[b]][a] += change
