"""A host of many clubs, beside a one-club server on the same PostgreSQL: `python -m benchmarks.hosting [CLUBS]`."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from random import Random

from benchmarks import history
from benchmarks.hall import poll_of
from benchmarks.measuring import DEEP, Device, percentile, ratio_row, row, side_by_side
from tests.hosts import Host, upload
from tests.ports import free_port
from tests.servers import CSRF, Postgres, Redis, find_program, status_of, stop, throwaway_club, wait_for

PLAYING, TABLES, SEATS = 25, 4, 5  # so 20 phones in each club, and a scorer's at each table
SECONDS, ROUND_SECONDS, IDLE_SECONDS = 40, 20, 120  # a real round takes three minutes
_TICKS = os.sysconf("SC_CLK_TCK")

_A_NIGHT = f"""
import json
from django.test import Client
from django.contrib.auth.models import User
from league.accounts import api_token
from league.seasons.current import club_today
from tests.club import a_night, a_table

def a_night_in_play():
    night = a_night(date=club_today())
    tables = [a_table(night, *(f"{{n}}{{s}}" for s in "ABCDE"), **{DEEP}) for n in range({TABLES})]
    token, client = api_token("script"), Client()
    client.force_login(User.objects.get())
    return {{
        "token": token,
        "session": client.cookies["sessionid"].value,
        "tables": [(each.match.pk, f"table{{each.match.code_id}}={{each.match.code.key}}") for each in tables],
        "phones": [seat.player.link_key for each in tables for seat in each.participations.all()],
    }}
"""
_IN_EACH = """
from league.hosting.entering import find_tenant, inside
nights = []
for name in %s:
    with inside(find_tenant(name)):
        nights.append(a_night_in_play())
print(json.dumps(nights))
"""


def device(club, **headers):
    return Device(club, Host=club.url.partition("://")[2], **headers)


def scorer(club, table=0):
    """A function that reports that table's next round, and one that polls it."""
    match, cookie = club.night["tables"][table]
    phone = device(club, Cookie=f"{cookie}; csrftoken={CSRF}", **{"X-CSRFToken": CSRF})
    numbers = club.rounds.setdefault(table, count(1))

    def poll():
        took = phone.time(f"/score/{match}/poll/?since={getattr(phone, 'version', 0)}", (200, 204))
        if phone.status == 200:
            phone.version = json.loads(phone.text)["version"]
        return took

    return lambda: phone.report(match, next(numbers), SEATS), poll


def personal_page(club, link):
    """A function that polls it."""
    phone = device(club)
    phone.time(f"/me/{link}/")
    phone.query = poll_of(phone.text)

    def poll():
        took = phone.time(f"/me/{link}/{phone.query}", (200, 204))
        if phone.status == 200:
            phone.query = poll_of(phone.text)
        return took

    return poll


def at_rest(report):
    return statistics.median(time.sleep(0.15) or report() for _report in range(40))


def megabytes(pid, *kinds):
    status = Path(f"/proc/{pid}/status").read_text()
    return sum(int(re.search(rf"{kind}:\s+(\d+)", status)[1]) for kind in kinds or ["VmRSS"]) / 1024


def cpu_seconds(pid):
    """With its children, living or dead."""
    try:
        own = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15])) / _TICKS
        return own + sum(map(cpu_seconds, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))
    except FileNotFoundError:
        return 0


def load():
    return f"load {os.getloadavg()[0]:.1f}"


def signing_up(host):
    took = []
    for number in range(5):
        form = {"club": "New", "address": f"new{number}", "username": "ann", "password": "four horses running"}
        began = time.perf_counter()
        arrived = host.send("GET", host.send("POST", "/", form).getheader("Location"))
        session = re.search(r"sessionid=\w+", str(arrived.headers))[0]
        assert "How does your club play?" in host.club(form["address"]).send("GET", "/admin/", cookies=session).text
        took.append(time.perf_counter() - began)
    yield row("from the form to a usable club, the slowest of five", f"{max(took):.2f} s, {load()}", max(took), 5)


