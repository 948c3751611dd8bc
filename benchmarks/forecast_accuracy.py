"""The forecast beside a long simulation of full card play, and the time it takes from cold.

python -m benchmarks.forecast_accuracy [--matches 3000] [--jobs 1]
"""

import argparse
import json
import time

from engine.forecast import forecast, outcomes
from engine.rules import PRESETS, Rules
from engine.simulation import Simulation

CASES = [
    (4, {}),
    (6, {}),
    (8, {}),
    (4, {"raise_every": 5}),
    (8, {"raise_every": 5}),
    (3, {"chips": 4}),
    (5, {"chips": 100, "raise_every": 25}),
    (5, {"betting": "spread", "bet": 4, "chips": 20, "ace": "low"}),
    (6, {"ante": 0, "horses": ["KC", "KD", "KH", "KS"]}),
    (4, PRESETS["British"].to_json()),
    (6, PRESETS["Michigan"].to_json()),
]


def compare(seats: int, changes: dict[str, object], matches: int, jobs: int) -> None:
    rules = Rules().changed(changes | {"rounds": None})
    outcomes._played.cache_clear()
    start = time.process_time()
    outlook = forecast(rules, seats)
    took = time.process_time() - start
    lengths = sorted(result.rounds for result in Simulation(rules, ["random"] * seats, 1).run(matches, jobs))
    cells = [
        f"{name} {guess} against {true}" + (f" ({guess / true - 1:+.1%})" if guess else "")
        for name, guess, true in (
            ("median", outlook.median, lengths[matches // 2]),
            ("p90", outlook.p90, lengths[matches * 9 // 10]),
        )
    ]
    shown = {key: value for key, value in changes.items() if value != Rules().to_json()[key]}
    print(f"{seats} players {json.dumps(shown)}: {', '.join(cells)}, {took:.2f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=3000)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    for seats, changes in CASES:
        compare(seats, changes, options.matches, options.jobs)
