"""A damaged database, a full disk, and restoring: by command and in the browser."""

import io
import json
import re
import shutil
import sqlite3
import subprocess
import threading
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psycopg
import pytest
from playwright.sync_api import expect

from tests import released
from tests.journeys.browsing import PASSWORD, axe_findings
from tests.servers import CSRF, Club, status_of, wait_for

COPY = "2026-05-08T200000.000000Z-night-closed.zip"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("upgraded"))
    released.install(club)
    club.run("backup", club.folder / "club.zip")
    return club.folder


@pytest.fixture
def club(laptop_club, upgraded):
    """With results, and one good automatic copy."""
    data = laptop_club.folder / "data"
    (data / "backups").mkdir(parents=True)
    laptop_club.database, laptop_club.copy = data / "club.sqlite3", data / "backups" / COPY
    shutil.copy(upgraded / "data/club.sqlite3", laptop_club.database)
    shutil.copy(upgraded / "club.zip", laptop_club.copy)
    return laptop_club


def zero_a_page(path):
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'tables_transfer'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def cut_in_half(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def log_in(page):
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("**/admin/")


def recovery_link(club):
    return re.search(r"http\S+/recover/\S+", club.server.log.read_text())[0]


@pytest.mark.parametrize("harm", [zero_a_page, cut_in_half])
def test_a_damaged_club_is_not_backed_up_and_is_set_aside_by_a_restore(club, harm, tmp_path):
    harm(club.database)
    damaged = club.database.read_bytes()
    refused = club.run("backup", tmp_path / "club.zip", check=False)
    assert (refused.returncode, "is damaged" in refused.stderr, (tmp_path / "club.zip").exists()) == (1, True, False)
    assert "--replace" in club.run("restore", club.copy, check=False).stderr
    club.run("restore", club.copy, "--replace")
    assert [path.read_bytes() for path in club.folder.glob("data/damaged/*/club.sqlite3")] == [damaged]
    assert "All 21 matches balance" in club.run("audit").stdout


@pytest.mark.parametrize("lose", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_a_lost_database_never_quietly_becomes_a_new_club(club, lose):
    lose(club.database)
    club.copy.with_name("2026-05-09T200000.000000Z-during-night.zip").write_bytes(club.copy.read_bytes()[:9000])
    for _again in range(2):
        refused = club.run("audit", check=False)
        assert refused.returncode == 1 and f'restore "{club.copy}"' in refused.stderr
    club.run("upgrade", "--fresh-start")
    assert "All 0 matches" in club.run("audit").stdout and club.copy.exists()
    assert "is whole" in club.run("upgrade", "--fresh-start", check=False).stderr


def test_a_server_that_cannot_read_the_club_offers_the_latest_copy_to_its_organiser_alone(club, new_page):
    cut_in_half(club.database)
    club.serve()
    stranger, page = new_page(phone=True), new_page()
    for path in ("/", "/admin/", f"/recover/{'k' * 22}/"):
        assert stranger.goto(club.url + path).status == 503
        assert "/recover/" not in stranger.content()
    assert axe_findings(stranger) == []
    assert status_of(f"{club.url}/api/v1/players/") == status_of(f"{club.url}/healthz") == 503
    page.goto(recovery_link(club))
    assert axe_findings(page) == []
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("The backup is restored")).to_be_visible()
    log_in(page)
    assert status_of(recovery_link(club)) == 404
    assert club.settled(club.open_table("ABC")) and "Traceback" not in club.logs()


def test_a_fresh_start_in_the_browser_leads_to_a_new_account(club, new_page):
    club.database.unlink()
    club.serve()
    page = new_page()
    page.goto(recovery_link(club))
    page.get_by_text("Start again instead").click()
    page.get_by_role("button", name="Start an empty club").click()
    expect(page.get_by_role("heading", name="Make your organiser's login")).to_be_visible()


def test_the_admin_tells_of_damage_and_restores_over_it_while_it_runs(club, new_page):
    zero_a_page(club.database)
    club.serve()
    page = new_page()
    page.goto(f"{club.url}/admin/")
    log_in(page)
    page.get_by_role("alert").filter(has_text="is damaged").get_by_role("link").click()
    page.get_by_label("An automatic copy").select_option(index=1)
    page.get_by_role("button", name="Replace the club").click()
    log_in(page)
    expect(page.get_by_text("is damaged")).to_have_count(0)
    (aside,) = club.folder.glob("data/damaged/*/club.sqlite3")
    with closing(sqlite3.connect(aside)) as database:
        assert database.execute("SELECT count(*) FROM django_session").fetchone() == (1,)  # as it last stood
    club.settled(club.open_table("ABC"))
    assert "All 22 matches balance" in club.run("audit").stdout


def test_a_new_installation_restores_an_upload_on_its_welcome_page(any_club, new_page, upgraded):
    any_club.serve()
    page = new_page()
    page.goto(any_club.welcome_link)
    page.get_by_text("Already have a club?").click()
    for file, answer in ((__file__, "is not a Newmarket League backup"), (upgraded / "club.zip", "is restored")):
        page.get_by_label("A backup file").set_input_files(file)
        page.get_by_role("button", name="Restore").click()
        expect(page.get_by_text(answer)).to_be_visible()
    log_in(page)
    assert status_of(any_club.welcome_link) == 404


def test_every_round_acknowledged_during_a_restore_is_in_the_copy_saved_first(any_club, tmp_path):
    any_club.serve()
    any_club.api("GET", "players/")
    any_club.run("backup", tmp_path / "empty.zip")
    night = any_club.new_night()
    matches = [any_club.open_table("ABC", night, rules={"chips": 100_000, "rounds": None}) for _table in range(8)]
    over = threading.Event()

    def score(match):
        taken = 0
        while not over.wait(0.1):
            body = {"backs": ["AH"] * 3, "out": taken % 3}
            if any_club.request("PUT", f"matches/{match}/rounds/{taken + 1}/", body)[0] != 201:
                break
            taken += 1
        return taken

    with ThreadPoolExecutor(8) as pool:
        scoring = pool.map(score, matches)
        try:
            any_club.run("restore", tmp_path / "empty.zip", "--replace")
        finally:
            over.set()
    (saved,) = any_club.folder.glob("data/backups/*-before-restore.zip")
    with zipfile.ZipFile(saved) as archive, closing(sqlite3.connect(archive.extract("club.sqlite3", tmp_path))) as copy:
        kept = dict(copy.execute("SELECT match_id, max(round) FROM tables_entry GROUP BY match_id"))
    assert kept == dict(zip(matches, scoring, strict=True)) and all(kept.values())


def test_with_the_disk_full_a_download_works_and_the_admin_tells_of_the_backup_that_failed(club):
    club.serve()
    headers = {"Cookie": f"sessionid={club.session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}

    def fetch(body=None):
        return urllib.request.urlopen(urllib.request.Request(f"{club.url}/admin/backups/", body, headers)).read()

    for _thread in range(12):
        fetch()
    subprocess.run(["prlimit", f"--pid={club.server.pid}", "--fsize=0:"], check=True)  # every write now fails
    with zipfile.ZipFile(io.BytesIO(download := fetch(b""))) as archive:
        assert archive.testzip() is None
    club.submit("/admin/backups/", {"folder": club.folder})  # which asks for an automatic copy
    assert b"The last backup failed" in wait_for(fetch, "the page")
    (club.folder / "download.zip").write_bytes(download)
    elsewhere = Club(club.folder / "elsewhere")
    elsewhere.run("restore", club.folder / "download.zip")
    assert "All 21 matches balance" in elsewhere.run("audit").stdout


def test_no_byte_of_the_database_or_a_new_backup_holds_an_anonymised_player(any_club, upgraded, postgres, tmp_path):
    any_club.run("restore", upgraded / "club.zip")
    any_club.serve()
    people = {player["label"]: player["id"] for player in any_club.api("GET", "players/")["results"]}

    def traces(more=b""):
        url = any_club.env.get("DATABASE_URL")
        files = postgres.files_of(url) if url else any_club.folder.glob("data/club.sqlite3*")
        stored = (more + _contents(files)).lower()
        theirs = ("jörg", "weiß", "georg white", "tom baker", "tombaker", "tom@")
        # SQLite holds JSON as text, with escapes for all but ASCII.
        return [each for each in theirs if each.encode() in stored or json.dumps(each)[1:-1].encode() in stored]

    assert len(traces()) == 6
    for name in ("Georg White", "Tom Baker"):
        assert any_club.submit(f"/admin/players/{people[name]}/anonymise/", {"sure": ""})[0] == 302
    any_club.run("backup", tmp_path / "new.zip")
    with zipfile.ZipFile(tmp_path / "new.zip") as archive:
        assert traces(archive.read("club.sqlite3")) == []


def test_a_read_that_is_under_way_does_not_keep_an_anonymised_name_in_postgresqls_files(server_club, postgres):
    club, url = server_club, server_club.env["DATABASE_URL"]
    club.serve()
    player = club.api("POST", "players/", {"name": "Thomasina Baker"})["id"]
    with ThreadPoolExecutor() as pool, psycopg.connect(url, autocommit=True) as reader:
        reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        anonymised = pool.submit(club.api, "POST", f"players/{player}/anonymise/")
        wait_for(lambda: anonymised.done() or _is_waiting_for_readers(url), "the wipe")
        reader.execute("COMMIT")
        anonymised.result()
    assert b"Thomasina" not in _contents(postgres.files_of(url))


def _is_waiting_for_readers(url):
    with psycopg.connect(url) as watcher:
        asking = "SELECT FROM pg_stat_activity WHERE query ~ 'age.backend_xmin[)]'"
        return watcher.execute(asking).rowcount


def _contents(files):
    found = []
    for path in files:
        with suppress(FileNotFoundError):  # a running database deletes its caches and journals when it likes
            found.append(path.read_bytes())
    return b"".join(found)
