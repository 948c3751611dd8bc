"""The chips of thousands of matches among random players, moved all at once.

A forecast needs a million rounds in a fraction of a second, which `engine.rounds` cannot give. So `Tables.play_round`
says a second time how chips move, and a new rule about chips needs a line there. A property test plays the same rounds
through both. Rules about cards need nothing: outcomes come from real play.
"""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from engine.bots.at_random import parcels
from engine.forecast.outcomes import Choices, Deals, Numbers, Outcomes
from engine.forecast.table import Table
from engine.play import NOBODY
from engine.rules import MAX_SEATS, Rules
from engine.stakes import full_bet

_DEALER = 0  # the seat
# As columns, so that comparing one with a row of tables gives a row for each seat or horse.
_SEATS = np.arange(MAX_SEATS, dtype=np.uint8)[:, np.newaxis]
_HORSES = np.arange(4, dtype=np.uint8)[:, np.newaxis]


def play_matches(rules: Rules, seats: int, matches: int, horizon: int, rng: Random) -> tuple[list[Table], int]:
    """How each match ended or stood at the horizon, and the work that it took, in rounds."""
    tables = play_from(rules, [Table.opening((rules.chips,) * seats)] * matches, horizon, rng)
    return tables, sum(table.rounds for table in tables)


def play_from(rules: Rules, openings: Sequence[Table], horizon: int, rng: Random, stragglers: int = 0) -> list[Table]:
    """How each of these tables ends, or stands at the horizon. The last few `stragglers` are taken to reach it."""
    tables = Tables(rules, openings)
    deals, last = Deals(rules, len(tables.stacks)), min(rules.rounds or horizon, horizon)
    ended: dict[int, Table] = {}
    while len(ended) < len(openings):
        tables.play_round(tables.back_at_random(rng), deals.draw(tables.players, rng))
        if tables.rounds == last or len(tables.players) <= stragglers:
            tables.rounds = last
            ended |= tables.take_away(tables.players >= 0)
        elif tables.players.min() < 2:
            ended |= tables.take_away(tables.players < 2)
    return [ended[number] for number in range(len(openings))]


class Tables:
    """Tables that play in step. Every array has a column for each; `stacks` has a row for each seat.

    Between rounds everyone shifts along, so that the dealer is always in seat 0 and the empty seats are last.
    """

    def __init__(self, rules: Rules, openings: Sequence[Table]) -> None:
        seats = max(len(table.stacks) for table in openings)
        self.rules = rules
        self.rounds = 0
        self.numbers = np.arange(len(openings))  # which of the openings each table began as
        self.players = np.array([len(table.stacks) for table in openings], np.uint8)
        self.stacks = _columns([table.stacks + (0,) * (seats - len(table.stacks)) for table in openings])
        self.pots = _columns([table.pots for table in openings])
        self.first_out = np.zeros(len(openings), np.int32)
        self.biggest_pot = np.zeros(len(openings), np.int32)
        self._parcels = _parcels_by_seat(rules, seats)

    def back_at_random(self, rng: Random) -> Choices:
        """The horse that each seat backs in each turn of the betting, unless the rules leave no choice."""
        turns = 0 if self.rules.betting == "every_horse" else len(self._parcels)
        noise = np.frombuffer(rng.randbytes(turns * self.stacks.size), np.uint8)
        return (noise // (256 // len(_HORSES))).reshape(turns, *self.stacks.shape)

    def play_round(self, backed: Choices, outcome: Outcomes) -> None:
        self.rounds += 1
        seats = _SEATS[: len(self.stacks)]
        centre = _total(self._collect(self.rules.ante_in(self.rounds)))
        for turn, parcel in enumerate(self._parcels):
            staked = self._collect(parcel[: len(seats)])
            if self.rules.betting == "every_horse":
                self.pots[turn] += _total(staked)
            else:
                self.pots += _shared_out(staked, backed[turn], among=_HORSES)
        self.biggest_pot = np.maximum(self.biggest_pot, np.maximum(centre, self.pots.max(axis=0)))
        self.stacks += _shared_out(self.pots, outcome.claimants, among=seats)
        self.pots *= outcome.claimants == NOBODY
        if self.rules.per_card:
            centre += _total(self._collect(outcome.cards_left[: len(seats)] * np.int32(self.rules.per_card)))
        self.stacks += centre * (outcome.out == seats)
        self._pass_the_deal()

    def take_away(self, over: NDArray[np.bool_]) -> dict[int, Table]:
        """Remove these tables, and say how they stand."""
        going, staying = over.nonzero()[0], (~over).nonzero()[0]
        arrays = (self.numbers, self.players, self.first_out, self.biggest_pot, self.pots, self.stacks)
        rows = zip(*[array.take(going, axis=-1).T.tolist() for array in arrays], strict=True)
        self.numbers, self.players = self.numbers[staying], self.players[staying]
        self.first_out, self.biggest_pot = self.first_out[staying], self.biggest_pot[staying]
        self.pots, self.stacks = self.pots.take(staying, axis=1), self.stacks.take(staying, axis=1)
        return {
            number: Table(self.rounds, first_out, biggest_pot, tuple(pots), tuple(stacks[:players]))
            for number, players, first_out, biggest_pot, pots, stacks in rows
        }

    def _collect(self, due: int | Numbers) -> Numbers:
        """Take this from every stack. A short one pays what it has."""
        paid = np.minimum(self.stacks, due)
        self.stacks -= paid
        return paid

    def _pass_the_deal(self) -> None:
        """The dealer goes to the last seat, and those without chips leave the table."""
        shifted = self.stacks[_DEALER] * (self.players - 1 == _SEATS[: len(self.stacks)])
        shifted[:-1] += self.stacks[1:]
        self.stacks = shifted
        players = (self.stacks > 0).sum(axis=0, dtype=np.uint8)
        if len(shrunk := (players < self.players).nonzero()[0]):
            stacks = self.stacks[:, shrunk]
            self.stacks[:, shrunk] = stacks[np.argsort(stacks == 0, axis=0, kind="stable"), np.arange(len(shrunk))]
            self.first_out[shrunk[self.first_out[shrunk] == 0]] = self.rounds
            self.players, self.stacks = players, self.stacks[: max(players.max(), 1)]


def _parcels_by_seat(rules: Rules, seats: int) -> Numbers:
    """The amounts that are put down in turn, each on one horse: for each turn, a column with a row for each seat."""
    bets = [full_bet(rules, is_dealer=seat == _DEALER) for seat in range(seats)]
    split = [{"one_horse": [bet], "every_horse": [bet] * 4, "spread": parcels(bet)}[rules.betting] for bet in bets]
    turns = max(map(len, split))
    return _columns([[*amounts, *[0] * (turns - len(amounts))] for amounts in split])[:, :, np.newaxis]


def _columns(tables: Sequence[Sequence[int]]) -> Numbers:
    return np.array(tables, np.int32).T.copy()


def _total(rows: Numbers) -> Numbers:
    return rows.sum(axis=0, dtype=np.int32)


def _shared_out(chips: Numbers, going_to: Choices, among: Choices) -> Numbers:
    """What each of these horses or seats gets, when every heap of `chips` goes where `going_to` says."""
    return (chips * (going_to == among[:, np.newaxis])).sum(axis=1, dtype=np.int32)
