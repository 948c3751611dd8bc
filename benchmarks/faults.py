"""The long fault run. Usage: python -m benchmarks.faults sqlite|postgresql [FAULTS] [SEED]"""

import signal
import sys
import time
from contextlib import closing, nullcontext

from tests.faults import FaultRun
from tests.servers import Postgres, stop, throwaway_club

ROUND = {"backs": ["AH"] * 3, "out": 0}


def slowest_report(club):
    match, times = club.open_table("ABC", rules={"chips": 100}), []
    for number in range(1, 11):
        began = time.perf_counter()
        club.api("PUT", f"matches/{match}/rounds/{number}/", ROUND)
        times.append(time.perf_counter() - began)
    return f"{max(times):.2f} s"


def main(name, count=200, seed=1):
    database = {"sqlite": nullcontext, "postgresql": lambda: closing(Postgres())}[name]
    with database() as postgres, throwaway_club(postgres) as (club, redis):
        print(name, FaultRun(club, seed, postgres, redis).run(count), flush=True)
        if redis:
            redis.process.send_signal(signal.SIGSTOP)
            print("  slowest of ten reports with Redis frozen:", slowest_report(club))
            stop(redis.process, signal.SIGKILL)
            print("  and with Redis stopped:", slowest_report(club))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
