"""Rounds a second of `simulate` with random bots, beside the plainest loop over sets that plays the same game.

python -m benchmarks.simulate_speed
"""

import random
import time
from collections.abc import Callable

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


def rate(play: Callable[[], int], clock: Callable[[], float]) -> float:
    """The best of three, as whatever else the machine does can only slow a run."""
    rates = []
    for _attempt in range(3):
        start = clock()
        rates.append(play() / (clock() - start))
    return max(rates)


def compare(seats: int) -> None:
    rng, simulation = random.Random(1), Simulation(Rules(), ["random"] * seats, seed=1)
    plain = rate(lambda: sum(plain_match(seats, rng) for _ in range(MATCHES)), time.process_time)
    ours = rate(lambda: sum(result.rounds for result in simulation.run(MATCHES)), time.process_time)
    print(f"{seats} players: plain loop {plain:,.0f} rounds/s, simulate {ours:,.0f} rounds/s ({ours / plain:.2f} ×)")


def compare_jobs() -> None:
    simulation, matches = Simulation(Rules(), ["random"] * 4, seed=1), MATCHES * 4
    assert list(simulation.run(200, jobs=1)) == list(simulation.run(200, jobs=2))
    one = rate(lambda: sum(result.rounds for result in simulation.run(matches, 1)), time.perf_counter)
    two = rate(lambda: sum(result.rounds for result in simulation.run(matches, 2)), time.perf_counter)
    print(f"one job {one:,.0f} rounds/s, two jobs {two:,.0f} rounds/s ({two / one:.2f} ×; needs two idle cores)")


if __name__ == "__main__":
    for seats in (4, 6, 8):
        compare(seats)
    compare_jobs()
