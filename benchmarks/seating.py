"""Repeat meetings and time of the Mix planner. Run `python -m benchmarks.seating`; it fails if a target is missed."""

import argparse
import statistics
import sys
import time

from league.nights.seating.mix import plan_mix
from league.nights.seating.repeats import fewest_repeats, repeat_meetings
from league.nights.seating.sizes import table_sizes

SECONDS = 2
# (players, table size, sittings): the optimum
TARGETS = {(16, 4, 5): 0, (24, 6, 4): 48, (25, 5, 6): 0, (32, 4, 7): 0, (36, 6, 3): 0, (49, 7, 4): 0, (64, 8, 4): 0}
# Uneven tables, numbers of tables that no field has, more sittings than a perfect plan allows, and the largest night.
OTHERS = [
    (12, 4, 3), (14, 4, 3), (15, 3, 7), (18, 3, 8), (20, 4, 5), (23, 4, 4), (24, 4, 5), (24, 4, 6), (28, 4, 8),
    (28, 4, 9), (30, 5, 4), (30, 5, 5), (32, 4, 9), (32, 8, 4), (36, 4, 8), (36, 6, 4), (40, 4, 8), (40, 5, 6),
    (40, 6, 3), (48, 4, 9), (50, 5, 6), (60, 6, 5), (61, 8, 6), (100, 8, 5), (400, 8, 30),
]  # fmt: skip


def measure(shape: tuple[int, int, int], seeds: int) -> bool:
    """Print a row, and say whether every seed was in time and met the shape's target, if it has one."""
    players, size, sittings = shape
    scores, seconds = [], []
    for seed in range(seeds):
        started = time.process_time()
        plan = plan_mix(range(players), size, sittings, seed=seed)
        seconds.append(time.process_time() - started)
        scores.append(repeat_meetings(plan))
    bound = fewest_repeats(table_sizes(players, size), sittings, [])
    print(
        f"| {players} / {size} / {sittings} | {bound} | {statistics.median(scores):g} | {max(scores)} "
        f"| {max(seconds):.2f} |"
    )
    return max(seconds) < SECONDS and max(scores) <= TARGETS.get(shape, max(scores))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--others", action="store_true", help="also try shapes that have no target")
    options = parser.parse_args()
    print("| players / table size / sittings | lower bound | median | worst | slowest, CPU s |")
    print("| --- | --- | --- | --- | --- |")
    met = [measure(shape, options.seeds) for shape in [*TARGETS, *(OTHERS if options.others else [])]]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
