"""Every speed target, against real servers on SQLite and on PostgreSQL. It fails if one is missed. Needs Linux.

python -m benchmarks.speed [sqlite] [postgresql] [simulate] [busy]
"""

import datetime
import os
import statistics
import sys
import time
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks import busy, history, simulating, workers
from benchmarks.hall import Hall, poll_of
from benchmarks.measuring import DEEP, Device, ratio_row, row, side_by_side, timed_command
from tests.servers import Postgres, stop, throwaway_club

_LAST_SEASON = history.SEASONS
_FLOOR = "/api/v1/players/1/"
_RATE = "from league.standings.highlights import ratings_of; ratings_of((1, 2, 3, 4, 5))"


def whole_club_jobs(club, scale):
    """Build the club, and return the seconds and megabytes of each job that goes through all of it."""
    club.run("upgrade")
    sheets = history.write_seasons(club.folder, scale)
    imports = [timed_command(club, "import_results", sheet, "--season", sheet.stem) for sheet in sheets]
    club.shell(history.DECIDE)
    return {
        "import": (sum(seconds for seconds, _peak in imports), max(peak for _seconds, peak in imports)),
        "`audit`": timed_command(club, "audit"),
        "`backup`": timed_command(club, "backup", club.folder / "backup.zip"),
        "ratings": timed_command(club, "shell", "--no-imports", "--command", _RATE),
    }


def scaling(usual, large):
    small_jobs = whole_club_jobs(usual, 1)
    for job, (seconds, peak) in whole_club_jobs(large, 10).items():
        times = seconds / small_jobs[job][0]
        yield row(f"{job} at ten times the size", f"{seconds:.1f} s, {times:.1f} ×", times, 12)
        yield row(f"{job} at ten times the size, MB", f"{peak:.0f}", peak, 400)


