"""Running the real program: starting, stopping, and moving a club between a laptop and a server."""

import re
import resource
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.club import SAMPLES, WORKED
from tests.ports import free_port
from tests.servers import ROOT, Club, status_of, stop, wait_for


def standings(club):
    return club.run("standings", "--season", "Small", "--format", "csv").stdout


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_serve_and_worker_stop_cleanly(any_club, how):
    processes = [any_club.serve(), *([any_club.worker()] if "CELERY_BROKER_URL" in any_club.env else [])]
    any_club.settled(any_club.open_table("ABC"))
    assert [stop(process, how) for process in processes] == [0] * len(processes)
    assert "Traceback" not in any_club.logs()
    assert [path.name for path in any_club.folder.iterdir() if path.suffix != ".log"] == ["data"]  # where they ran


def test_a_port_in_use_and_a_second_server_each_get_a_sentence(laptop_club, tmp_path):
    laptop_club.serve()
    assert "being served already" in laptop_club.run("serve", "--port", free_port(), check=False).stderr
    refused = Club(tmp_path / "other").run("serve", "--port", laptop_club.port, check=False)
    assert refused.returncode == 1
    assert f"Can't serve on port {laptop_club.port}" in refused.stderr


def test_healthz_covers_the_database(server_club, postgres):
    server_club.serve()
    match = server_club.open_table("ABC")
    assert status_of(f"{server_club.url}/healthz") == 200
    stop(postgres.process, signal.SIGINT)
    try:
        assert status_of(f"{server_club.url}/healthz") == 503
        assert (
            "database can't be used" in server_club.request("PUT", f"matches/{match}/rounds/1/", WORKED[0])[1]["detail"]
        )
        assert status_of(f"{server_club.url}/t/{'k' * 22}/") == 503
        assert "The database can't be used" in server_club.run("audit", check=False).stderr
    finally:
        postgres.start()
    assert wait_for(lambda: status_of(f"{server_club.url}/healthz") == 200, "the database")
    assert "/t/…/" in server_club.logs() and "k" * 22 not in server_club.logs()


def test_a_host_that_is_not_ours_is_refused(laptop_club):
    laptop_club.serve()
    assert status_of(f"{laptop_club.url}/healthz", Host="elsewhere.example") == 400


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    club = Club(tmp_path, NEWMARKET_URL="https://club.example")
    assert "no issues" in club.run("check", "--deploy", "--fail-level", "WARNING").stdout


def test_a_club_moves_from_a_laptop_to_a_server_and_back(laptop_club, server_club, tmp_path):
    laptop_club.run("import_results", SAMPLES / "small.csv", "--season", "Small")
    laptop_club.serve()
    match = laptop_club.open_table("ABC")
    laptop_club.api("PUT", f"matches/{match}/rounds/1/", WORKED[0])
    laptop_club.run("backup", tmp_path / "laptop.zip")

    server_club.run("restore", tmp_path / "laptop.zip")
    server_club.token = laptop_club.token
    server_club.serve()
    server_club.worker()
    server_club.api("PUT", f"matches/{match}/rounds/2/", WORKED[1])
    server_club.settled(match)
    server_club.run("backup", tmp_path / "server.zip")

    link = laptop_club.table_link(match)
    assert "--replace" in laptop_club.run("restore", tmp_path / "server.zip", check=False).stderr
    assert "is saved in" in laptop_club.run("restore", tmp_path / "server.zip", "--replace").stderr
    ledger = f"matches/{match}/ledger/"
    assert laptop_club.api("GET", ledger) == server_club.api("GET", ledger)
    assert standings(laptop_club) == standings(server_club)
    assert laptop_club.table_link(match) == link
    assert "All 9 matches balance" in laptop_club.run("audit").stdout


def test_a_backup_taken_while_tables_score_is_consistent(any_club, tmp_path):
    any_club.serve()
    if "CELERY_BROKER_URL" in any_club.env:
        any_club.worker()
    match = any_club.open_table("ABC", rules={"chips": 10_000, "rounds": None})
    backing_up, number = any_club.start("backup", tmp_path / "club.zip"), 0
    while backing_up.poll() is None and number < 3000:
        number += 1
        any_club.api("PUT", f"matches/{match}/rounds/{number}/", WORKED[0])
    assert backing_up.wait() == 0
    copy = Club(tmp_path / "copy")
    copy.run("restore", tmp_path / "club.zip")
    assert "All 1 matches balance" in copy.run("audit").stdout


def test_a_full_disk_gives_an_error_and_no_damage(laptop_club, tmp_path):
    laptop_club.run("import_results", SAMPLES / "small.csv", "--season", "Small")
    laptop_club.run("backup", tmp_path / "club.zip")
    good, before = (tmp_path / "club.zip").read_bytes(), standings(laptop_club)
    laptop_club.limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))  # writes past it fail
    for arguments in (
        ["backup", tmp_path / "club.zip"],
        ["restore", tmp_path / "club.zip", "--replace"],
        ["import_results", SAMPLES / "season.jsonl", "--season", "Small"],
    ):
        assert laptop_club.run(*arguments, check=False).returncode == 1
    laptop_club.limit = None
    assert ((tmp_path / "club.zip").read_bytes(), standings(laptop_club)) == (good, before)
    assert not list(tmp_path.rglob(".*-*"))
    laptop_club.run("audit")


def test_a_laptop_backs_up_before_a_migration_and_refuses_a_newer_database(laptop_club):
    laptop_club.migrated = None
    data = laptop_club.folder / "data"
    laptop_club.run("migrate", "league")
    laptop_club.run("audit")
    assert [re.sub(".*Z-", "", copy.name) for copy in data.glob("backups/*")] == ["before-upgrade.zip"]
    with closing(sqlite3.connect(data / "club.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('tables', '9999_x', '2030-01-01')")
    for command in (["audit"], ["serve", "--port", laptop_club.port]):
        assert "from a newer release" in laptop_club.run(*command, check=False).stderr


def test_help_shows_our_commands_first(laptop_club):
    assert laptop_club.run("--help").stdout.split()[4] == "serve"


def test_an_answer_to_head_has_no_body(laptop_club):
    laptop_club.serve()
    with socket.create_connection(("127.0.0.1", laptop_club.port), timeout=30) as connection:
        connection.sendall(b"HEAD /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.0 200") and answer.endswith(b"\r\n\r\n")


def test_the_example_in_the_manual_of_the_api_runs(laptop_club):
    laptop_club.serve()
    example, printed = re.findall(r"```(?:python|text)\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[:2]
    env = {"TOKEN": laptop_club.run("token", "ann").stdout.strip()}
    command = [sys.executable, "-c", example.replace("http://127.0.0.1:8000", laptop_club.url)]
    assert subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout == printed


def test_a_forgotten_password_is_reset_from_the_command_line(laptop_club):
    laptop_club.run("token", "ann")
    typed = "a new pass phrase\n" * 2  # with no terminal of its own, it reads them from its input
    command = [*laptop_club.program, "changepassword", "ann"]
    subprocess.run(command, env=laptop_club.env, input=typed, text=True, start_new_session=True, check=True)
    check = "from django.contrib.auth import authenticate; print(authenticate(username='ann', password='%s'))"
    assert laptop_club.shell(check % "a new pass phrase") == "ann"
