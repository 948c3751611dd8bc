"""Rounds a second of `simulate` with random bots, beside the plainest loop over sets that plays the same game."""

import random
import time
from collections.abc import Callable

from benchmarks.measuring import row
from engine.rules import Rules
from engine.simulation import Simulation

MATCHES = 1500
HORSES = [(14, "H"), (13, "C"), (12, "D"), (11, "S")]


def plain_match(seats: int, rng: random.Random) -> int:
    """The standard game of ten rounds. Returns the rounds played."""
    chips, pots, dealer = [10] * seats, dict.fromkeys(HORSES, 0), rng.randrange(seats)
    deck = [(rank, suit) for suit in "CDHS" for rank in range(2, 15)]
    for played in range(10):
        order = [seat % seats for seat in range(dealer + 1, dealer + 1 + seats) if chips[seat % seats]]
        if len(order) < 2:
            return played
        for seat in order:
            chips[seat] -= 1
            if chips[seat]:
                chips[seat] -= 1
                pots[rng.choice(HORSES)] += 1
        rng.shuffle(deck)
        hands = {seat: set(deck[turn :: len(order) + 1]) for turn, seat in enumerate(order)}
        player, card = order[0], None
        while hands[player]:
            holder = next((seat for seat in order if card in hands[seat]), None)
            if holder is None:
                suit = rng.choice(sorted({suit for _rank, suit in hands[player]}))
                card = min(each for each in hands[player] if each[1] == suit)
            else:
                player = holder
            hands[player].remove(card)
            if card in pots:
                chips[player] += pots[card]
                pots[card] = 0
            card = (card[0] + 1, card[1])
        chips[player] += len(order)
        dealer = next(seat % seats for seat in range(dealer + 1, dealer + 1 + seats) if chips[seat % seats])
    return 10


def best_rates(clock: Callable[[], float], *plays: Callable[[], int]) -> list[float]:
    """Taking turns, and the best of five, as whatever else the machine does can only slow a run."""
    best = [0.0] * len(plays)
    for _attempt in range(5):
        for index, play in enumerate(plays):
            start = clock()
            best[index] = max(best[index], play() / (clock() - start))
    return best


def against_the_plain_loop(seats: int) -> bool:
    rng, simulation = random.Random(1), Simulation(Rules(), ["random"] * seats, seed=1)
    plain, ours = best_rates(
        time.process_time,
        lambda: sum(plain_match(seats, rng) for _ in range(MATCHES)),
        lambda: sum(result.rounds for result in simulation.run(MATCHES)),
    )
    measured = f"{ours:,.0f} rounds/s, {ours / plain:.2f} ×"
    return row(f"`simulate`, {seats} players, against the plain loop", measured, ours / plain, least=1)


def two_jobs() -> bool:
    """Needs two idle cores."""
    simulation, matches = Simulation(Rules(), ["random"] * 4, seed=1), MATCHES * 8
    assert list(simulation.run(200, jobs=1)) == list(simulation.run(200, jobs=2))
    one, two = best_rates(
        time.perf_counter,
        lambda: sum(result.rounds for result in simulation.run(matches, 1)),
        lambda: sum(result.rounds for result in simulation.run(matches, 2)),
    )
    return row("`--jobs 2`, against one job", f"{two:,.0f} rounds/s, {two / one:.2f} ×", two / one, least=1.7)


def rows() -> list[bool]:
    return [*map(against_the_plain_loop, (4, 6, 8)), two_jobs()]