def idle(club, seconds=20):
    def cpu_seconds():
        fields = Path(f"/proc/{club.server.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    time.sleep(2)
    before = cpu_seconds()
    time.sleep(seconds)
    share = 100 * (cpu_seconds() - before) / seconds
    megabytes = int(Path(f"/proc/{club.server.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20
    yield row("`serve` idle, MB", f"{megabytes:.0f}", megabytes, 200)
    yield row("`serve` idle, % of a core", f"{share:.2f}", share, 1)


def standings_requests(club):
    script, organiser, visitor = Device.script(club), Device.organiser(club), Device(club)
    return {
        "API": partial(script.time, f"/api/v1/seasons/{_LAST_SEASON}/standings/"),
        "admin": partial(organiser.time, f"/admin/standings/{_LAST_SEASON}/"),
        "public": partial(visitor.time, f"/standings/{_LAST_SEASON}/"),
    }


def first_read(club, read):
    night = club.api("POST", "nights/", {"season": _LAST_SEASON, "date": "2024-12-30"})["id"]
    match = club.api("POST", f"nights/{night}/tables/", {"seats": [{"player": pk} for pk in (1, 2, 3)]})["match"]
    club.api("PUT", f"matches/{match}/final-counts/", {"chips": [20, 6, 4], "left_on_horses": 0})
    club.settled(match)
    return read()


def standings(usual, large):
    small, big = standings_requests(usual), standings_requests(large)
    requests = small | {f"large {name}": request for name, request in big.items()}
    took = side_by_side(requests | {"floor": partial(Device.script(usual).time, _FLOOR)})
    row("the floor, `GET players/ID/`", f"{took['floor'] * 1000:.2f} ms")
    for name in small:
        yield ratio_row(f"{name} standings, unchanged, against the floor", took[name], took["floor"], 3)
        yield ratio_row(f"{name} standings at ten times the size", took[f"large {name}"], took[name], 2)
        reads = {1: partial(first_read, usual, small[name]), 10: partial(first_read, large, big[name])}
        first = side_by_side(reads, turns=7, each=1)
        yield ratio_row(f"{name} standings after a new result, at ten times the size", first[10], first[1], 12)


def odds(large):
    script = Device.script(large)
    reads = {what: partial(script.time, f"/api/v1/seasons/{_LAST_SEASON}/{what}/") for what in ("odds", "standings")}
    row("title odds after a new result, at ten times the size", f"{first_read(large, reads['odds']):.1f} s")
    took = side_by_side(reads)
    yield ratio_row("title odds, unchanged, against the standings", took["odds"], took["standings"], 1.1)


def public_pages(usual, large):
    """Each page as a stranger gets it: unchanged, and as the first to ask after a new result."""
    clubs = {1: usual, 10: large}
    visitors = {scale: Device(club) for scale, club in clubs.items()}
    night = {scale: club.api("GET", f"nights/?season={_LAST_SEASON}")["results"][-1] for scale, club in clubs.items()}
    for period in (_LAST_SEASON, "all-time"):
        pages = ["", "race/", "ratings/", "players/1/", "players/1/sum/"]
        pages += [] if period == "all-time" else ["odds/", "nights/", "nights/{id}/", "calendar.ics"]
        for page in pages:
            path = f"/standings/{period}/{page}"
            reads = {scale: partial(visitors[scale].time, path.format(**night[scale])) for scale in clubs}
            first = side_by_side({n: partial(first_read, clubs[n], reads[n]) for n in clubs}, turns=3, each=1)
            again = side_by_side(reads, turns=3, each=5)
            name = f"`{path.replace(f'/{_LAST_SEASON}/', '/ID/').replace('{id}', 'ID')}` at ten times the size"
            yield ratio_row(f"{name}, after a new result", first[10], first[1], 12)
            yield ratio_row(f"{name}, unchanged", again[10], again[1], 12)
    dates = (datetime.date(2020, 1, 10) + datetime.timedelta(days=11 * step) for step in count())
    reads = {
        "after": lambda: visitors[10].time(f"/standings/all-time/?after={next(dates)}"),
        "page": lambda: visitors[10].time(f"/standings/all-time/?sort=rank&{next(dates)}"),
    }
    took = side_by_side(reads, turns=10, each=7)
    yield ratio_row(
        "each new `?after=` at ten times the size, against drawing the page", took["after"], took["page"], 3
    )


def reporting(club):
    script, night = Device.script(club), club.new_night()
    long, *short = (club.open_table("ABCDE", night, rules=DEEP) for _match in range(41))
    floors, reports, numbers = [], [], count(1)
    for _turn in range(10):  # one straight after another, so settlement competes with the reports but not the floor
        club.settled(long)
        time.sleep(0.3)
        floors += [script.time(_FLOOR) for _ in range(20)]
        reports += [script.report(long, next(numbers)) for _ in range(48)]
    yield ratio_row("reporting a round, against the floor", statistics.median(reports), statistics.median(floors), 4)
    early, late = [], []
    for match in short:
        for number in range(1, 5):
            script.report(match, number)
        for times, which, number in ((early, match, 5), (late, long, next(numbers))):
            time.sleep(0.25)
            times.append(script.report(which, number))
    yield ratio_row("rounds 481 to 520, against round 5", statistics.median(late), statistics.median(early), 1.3)


def polls(hall):
    club, match = hall.club, hall.matches[0]
    dealt = club.open_table(["Waiting", "simple", "simple"])
    seat = f"/api/v1/seats/{club.api('GET', f'matches/{dealt}/seat-links/')['results'][0]['key']}/"
    organiser, visitor = Device.organiser(club), Device(club)
    screens = {
        "scorer": (hall.phone(match), f"/score/{match}/poll/"),
        "card table": (visitor, seat),
        "personal page": (visitor, f"/me/{hall.links[0]}/"),
        "console": (organiser, f"/admin/nights/{hall.night}/"),
        "wall": (organiser, f"/admin/nights/{hall.night}/wall/"),
    }
    time.sleep(1 if time.time() % 60 < 40 else 61 - time.time() % 60)  # the console is redrawn on the minute
    requests = {"floor": partial(Device.script(club).time, _FLOOR)}
    for name, (device, path) in screens.items():
        device.time(path)
        query = poll_of(device.text) if "hx-get" in device.text else f"?since={device.json(path)['version']}"
        requests[name] = partial(device.time, path + query, (204,))
    took = side_by_side(requests)
    for name in screens:
        yield ratio_row(f"the {name}'s poll, with nothing new, against the floor", took[name], took["floor"], 1)


def on_database(postgresql):
    with ExitStack() as stack:
        postgres = stack.enter_context(closing(Postgres())) if postgresql else None
        usual, large = (stack.enter_context(throwaway_club(postgres))[0] for _size in range(2))
        yield from scaling(usual, large)
        for club in (large, usual):
            club.serve()
            worker = postgres and club.worker()
        yield from idle(usual)
        yield from standings(usual, large)
        yield from odds(large)
        yield from public_pages(usual, large)
        large.close()
        yield from reporting(usual)
        yield workers.bot_answers(usual)
        hall = Hall(usual)
        yield from polls(hall)
        if worker:
            stop(worker)
            for processes in (1, 2):
                workers.throughput(usual, processes)
            usual.worker()
        yield from hall.run()


PARTS = {
    "sqlite": partial(on_database, False),
    "postgresql": partial(on_database, True),
    "simulate": simulating.rows,
    "busy": busy.rows,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(__doc__)
    met = []
    for part in sys.argv[1:] or PARTS:
        print(f"\n| {part} | measured | target |\n| --- | --- | --- |", flush=True)
        met += PARTS[part]()
    sys.exit(not all(met))
