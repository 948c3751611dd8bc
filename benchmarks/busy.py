"""Eight tables score, and a screen reads, while a laptop does one long job after another."""

import json
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from benchmarks import history
from benchmarks.measuring import DEEP, Device, ratio_row, row
from tests.servers import throwaway_club

TABLES, LONG = 8, 2000
_PAUSE = 0.8  # between a table's rounds: one report every 0.1 s in all, so that one meets the job's worst moment

# Nobody claims the ace until the last round, so that a changed bet in the first changes the stacks in every one.
_ROUND = {"bets": [{"AH": 1}] * 5, "claims": {}, "out": 1}


def _long_matches(club):
    """Two of them, imported, which is much quicker than reporting them."""
    record = {"format": "newmarket-match/1", "rules": DEEP | {"rounds": LONG}, "first_dealer": 0, "date": "2019-01-04"}
    rounds = [_ROUND | {"out": number % 5} for number in range(LONG - 1)] + [_ROUND | {"claims": {"AH": 0}}]
    tables = [record | {"table": n, "players": [f"Long {n}{s}" for s in "ABCDE"], "rounds": rounds} for n in (1, 2)]
    (club.folder / "long.jsonl").write_text("\n".join(map(json.dumps, tables)))
    club.run("import_results", "long.jsonl", "--season", "Long")
    return 1, 2


def _jobs(club):
    first, *others = (sheet.read_text().splitlines() for sheet in history.write_seasons(club.folder, 1))
    (club.folder / "all.csv").write_text("\n".join([*first, *(line for lines in others for line in lines[1:])]))
    voided, corrected = _long_matches(club)

    def download():
        Device.organiser(club).time("/admin/backups/", method="POST")

    def void():
        assert club.submit(f"/admin/matches/{voided}/void/", {"reason": "Wrong pack"})[0] == 302
        club.settled(voided, "void", seconds=300)

    def correct():
        body = _ROUND | {"bets": [{"KC": 1}] * 5, "out": 0, "reason": "Misheard"}
        club.api("POST", f"matches/{corrected}/rounds/1/corrections/", body)
        club.settled(corrected, seconds=300)

    return {
        "no job": lambda: time.sleep(5),
        "an import of 7,200 results": lambda: club.run("import_results", "all.csv", "--season", "All"),
        "a backup": lambda: (club.run("backup", "backup.zip"), download()),
        f"a void of {LONG:,} rounds": void,
        f"a first-round correction of {LONG:,} rounds": correct,
    }


def rows():
    with throwaway_club() as (club, _redis):
        jobs = _jobs(club)
        club.serve()
        assert club.session
        night = club.new_night()
        tables = [(Device.script(club), club.open_table("ABCDE", night, rules=DEEP), count(1)) for _ in range(TABLES)]
        screen = Device.script(club)
        reports = [lambda t=table: t[0].report(t[1], next(t[2])) for table in tables]

        def read():
            return screen.time(f"/api/v1/matches/{tables[0][1]}/")

        idle_report, idle_read = (
            statistics.median(time.sleep(0.15) or request() for _ in range(30)) for request in (reports[0], read)
        )
        row("an idle report; an idle read", f"{idle_report * 1000:.2f} ms; {idle_read * 1000:.2f} ms")
        for name, job in jobs.items():
            slowest_read, *slowest_reports = _slowest_during(job, [read, *reports])
            yield ratio_row(f"the slowest report during {name}", max(slowest_reports), idle_report, 300)
            yield ratio_row(f"the slowest read during {name}", slowest_read, idle_read, 100)


def _slowest_during(job, requests):
    over = threading.Event()

    def repeat(number, request):
        """The first is the screen, which asks as often as all the tables together."""
        time.sleep(_PAUSE * number / TABLES)
        slowest = request()
        while not over.wait(_PAUSE if number else _PAUSE / TABLES):
            slowest = max(slowest, request())
        return slowest

    with ThreadPoolExecutor(len(requests)) as pool:
        slowest = pool.map(repeat, count(), requests)
        try:
            job()
        finally:
            over.set()
    return list(slowest)
