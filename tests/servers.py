"""Throwaway PostgreSQL, Redis and Newmarket processes on loopback, for journeys and benchmarks."""

import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.parse
import urllib.request
import uuid
from contextlib import closing, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path

import psycopg

from engine.bots import BOTS
from tests.forking import Forked
from tests.ports import free_port

ROOT = Path(__file__).parent.parent
CSRF = "c" * 32

_LOG_IN = """
from django.contrib.auth.models import User
from django.test import Client
client = Client()
client.force_login(User.objects.get_or_create(username="script", is_staff=True, is_superuser=True)[0])
print(client.cookies["sessionid"].value)
"""


def find_program(name):
    """On the PATH, or where Debian keeps PostgreSQL's."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(debian[-1]) if debian else shutil.which(name)


def wait_for(condition, what, seconds=60):
    """Returns the first true value of `condition()`. The limit only stops a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except (OSError, psycopg.OperationalError):
            pass
        time.sleep(0.05)
    raise TimeoutError(f"Gave up waiting for {what}.")


def status_of(url, **headers):
    try:
        return urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=30).status
    except urllib.error.HTTPError as refusal:
        return refusal.status


def stop(process, how=signal.SIGTERM):
    process.send_signal(how)
    try:
        return process.wait(20)
    except subprocess.TimeoutExpired:
        process.send_signal(signal.SIGKILL)
        return process.wait()


