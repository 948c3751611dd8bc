"""Celery's side: how soon a bot answers a person, and what one worker process and two get through."""

import time

from benchmarks.measuring import DEEP, Device, percentile, row
from tests.seat_moves import any_move
from tests.servers import stop

_BACKLOG = """
from engine.events import RoundReport
from engine.rules import Rules
from tables.matches import NewSeat, open_match
from tables.reporting import report_round
for table in range(%d):
    match = open_match("Backlog", Rules(), [NewSeat("Someone")] * 5, "benchmark")
    report_round(match.pk, 1, RoundReport.from_json({"backs": ["AH"] * 5, "claims": {"AH": 0}, "out": 1}), "benchmark")
"""


def bot_answers(club, rounds=25):
    """From a person's move until they see what the bots did next, polling as the card table's page does."""
    match = club.open_table(["Person", "strong", "strong", "strong"], rules={"chips": 1000, "rounds": rounds})
    seat = f"/api/v1/seats/{club.api('GET', f'matches/{match}/seat-links/')['results'][1]['key']}/"
    phone, waits = Device(club), []
    phone.headers["X-Seat-Device"] = phone.json(f"{seat}claim/", method="POST", body={"move_here": False})["device"]
    view = phone.json(seat)
    while view["status"] != "finished":
        began = time.perf_counter()
        if view["decision"]:
            view = phone.json(f"{seat}moves/", method="POST", body=any_move(view))
        if not view["decision"] and view["status"] != "finished":
            version, pause = view["version"], 0.1
            while view["version"] == version:
                time.sleep(pause)
                view, pause = phone.json(seat), 0.2
            waits.append(time.perf_counter() - began)
    figures = f"median {percentile(waits, 0.5):.2f}, slowest {max(waits):.2f}"
    return row("a person sees the answer of strong bots, seconds", figures, max(waits), 0.5)


def throughput(club, workers, seconds=10, backlog=2000):
    """The club must be served, with no worker running."""
    script = Device.script(club)
    first = club.open_table("ABC") + 1
    club.shell(_BACKLOG % backlog)
    processes = [club.start("worker") for _worker in range(workers)]
    moments = []
    for match in (first + backlog // 5, first + backlog - 1):  # from when every worker has started
        while not script.json(f"/api/v1/matches/{match}/")["settled"]:
            time.sleep(0.1)
        moments.append(time.perf_counter())
    row(f"settlements a second, worker processes: {workers}", f"{0.8 * backlog / (moments[1] - moments[0]):.0f}")

    bots = [club.open_table(["simple"] * 5, rules=DEEP) for _table in range(8)]

    def rounds_played():
        return sum(script.json(f"/api/v1/matches/{match}/")["rounds_played"] for match in bots)

    time.sleep(seconds / 2)
    before = rounds_played()
    time.sleep(seconds)
    row(f"bots' rounds a second, worker processes: {workers}", f"{(rounds_played() - before) / seconds:.0f}")
    club.shell(f"from tables.matches import call_time\nfor match in {bots}: call_time(match, 'benchmark')")
    for match in bots:
        club.settled(match, seconds=300)
    for process in processes:
        stop(process)
