"""The chips of a thousand matches among random players, moved all at once.

A forecast needs up to a million rounds in under a second, which `engine.rounds` cannot give. So this file says a
second time how chips move, in `_Batch._play_round`, and a new rule about chips needs a line there. A test holds the two
together. Rules about cards need nothing: outcomes come from real play.
"""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from engine.bots.at_random import parcels
from engine.forecast.lanes import Lanes
from engine.forecast.outcomes import draw
from engine.rules import Rules
from engine.stakes import full_bet

_LARGEST_HAND = 18
_FEW = 60  # lanes that are not worth packing closer


class Table(NamedTuple):
    rounds: int
    first_out: int  # the round in which someone first lost their last chip, or 0
    biggest_pot: int
    pots: tuple[int, ...]
    stacks: tuple[int, ...]  # of those with chips, from the next dealer on


def play_matches(rules: Rules, seats: int, matches: int, horizon: int, rng: Random) -> tuple[list[Table], int]:
    """How each match ended or stood at the horizon, and the work that it took, in stakes placed."""
    last = min(rules.rounds or horizon, horizon)
    playing = defaultdict(list, {seats: [Table(0, 0, 0, (0, 0, 0, 0), (rules.chips,) * seats)] * matches})
    ended: list[Table] = []
    work = 0
    for players in range(seats, 1, -1):
        while tables := playing.pop(players, None):
            batch = _Batch(rules, tables, last, rng)
            for table in batch.play():
                (ended if table.rounds == last or len(table.stacks) < 2 else playing[len(table.stacks)]).append(table)
            work += batch.work
    return ended, work


class _Batch:
    """Tables with the same number of players left, one to a lane."""

    def __init__(self, rules: Rules, tables: list[Table], last: int, rng: Random) -> None:
        self.rules, self.tables, self.work = rules, tables, 0
        total = sum(tables[0].stacks) + sum(tables[0].pots)  # nobody can pay more, so larger amounts are cut to it
        self.per_card = min(rules.per_card, total)
        lanes = self.lanes = Lanes(len(tables), max(total + last, 2 * last, self.per_card * _LARGEST_HAND))
        rounds, _first_out, biggest, pots, stacks = zip(*tables, strict=True)
        self.last = last
        self.to_play = lanes.pack(last - played for played in rounds)
        self.biggest = lanes.pack(biggest)
        self.pots = [lanes.pack(column) for column in zip(*pots, strict=True)]
        self.stacks = [lanes.pack(column) for column in zip(*stacks, strict=True)]
        self.ante = lanes.pack(min(rules.ante_in(played + 1), total) for played in rounds)
        self.raise_every = min(rules.raise_every or last, last)
        self.to_raise = lanes.pack(self.raise_every - played % self.raise_every for played in rounds)
        self.bets = [[lanes.ones * min(chips, total) for chips in _bets(rules, deals)] for deals in (False, True)]
        self.outcomes = draw(rules, len(self.stacks), lanes, rng)
        self.flips = lanes.coin_flips(rng)

    def play(self) -> list[Table]:
        """Play each table until it loses a player or runs out of rounds, or until few are left that haven't."""
        lanes, live = self.lanes, self.lanes.everywhere
        enough = lanes.bits * (lanes.count // 3 if lanes.count > _FEW else 0)
        kept = [0] * (6 + len(self.stacks))
        while live:
            self._play_round()
            if stopping := lanes.where_any_zero([self.to_play, *self.stacks]) & live:
                if (live ^ stopping).bit_count() <= enough:
                    stopping = live
                columns = (self.to_play, self.biggest, *self.pots, *self.stacks)
                kept = [old | column & stopping for old, column in zip(kept, columns, strict=True)]
                live ^= stopping  # such a lane plays on, unheeded
        return [
            self._table(before, row)
            for before, row in zip(self.tables, zip(*map(lanes.unpack, kept), strict=True), strict=True)
        ]

    def _table(self, before: Table, row: tuple[int, ...]) -> Table:
        rounds, stacks = self.last - row[0], tuple(filter(None, row[6:]))
        first_out = before.first_out or (rounds if len(stacks) < len(before.stacks) else 0)
        return Table(rounds, first_out, row[1], row[2:6], stacks)

    def _play_round(self) -> None:
        excess, stacks, pots = self.lanes.excess, self.stacks, self.pots
        out, claims, cards_left = next(self.outcomes)
        centre = 0
        for seat, held in enumerate(stacks):
            left = excess(held, self.ante)
            centre += held - left
            for turn, bet in enumerate(self.bets[seat == 0]):
                held, left = left, excess(left, bet)
                self._place(held - left, turn)
                self.work += self.lanes.count
            stacks[seat] = left
        for pot in (centre, *pots):
            self.biggest += excess(pot, self.biggest)
        for horse, claimants in enumerate(claims):
            for seat, claimed in enumerate(claimants):
                won = pots[horse] & claimed
                stacks[seat] += won
                pots[horse] ^= won
        for seat, cards in enumerate(cards_left):
            left = excess(stacks[seat], cards * self.per_card)
            centre += stacks[seat] - left
            stacks[seat] = left
        stacks = [held + (centre & went_out) for held, went_out in zip(stacks, out, strict=True)]
        self.stacks = stacks[1:] + stacks[:1]
        self.work += 2 * len(stacks) * self.lanes.count
        self._count_round()

    def _place(self, chips: int, turn: int) -> None:
        if self.rules.betting == "every_horse":
            self.pots[turn] += chips
            return
        half, second_flip = chips & next(self.flips), next(self.flips)
        for horse, share in ((0, half), (2, chips ^ half)):
            quarter = share & second_flip
            self.pots[horse] += quarter
            self.pots[horse + 1] += share ^ quarter

    def _count_round(self) -> None:
        lanes = self.lanes
        self.to_play = lanes.excess(self.to_play, lanes.ones)
        if self.rules.raise_every:
            self.to_raise -= lanes.ones
            raised = lanes.where_any_zero([self.to_raise]) & lanes.ones
            self.ante += raised
            self.to_raise += raised * self.raise_every


def _bets(rules: Rules, is_dealer: bool) -> list[int]:
    """The amounts that a player puts down in turn, each on one horse."""
    chips = full_bet(rules, is_dealer)
    return {"one_horse": [chips], "every_horse": [chips] * 4, "spread": parcels(chips)}[rules.betting]
