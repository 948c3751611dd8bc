"""A full hall on one server: 200 phones polling, 25 tables scoring and 5 tables of bots playing without a pause."""

import json
import re
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from random import Random

from benchmarks.measuring import DEEP, Device, percentile, row
from tests.servers import CSRF

SECONDS = 40
TABLES, PHONES, BOT_TABLES = 25, 200, 5
ROUND_SECONDS = 5  # a real table takes three minutes

_SECRETS = """
import json, league.models, tables.models
playing = tables.models.Match.objects.filter(status="playing", code__isnull=False)
codes = {match.pk: f"table{match.code_id}={match.code.key}" for match in playing}
print(json.dumps([codes, list(league.models.Player.objects.order_by("-pk").values_list("link_key", flat=True))]))
"""


def poll_of(page):
    """The query with which a page polls."""
    return unescape(re.search(r'id="live"[^>]* hx-get="[^"?]*([^"]+)"', page)[1])


class Hall:
    def __init__(self, club):
        self.club, self.over, self.reports, self.settling = club, threading.Event(), [], []
        self.night = club.new_night()
        self.matches = [
            club.open_table([f"Table {table} seat {seat}" for seat in range(7)], self.night, rules=DEEP)
            for table in range(TABLES + 1)
        ]
        self.codes, self.links = json.loads(club.shell(_SECRETS))

    def phone(self, match):
        return Device(self.club, Cookie=f"{self.codes[str(match)]}; csrftoken={CSRF}", **{"X-CSRFToken": CSRF})

    def run(self):
        spare, *matches = self.matches
        phone = self.phone(spare)
        idle = statistics.median(time.sleep(0.15) or phone.report(spare, number, 7) for number in range(1, 41))
        screens = [(Device.organiser(self.club), f"/admin/nights/{self.night}/{page}", 2) for page in ("", "wall/")]
        screens += [(Device(self.club), f"/me/{link}/", 4) for link in self.links[: PHONES - TABLES]]
        polls = [self.open_page(device, path) for device, path, _every in screens]
        bots = [self.club.open_table(["simple"] * 6, self.night, rules=DEEP) for _table in range(BOT_TABLES)]
        with ThreadPoolExecutor(len(screens) + TABLES) as pool:
            devices = [pool.submit(self.watch, *screen, query) for screen, query in zip(screens, polls, strict=True)]
            devices += [pool.submit(self.score, match) for match in matches]
            self.over.wait(SECONDS)
            self.over.set()
        errors = [error for device in devices if (error := device.exception())]
        played = sum(self.club.api("GET", f"matches/{match}/")["rounds_played"] for match in bots)
        slow, settled = percentile(self.reports, 0.95), max(self.settling)
        return [
            row("a full hall: errors", f"{len(errors)} {errors[:1] or ''}", len(errors), 0),
            row(
                "a full hall: reporting a round, 95th percentile, against its idle median",
                f"{slow * 1000:.0f} ms, {slow / idle:.1f} × ({len(self.reports)} reports; bots played {played} rounds)",
                slow / idle,
                10,
            ),
            row("a full hall: the slowest settlement, seconds", f"{settled:.2f}", settled, 1),
        ]

    def open_page(self, device, path):
        device.time(path)
        return poll_of(device.text)

    def watch(self, device, path, every, query):
        pause = Random(path).uniform(0, every)
        while not self.over.wait(pause):
            device.time(path + query, (200, 204))
            query, pause = poll_of(device.text) if device.status == 200 else query, every

    def score(self, match):
        phone, version, number, dice = self.phone(match), 0, 0, Random(match)
        due = time.monotonic() + dice.uniform(0, ROUND_SECONDS)
        while not self.over.wait(max(0, min(2, due - time.monotonic()))):
            if time.monotonic() >= due:
                number, due = number + 1, due + dice.uniform(0.5, 1.5) * ROUND_SECONDS
                self.reports.append(phone.report(match, number, 7))
                self.settling.append(self.seconds_to_settle(phone, match))
            phone.time(f"/score/{match}/poll/?since={version}", (200, 204))
            version = json.loads(phone.text)["version"] if phone.status == 200 else version

    def seconds_to_settle(self, phone, match):
        began = time.monotonic()
        while not self.over.wait(0.15) and not phone.json(f"/api/v1/matches/{match}/")["settled"]:
            pass
        return time.monotonic() - began
