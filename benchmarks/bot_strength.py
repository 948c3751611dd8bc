"""Chips that a bot gains per ten rounds among `random` opponents, with stacks too deep to run out.

    python -m benchmarks.bot_strength [--bot strong] [--players 4 6] [--rounds 6000]

The deal moves on each round, so the bot sits in every position equally often. Two figures are given, each with a 95%
confidence interval, and they estimate the same thing:

- "counted" is the bot's chips less the average seat's. Most of that is luck, so the interval is wide.
- "luck removed" adds up, for each of the bot's leads, how much better it is than a random lead on the true deal, found
  by random play from there. A random player gains nothing on average, so that sum is the bot's whole expected gain.
"""

import argparse
import statistics
import time
from random import Random

from engine.bots import BOTS
from engine.bots.strong import worth
from engine.deals import shuffled_deal
from engine.dealt_round import DealtRound
from engine.match import judge
from engine.play import NOBODY, SUIT_WIDTH, Play, positions
from engine.rules import MAX_CHIPS, MAX_ROUNDS, Rules
from engine.state import MatchState

PLAYOUTS = 20
BLOCK = 24  # rounds to a sample: every position equally often, and long beside the life of a pot


def advantage(dealt: DealtRound, chosen: str, rng: Random) -> float:
    view, position = dealt.view(0), positions(dealt.state.rules)
    holders = bytearray([NOBODY] * SUIT_WIDTH * 4)
    for seat in view.order:
        for card in dealt.play.hand(seat):
            holders[position[card]] = seat
    values = dict.fromkeys(view.legal_leads, 0.0)
    for lead in view.legal_leads * PLAYOUTS:
        play = Play(view.rules, bytes(holders), view.cards_left, 0)
        play.run_from(position[lead])
        play.finish_at_random(rng.random)
        values[lead] += worth(view, play) / PLAYOUTS
    return values[chosen] - statistics.fmean(values.values())


def per_ten_rounds(gains: list[float]) -> str:
    blocks = [10 * statistics.fmean(gains[at : at + BLOCK]) for at in range(0, len(gains), BLOCK)]
    return f"{statistics.fmean(blocks):+.2f} ± {1.96 * statistics.stdev(blocks) / len(blocks) ** 0.5:.2f}"


def measure(bot: str, seats: int, rounds: int, seed: int) -> None:
    rng, state = Random(seed), MatchState.start(Rules(chips=MAX_CHIPS, rounds=None), seats)
    counted, skill, thinking = [], [], []
    for _round in range(min(rounds, MAX_ROUNDS)):
        dealt = DealtRound(state, shuffled_deal(state.order, seats, rng))
        skill.append(0.0)
        while waiting := dealt.waiting_for:
            seat, start = waiting[0], time.process_time()
            choice = BOTS["random" if seat else bot](dealt.view(seat), rng)
            if seat == 0 and isinstance(choice, str):
                thinking.append(time.process_time() - start)
                skill[-1] += advantage(dealt, choice, rng)
            dealt.decide(seat, choice)
        before, state = state, judge(state, dealt.report()).after
        counted.append(state.chips[0] - before.chips[0] - (sum(state.chips) - sum(before.chips)) / seats)
    print(
        f"{bot}, {seats} players, {len(counted):,} rounds: luck removed {per_ten_rounds(skill)}, "
        f"counted {per_ten_rounds(counted)}, {1000 * statistics.fmean(thinking):.1f} ms a lead",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bot", choices=BOTS, default="strong")
    parser.add_argument("--players", type=int, nargs="+", default=[4, 6])
    parser.add_argument("--rounds", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for seats in options.players:
        measure(options.bot, seats, options.rounds, options.seed)
