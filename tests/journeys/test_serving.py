"""The server keeps answering: with writers waiting, connections hoarded, the clock wrong, or a proxy in front."""

import http.client
import json
import resource
import socket
import sqlite3
import ssl
import subprocess
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.club import WORKED
from tests.journeys.browsing import need
from tests.ports import free_port
from tests.servers import CSRF, ROOT, Club, status_of, stop, wait_for


def test_a_read_is_answered_while_more_writers_wait_than_there_are_threads(laptop_club):
    club = laptop_club
    club.serve()
    match = club.open_table("ABC")
    with ThreadPoolExecutor(20) as pool, closing(sqlite3.connect(club.folder / "data/club.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        writers = [pool.submit(club.request, "PUT", f"matches/{match}/rounds/1/", WORKED[0]) for _ in range(20)]
        assert [club.api("GET", f"matches/{match}/")["rounds_played"] for _read in range(50)] == [0] * 50
        assert not any(writer.done() for writer in writers)
        other.rollback()
    assert sorted(writer.result()[0] for writer in writers) == [200] * 19 + [201]


@pytest.mark.parametrize("most_files", [256, 4096])
def test_idle_and_slow_connections_give_way(laptop_club, most_files):
    club = laptop_club
    club.limit = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, most_files))
    club.serve()
    phone = http.client.HTTPConnection("127.0.0.1", club.port, timeout=20, source_address=("127.0.0.2", 0))
    with ExitStack() as held:
        for number in range(700):
            if number % 350 == 0:  # the phone keeps its one connection throughout
                phone.request("GET", "/healthz")
                assert phone.getresponse().read() == b"ok\n"
            connection = held.enter_context(socket.create_connection(("127.0.0.1", club.port), timeout=20))
            connection.sendall([b"", b"GET /", b"POST /t/ HTTP/1.1\r\nContent-Length: 99\r\n\r\na"][number % 3])
        assert status_of(f"{club.url}/healthz") == 200
        club.settled(club.open_table("ABC"))
    assert club.logs().rstrip().endswith("Press Ctrl-C to stop.")


def test_a_dealt_tables_timer_fires_after_the_clock_is_put_back(laptop_club):
    club = laptop_club
    club.set_clock(0)
    club.serve()
    match = club.open_table(["Ida", "Joe", "simple"])
    club.submit(f"/admin/matches/{match}/seats/", {"seconds": 5})
    links = club.api("GET", f"matches/{match}/seat-links/")["results"]
    seat = next(f"seats/{link['key']}/" for link in links if link["seat"] == 0)
    device = {"X-Seat-Device": club.api("POST", f"{seat}claim/", {})["device"]}
    club.api("POST", f"seats/{links[-1]['key']}/claim/", {})  # someone alone with bots has no timer

    def view():
        return club.request("GET", seat, **device)[1]

    assert wait_for(lambda: view()["seconds_left"], "the first move") <= 5
    club.set_clock(-3600)
    wait_for(lambda: view()["seats"][0]["away"], "the timer")
    assert "Traceback" not in club.logs()


@pytest.mark.parametrize("zone", ["Europe/Lundon", "../etc", "Europe"])
def test_an_unknown_time_zone_gets_a_sentence(tmp_path, zone):
    refused = Club(tmp_path, NEWMARKET_TIME_ZONE=zone).run("audit", check=False)
    assert refused.returncode == 1 and f"The time zone {zone} is unknown" in refused.stderr


@pytest.fixture
def proxied(tmp_path):
    """The Caddyfile as it comes, but on loopback, with a certificate of Caddy's own that only this test trusts."""
    port, caddy = free_port(), need("caddy")
    with closing(Club(tmp_path, NEWMARKET_URL=f"https://localhost:{port}")) as club:
        env = club.env | {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
        adapted = subprocess.check_output([caddy, "adapt", "--config", ROOT / "Caddyfile"], env=env, text=True)
        config = json.loads(adapted.replace("web:8000", f"127.0.0.1:{club.port}")) | {"admin": {"disabled": True}}
        (server,) = config["apps"]["http"]["servers"].values()
        server |= {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable_redirects": True}}
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        (tmp_path / "caddy.json").write_text(json.dumps(config))
        club.serve()
        proxy = subprocess.Popen(
            [caddy, "run", "--config", tmp_path / "caddy.json"], env=env, stderr=subprocess.DEVNULL
        )

        def send(path, body=None, caller="127.0.0.1", **headers):
            trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
            headers |= {"Cookie": f"sessionid={headers.pop('session', '')}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
            headers = {
                "Origin": club.env["NEWMARKET_URL"],
                "Content-Type": "application/x-www-form-urlencoded",
            } | headers
            with closing(
                http.client.HTTPSConnection("localhost", port, source_address=(caller, 0), context=trust)
            ) as to:
                to.request("POST" if body else "GET", path, body, headers)
                answer = to.getresponse()
                return answer, answer.read().decode()

        try:
            wait_for(lambda: send("/healthz")[0].status == 200, "Caddy")
            yield club, send
        finally:
            stop(proxy)


def test_behind_the_proxy_a_guesser_is_blocked_alone_and_a_large_upload_arrives(proxied):
    club, send = proxied
    assert send("/")[0].headers["Strict-Transport-Security"] == "max-age=31536000"
    guess = urllib.parse.urlencode({"username": "ann", "password": "wrong"})
    for number in range(9):
        _answer, page = send("/admin/login/", guess, "127.0.0.2", **{"X-Forwarded-For": f"192.0.2.{number}"})
        assert ("Too many wrong passwords" in page) == (number == 8)
    assert "Capitals matter" in send("/admin/login/", guess, "127.0.0.3")[1]
    upload = f'--b\r\nContent-Disposition: form-data; name="file"; filename="big.zip"\r\n\r\n{"x" * 5_000_000}\r\n--b--'
    kind = {"Content-Type": "multipart/form-data; boundary=b"}
    assert "big.zip is not a Newmarket" in send("/admin/backups/restore/", upload, session=club.session, **kind)[1]