def beside_one_club(hosted, alone):
    reports = side_by_side({club: scorer(club)[0] for club in (hosted, alone)})
    time.sleep(2)
    polls = side_by_side({club: personal_page(club, club.night["phones"][-1]) for club in (hosted, alone)}, each=100)
    yield ratio_row("reporting a round, against one club's", reports[hosted], reports[alone], 1.5)
    yield ratio_row("a quiet poll, against one club's", polls[hosted], polls[alone], 1.5)


@contextmanager
def through_caddy(host, clubs):
    """As under Compose, but for TLS. Caddy holds the phones' connections, and shares a few to the web process."""
    port, config = free_port(), host.folder / "caddy.json"
    route = {"handle": [{"handler": "reverse_proxy", "upstreams": [{"dial": f"127.0.0.1:{host.port}"}]}]}
    server = {"listen": [f"127.0.0.1:{port}"], "routes": [route], "automatic_https": {"disable": True}}
    config.write_text(json.dumps({"admin": {"disabled": True}, "apps": {"http": {"servers": {"host": server}}}}))
    env = {"XDG_DATA_HOME": str(host.folder), "XDG_CONFIG_HOME": str(host.folder)}
    proxy = subprocess.Popen([find_program("caddy"), "run", "--config", config], env=env, stderr=subprocess.DEVNULL)
    try:
        wait_for(lambda: status_of(f"http://127.0.0.1:{port}/healthz") == 200, "Caddy")
        for club in clubs:
            club.port = port
        yield
    finally:
        for club in clubs:
            club.port = host.port
        stop(proxy)


def all_playing(clubs, pids):
    idle, over, dice, reports = at_rest(scorer(clubs[0])[0]), threading.Event(), Random(1), []

    def repeat(start, *schedule):
        """Each (request, seconds, times taken) of one device, by the clock."""
        due = [time.monotonic() + start * every for _request, every, _times in schedule]
        while not over.wait(max(0, min(due) - time.monotonic())):
            request, every, times = schedule[at := due.index(min(due))]
            times.append(request())
            due[at] = time.monotonic() + every

    polls, devices = [], []
    for club in clubs:
        devices += [[(personal_page(club, link), 4, polls)] for link in club.night["phones"][TABLES:]]
        for table in range(TABLES):
            report, poll = scorer(club, table)
            poll()  # as when its page was opened
            devices.append([(report, ROUND_SECONDS, reports), (poll, 2, polls)])
    before = sum(map(cpu_seconds, pids))
    with ThreadPoolExecutor(len(devices)) as pool:
        running = [pool.submit(repeat, dice.random(), *schedule) for schedule in devices]
        over.wait(SECONDS)
        over.set()
    each = (sum(map(cpu_seconds, pids)) - before) / (len(reports) + len(polls))
    row("CPU time for each request while they play, with the worker's and PostgreSQL's", f"{each * 1000:.1f} ms")
    errors = [error for each in running if (error := each.exception())]
    yield row(f"{len(clubs)} clubs playing: errors", f"{len(errors)} {errors[:1] or ''}", len(errors), 0)
    what = f"their reports' 95th percentile, against an idle one ({len(reports)} reports, {len(polls)} polls, {load()})"
    yield ratio_row(what, percentile(reports, 0.95), idle, 10)
    slow_poll = percentile(polls, 0.95)
    yield row("their polls' 95th percentile, in seconds", f"{slow_poll:.2f}", slow_poll, 1)


def during_an_import(importing, playing):
    first, *others = (sheet.read_text().splitlines() for sheet in history.write_seasons(importing.folder, 1))
    sheet = "\n".join([*first, *(line for lines in others for line in lines[1:])])
    report = scorer(playing)[0]
    idle, times = at_rest(report), []

    def import_on_the_page():
        preview = importing.as_organiser("POST", "/admin/import/", **upload(sheet.encode(), "all.csv", season="All"))
        path = preview.getheader("Location")
        reading = re.search(r'name="store"\s+value="(\w+)"', importing.as_organiser("GET", path).text)[1]
        assert importing.as_organiser("POST", path, {"store": reading, "hold_up": "1"}).status == 302

    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(import_on_the_page)
        while not job.done():
            times.append(time.sleep(0.1) or report())
    job.result()
    assert importing.host.sql(f"SELECT count(*) FROM {importing.key}.tables_seat WHERE place > 0") == [(7200,)]
    yield ratio_row(f"the slowest report while another club imports 7,200 results ({load()})", max(times), idle, 100)


