"""The long fault run. Usage: python -m benchmarks.faults sqlite|postgresql [FAULTS] [SEED]"""

import signal
import sys
import time
from contextlib import closing, nullcontext

from tests.faults import FaultRun
from tests.servers import Postgres, stop, throwaway_club

ROUND = {"backs": ["AH"] * 3, "out": 0}


def settled_tables(club, label):
    """Ten matches with nothing to settle: only a report to such a match calls the broker."""
    matches = [club.open_table([f"{label} {table} {seat}" for seat in "ABC"]) for table in range(10)]
    for match in matches:
        club.settled(match)
    return matches


def slowest_report(club, matches):
    times = []
    for match in matches:
        began = time.perf_counter()
        club.api("PUT", f"matches/{match}/rounds/1/", ROUND)
        times.append(time.perf_counter() - began)
    return f"{max(times):.2f} s"


def main(name, count=200, seed=1):
    database = {"sqlite": nullcontext, "postgresql": lambda: closing(Postgres())}[name]
    with database() as postgres, throwaway_club(postgres) as (club, redis):
        print(name, FaultRun(club, seed, postgres, redis).run(count), flush=True)
        if redis:
            frozen, stopped = settled_tables(club, "Frozen"), settled_tables(club, "Stopped")
            redis.process.send_signal(signal.SIGSTOP)
            print("  slowest of ten reports with Redis frozen:", slowest_report(club, frozen))
            stop(redis.process, signal.SIGKILL)
            print("  and with Redis stopped:", slowest_report(club, stopped))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
