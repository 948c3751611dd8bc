"""What the benchmarks of a running server share: a connection that stays open, and ways to time it."""

import http.client
import json
import os
import statistics
import subprocess
import time

from tests.servers import CSRF

DEEP = {"chips": 10_000, "rounds": None}  # nobody runs out, so any round is possible


class Device:
    """One connection to a club's server, as a browser or a script keeps it."""

    def __init__(self, club, **headers):
        self.connection = http.client.HTTPConnection("127.0.0.1", club.port, timeout=30)
        self.headers, self.used_at = {"Content-Type": "application/json", **headers}, 0

    @classmethod
    def script(cls, club):
        club.api("GET", "seasons/")
        return cls(club, Authorization=f"Token {club.token}")

    @classmethod
    def organiser(cls, club):
        return cls(club, Cookie=f"sessionid={club.session}; csrftoken={CSRF}", **{"X-CSRFToken": CSRF})

    def time(self, path, expected=(200,), method="GET", body=None):
        """The seconds until the whole answer has come. It is left in `status` and `text`."""
        if time.monotonic() - self.used_at > 20:
            self.connection.close()  # the server drops a connection that stays idle
        sent, began = body and json.dumps(body).encode(), time.perf_counter()
        self.connection.request(method, path, sent, self.headers)
        answer = self.connection.getresponse()
        content = answer.read()
        took, self.used_at = time.perf_counter() - began, time.monotonic()
        self.status, self.text = answer.status, content.decode(errors="replace")
        assert self.status in expected, (path, self.status, self.text[:300])
        return took

    def json(self, path, **options):
        self.time(path, **options)
        return json.loads(self.text)

    def report(self, match, number, seats=5):
        body = {"bets": [{"AH": 1}] * seats, "claims": {"AH": number % seats}, "out": (number + 1) % seats}
        return self.time(f"/api/v1/matches/{match}/rounds/{number}/", (201,), "PUT", body)


def side_by_side(requests, turns=10, each=20):
    """The median of each kind of request, taking turns so that whatever else the machine does falls on all alike."""
    times = {name: [] for name in requests}
    for _turn in range(turns):
        for name, request in requests.items():
            times[name] += [request() for _ in range(each)]
    return {name: statistics.median(taken) for name, taken in times.items()}


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


def timed_command(club, *arguments):
    """(seconds, peak megabytes) of a command."""
    began = time.perf_counter()
    command = [*club.program, *map(str, arguments)]
    process = subprocess.Popen(command, env=club.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def row(what, measured, value=None, most=None, least=None):
    """Print a row of the table. Returns whether it meets its target."""
    met = (most is None or value <= most) and (least is None or value >= least)
    target = f"≤ {most}" if most is not None else f"≥ {least}" if least is not None else ""
    print(f"| {what} | {measured} | {target}{'' if met else ' MISSED'} |", flush=True)
    return met


def ratio_row(what, seconds, base, most):
    return row(what, f"{seconds * 1000:,.2f} ms, {seconds / base:.2f} ×", seconds / base, most)
