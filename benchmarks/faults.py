"""The long fault run, on both set-ups. Usage: python -m benchmarks.faults [FAULTS] [SEED]"""

import signal
import sys
import time

from tests.faults import FaultRun
from tests.servers import both_set_ups, stop

ROUND = {"backs": ["AH"] * 3, "out": 0}


def slowest_report(club):
    match, times = club.open_table("ABC", rules={"chips": 100}), []
    for number in range(1, 11):
        began = time.perf_counter()
        club.api("PUT", f"matches/{match}/rounds/{number}/", ROUND)
        times.append(time.perf_counter() - began)
    return f"{max(times):.2f} s"


def main(count=200, seed=1):
    for name, club, postgres, redis in both_set_ups():
        print(name, FaultRun(club, seed, postgres, redis).run(count), flush=True)
        if redis:
            redis.process.send_signal(signal.SIGSTOP)
            print("  slowest of ten reports with Redis frozen:", slowest_report(club))
            stop(redis.process, signal.SIGKILL)
            print("  and with Redis stopped:", slowest_report(club))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
