"""How rounds turn out, from real card play. Random leads take no notice of chips, so outcomes can be used again."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bots import at_random
from engine.cards import SUITS
from engine.play import NOBODY, Play
from engine.rules import MAX_SEATS, Rules

Numbers = NDArray[np.int32]
Choices = NDArray[np.uint8]  # of a seat or a horse; also small counts

# By players left. A long match is spent mostly with two or three.
_DEALS = {2: 1200, 3: 700, 4: 400, 5: 250, 6: 200, 7: 150, 8: 150}
# Suits can be renamed without changing the game if colours stay paired, which makes four outcomes of each deal.
_RENAMINGS = [str.maketrans(SUITS, suits) for suits in ("CDHS", "SHDC", "DCSH", "HSCD")]
_ROUND = np.dtype([("out", np.uint8), ("claimants", np.uint8, 4), ("cards_left", np.uint8, MAX_SEATS)])


class Outcomes(NamedTuple):
    """Many rounds, one to a column. The dealer is in seat 0."""

    out: Choices  # the seat that went out
    claimants: Choices  # a row for each horse: the seat that played its card, or NOBODY
    cards_left: Choices  # a row for each seat; no rows unless the rules pay for them


class Deals:
    """A stock of played rounds for every number of players up to `seats`."""

    def __init__(self, rules: Rules, seats: int) -> None:
        card_rules = Rules(horses=rules.horses, ace=rules.ace, after_stop=rules.after_stop, dummy_swap=rules.dummy_swap)
        stocks = [_played(card_rules, players) for players in range(2, seats + 1)]
        self._stock = np.concatenate(stocks)
        self._seats_paying = seats if rules.per_card else 0
        self._count_for = np.array([0, 0, *map(len, stocks)])
        self._first_for = self._count_for.cumsum() - self._count_for

    def draw(self, players: Choices, rng: Random) -> Outcomes:
        """A round at random for each table, given how many play at it."""
        noise = np.frombuffer(rng.randbytes(2 * len(players)), "<u2")
        rounds = self._stock.take(self._first_for.take(players) + self._count_for.take(players) * noise // 2**16)
        cards_left = rounds["cards_left"][:, : self._seats_paying]
        return Outcomes(rounds["out"].copy(), rounds["claimants"].T.copy(), cards_left.T.copy())


@lru_cache(maxsize=32)
def _played(rules: Rules, players: int) -> NDArray[np.void]:
    random = Random(players).random
    renamed = [[horse.translate(renaming) for horse in rules.horses] for renaming in _RENAMINGS]
    cards, order = [card for horses in renamed for card in horses], (*range(1, players), 0)
    rounds = bytearray()
    for _deal in range(_DEALS[players]):
        play = Play.shuffled(rules, order, players, rules.dummy_swap and at_random.swaps(random), random)
        out = play.finish_at_random(random)
        played, cards_left = play.who_played(cards), play.left + [0] * (MAX_SEATS - players)
        for horses in renamed:
            rounds += bytes([out, *[played.get(horse, NOBODY) for horse in horses], *cards_left])
    return np.frombuffer(rounds, _ROUND)