def memory(host, names, alone):
    def visit(club):
        for path in ("/", "/standings/", "/admin/login/", f"/me/{'k' * 22}/"):
            device(club).time(path, (200, 302, 404))
        return max(megabytes(pid, "RssAnon") for pid in connections() if Path(f"/proc/{pid}").exists())

    def connections():
        own = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        return [pid for (pid,) in host.sql(own)]

    largest = max(visit(host.club(name)) for name in names)
    visit(alone)
    ours, one = (sum(megabytes(process.pid) for process in each.processes) for each in (host, alone))
    yield row("our processes after every club has been visited", f"{ours:.0f} MB, {ours / one:.2f} ×", ours / one, 2)
    yield row("the largest PostgreSQL connection, without shared buffers", f"{largest:.0f} MB", largest, 100)
    resident = max(map(megabytes, connections()))
    row("the largest at the end, with the shared buffers that it has touched", f"{resident:.0f} MB")


def wait_for_housekeeping(host):
    wait_for(lambda: host.sql("SELECT count(*) FROM host.tenant WHERE size_is_stale") == [(0,)], "housekeeping", 300)


def idling(host, postgres, redis):
    wait_for_housekeeping(host)
    groups = {"ours": [each.pid for each in host.processes], "PostgreSQL": [postgres.process.pid]}
    groups["Redis"] = [redis.process.pid]

    def share_of_a_core():
        before = {name: sum(map(cpu_seconds, pids)) for name, pids in groups.items()}
        time.sleep(IDLE_SECONDS)
        used = {name: 100 * (sum(map(cpu_seconds, groups[name])) - before[name]) / IDLE_SECONDS for name in groups}
        parts = ", ".join(f"{name} {share:.2f}" for name, share in used.items())
        return f"{sum(used.values()):.2f} ({parts})", sum(used.values())

    row("straight after all that, while PostgreSQL may still be tidying up, % of a core", share_of_a_core()[0])
    postgres.write_out()  # or the new clubs' files may still be being written out
    yield row("idle, % of a core", *share_of_a_core(), 2)


def rows(clubs):
    names = [f"club{number}" for number in range(clubs)]
    with (
        closing(Postgres()) as postgres,
        closing(Redis()) as redis,
        tempfile.TemporaryDirectory() as folder,
        closing(Host(folder, postgres.new_database(), redis)) as host,
        throwaway_club(postgres) as (alone, _redis),
    ):
        began = time.perf_counter()
        host.add(names[0])
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda half: host.add(*half), (names[1::2], names[2::2])))
        ((size,),) = host.sql("SELECT pg_database_size(current_database())")
        row(f"making {clubs} empty clubs", f"{time.perf_counter() - began:.0f} s, {size / 1e6:,.0f} MB, {load()}")
        playing = [host.club(name) for name in names[:PLAYING]]
        nights = json.loads(host.python(_A_NIGHT + _IN_EACH % names[:PLAYING]))
        for each in (host, alone):
            each.serve()
            each.worker()
        nights.append(json.loads(alone.shell(f"{_A_NIGHT}\nprint(json.dumps(a_night_in_play()))")))
        for club, night in zip([*playing, alone], nights, strict=True):
            club.night, club.token, club.session, club.rounds = night, night["token"], night["session"], {}
        wait_for(lambda: host.sql("SELECT count(*) FROM host.mark") == [(0,)], "the first sweep", 300)
        wait_for_housekeeping(host)  # it measures every new club, and no real host gains a thousand in a minute
        yield from signing_up(host)
        yield from beside_one_club(playing[0], alone)
        with through_caddy(host, playing):
            yield from all_playing(playing, [each.pid for each in (*host.processes, postgres.process)])
        yield from during_an_import(playing[-1], playing[0])
        yield from memory(host, names, alone)
        alone.close()
        yield from idling(host, postgres, redis)
        assert "Traceback" not in host.logs(), host.logs()


if __name__ == "__main__":
    sys.exit(not all(list(rows(int(sys.argv[1]) if sys.argv[1:] else 1000))))