class Postgres:
    def __init__(self, *settings):
        self.settings = [f"--{each}" for each in settings]
        self.folder, self.port, self.made = Path(tempfile.mkdtemp(prefix="newmarket-pg-")), free_port(), 0
        self._as = {"user": "nobody", "cwd": "/"} if os.geteuid() == 0 else {}  # it refuses to run as root
        if self._as:
            shutil.chown(self.folder, "nobody")
        initdb = [find_program("initdb"), "-D", self.folder, "-U", "newmarket", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-locale", "--no-sync"], check=True, capture_output=True, **self._as)
        self.start()

    def start(self):
        command = [find_program("postgres"), "-D", self.folder, "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        self.process = subprocess.Popen(command + self.settings, stderr=subprocess.DEVNULL, **self._as)
        wait_for(lambda: psycopg.connect(self.url("postgres")).close() is None, "PostgreSQL")

    def url(self, name):
        return f"postgres://newmarket@127.0.0.1:{self.port}/{name}"

    def new_database(self, like="template1"):
        """Empty, or a copy of the database with that address."""
        self.made += 1
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE club{self.made} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(f"club{self.made}")

    def write_out(self):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute("CHECKPOINT")

    def files_of(self, url):
        """Where that database's tables and indexes are, with everything written out."""
        self.write_out()
        with psycopg.connect(url, autocommit=True) as connection:
            (oid,) = connection.execute("SELECT oid FROM pg_database WHERE datname = current_database()").fetchone()
        return list((self.folder / "base" / str(oid)).iterdir())

    def close(self):
        stop(self.process, signal.SIGQUIT)  # at once, without writing out what is about to be deleted
        shutil.rmtree(self.folder)


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = [find_program("redis-server"), "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: socket.create_connection(("127.0.0.1", self.port)).close() is None, "Redis")

    def close(self):
        stop(self.process, signal.SIGKILL)


class Club:
    """One installation, driven from outside as its organiser would: commands, `serve`, workers and the API."""

    may_fork = False  # the journeys do, to save time. A benchmark measures whole processes.

    def __init__(self, folder, program=(sys.executable, str(ROOT / "manage.py")), **env):
        self.folder, self.program, self.processes, self.token = Path(folder), list(program), [], None
        self.folder.mkdir(parents=True, exist_ok=True)
        ours = ("DJANGO_", "NEWMARKET_", "CELERY_", "DATABASE_URL", "PYTHONPATH")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env |= {"NEWMARKET_DATA": str(self.folder / "data"), "BROWSER": "true", **env}
        self.limit = None  # run in each new process before the program, to cap what it may use
        self.migrated = None  # an empty club's database to begin with, which spares running the migrations again
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def _command(self, arguments):
        data, migrated, self.migrated = self.folder / "data", self.migrated, None
        if migrated and not data.exists():
            data.mkdir(mode=0o700)
            shutil.copy(migrated, data)
        return [*self.program, *map(str, arguments)]

    def _launch(self, command, cwd, stdout, stderr):
        is_plain = command[0] == sys.executable and command[1] != "-m" and "PYTHONPATH" not in self.env
        if self.may_fork and is_plain and not self.limit:
            return Forked(command, self.env, cwd, stdout, stderr)
        return subprocess.Popen(command, env=self.env, cwd=cwd, stdout=stdout, stderr=stderr, preexec_fn=self.limit)

    def _complete(self, command, cwd, seconds):
        with tempfile.NamedTemporaryFile("w+") as stdout, tempfile.NamedTemporaryFile("w+") as stderr:
            process = self._launch(command, cwd, stdout, stderr)
            try:
                status = process.wait(seconds)
            finally:
                stop(process, signal.SIGKILL)
            said = (Path(output.name).read_text() for output in (stdout, stderr))
            return subprocess.CompletedProcess(command, status, *said)

    def run(self, *arguments, check=True):
        done = self._complete(self._command(arguments), self.folder, seconds=900)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def start(self, *arguments, ready=""):
        """Start a command that keeps running, and wait until it has printed `ready`."""
        log = self.folder / f"{len(self.processes)}.log"
        with log.open("w") as output:
            process = self._launch(self._command(arguments), self.folder, output, output)
        process.log = log
        self.processes.append(process)
        wait_for(lambda: ready in log.read_text() or process.poll() is not None, arguments, seconds=600)
        assert process.poll() is None, log.read_text()
        return process

    def set_clock(self, wrong_by):
        """In seconds. It holds for every process started since the first call, as a computer's own clock would."""
        self.program = [sys.executable, str(ROOT / "tests/wrong_clock.py")]
        self.env["CLOCK_FILE"] = str(self.folder / "clock")
        (self.folder / "clock.new").write_text(str(wrong_by))
        (self.folder / "clock.new").replace(self.folder / "clock")

    def serve(self, *flags):
        self.server = self.start("serve", "--port", self.port, *flags, ready="Ctrl-C")
        return self.server

    def worker(self, *flags):
        return self.start("worker", *flags, ready="Worker ready")

    @property
    def welcome_link(self):
        return re.search(r"http\S+/welcome/\S+", self.server.log.read_text())[0]

    def request(self, method, path, body=None, **headers):
        """(status, JSON) of a call to the API. `path` may also be the full address of a next page."""
        self.token = self.token or self.run("token", "script").stdout.strip()
        headers |= {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        url = path if path.startswith("http") else f"{self.url}/api/v1/{path}"
        request = urllib.request.Request(
            url, None if body is None else json.dumps(body).encode(), headers, method=method
        )
        try:
            answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)
        except urllib.error.HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, json.load(answer) if "json" in answer.headers.get("Content-Type", "") else None

    @cached_property
    def session(self):
        """The session cookie of an organiser."""
        return self.shell(_LOG_IN)

    def submit(self, path, form=None, body=None, **headers):
        """(status, text) of an admin form, or of any `body`. A redirect is not followed."""
        headers = {
            "Cookie": f"sessionid={self.session}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
        } | headers
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("POST", path, body or urllib.parse.urlencode(form or {}, doseq=True), headers)
            answer = connection.getresponse()
            return answer.status, answer.read().decode()

    def api(self, method, path, body=None):
        status, answer = self.request(method, path, body)
        assert status < 300, (status, answer)
        return answer

    def open_table(self, players, night=None, **more):
        """A table of new players, or of bots for bots' names. Returns the id of its match."""
        seats = [
            {"bot": name} if name in BOTS else {"player": self.api("POST", "players/", {"name": name})["id"]}
            for name in players
        ]
        return self.api("POST", f"nights/{night or self.new_night()}/tables/", {"seats": seats} | more)["match"]

    def new_night(self):
        season = self.api("POST", "seasons/", {"name": f"Season {uuid.uuid4().hex[:6]}"})["id"]
        return self.api("POST", "nights/", {"season": season, "date": time.strftime("%Y-%m-%d")})["id"]

    def shell(self, code):
        return self.run("shell", "--no-imports", "--command", code).stdout.strip()

    def table_link(self, match):
        """What the QR code on that match's table holds."""
        return self.url + self.shell(
            f"import tables.models as m; print(m.Match.objects.get(pk={match}).code.get_absolute_url())"
        )

    def settled(self, match, status=None, seconds=60):
        """The match, once it is settled and, if given, has that status."""

        def caught_up():
            now = self.api("GET", f"matches/{match}/")
            return now["settled"] and status in (None, now["status"]) and now

        return wait_for(caught_up, f"match {match} to settle", seconds)

    def logs(self):
        return "".join(process.log.read_text() for process in self.processes)

    def close(self):
        for process in self.processes:
            stop(process)


@contextmanager
def throwaway_club(postgres=None):
    """(club, redis): on a laptop's set-up or, given PostgreSQL, a server's."""
    with tempfile.TemporaryDirectory() as folder, closing(Redis()) if postgres else nullcontext() as redis:
        env = {"DATABASE_URL": postgres.new_database(), "CELERY_BROKER_URL": redis.url} if postgres else {}
        with closing(Club(folder, **env)) as club:
            yield club, redis
