"""A club of the first release, brought through every migration there is, on SQLite and on PostgreSQL."""

import sqlite3
import zipfile
from contextlib import closing

import psycopg
import pytest

from tests import released
from tests.seat_moves import any_move
from tests.servers import Club

RECORDED = released.recorded()


def contents(backup, folder):
    """The migrations that it has had, and each table's columns and number of rows."""
    with zipfile.ZipFile(backup) as archive, closing(sqlite3.connect(archive.extract("club.sqlite3", folder))) as file:
        found = {"migrations": set(file.execute("SELECT app, name FROM django_migrations"))}
        for (table,) in file.execute("SELECT tbl_name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'").fetchall():
            rows = file.execute(f"SELECT * FROM {table}")
            found[table] = {column[0] for column in rows.description}, len(rows.fetchall())
    return found


def assert_as_released(club):
    now = released.answers_of(club)
    assert released.differences(RECORDED["api"], now["api"]) == []
    assert now["rows"] == RECORDED["rows"]
    shown = RECORDED["pages"].items()
    assert [(path, text) for path, texts in shown for text in texts if text not in now["pages"][path]] == []


def assert_ledger_is_guarded(club):
    url = club.env.get("DATABASE_URL")
    more = "TRUNCATE tables_transfer" if url else "REPLACE INTO tables_transfer SELECT * FROM tables_transfer"
    for statement in ("UPDATE tables_transfer SET chips = 1", "DELETE FROM tables_transfer", more):
        database = psycopg.connect(url) if url else sqlite3.connect(club.folder / "data/club.sqlite3")
        with closing(database), pytest.raises((sqlite3.Error, psycopg.Error), match="never changed or deleted"):
            database.execute(statement)


def assert_play_goes_on(club):
    ids, device = RECORDED["ids"], {"X-Seat-Device": RECORDED["headers"]["X-Seat-Device"]}
    club.token = RECORDED["headers"]["Authorization"].split()[1]
    club.shell("from tables.models import DealtTable; DealtTable.objects.update(deadline=None, due_at=None)")
    club.serve()
    move = any_move(RECORDED["api"][f"/api/v1/seats/{ids['seat']}/"])
    assert club.request("POST", f"seats/{ids['seat']}/moves/", move, **device)[0] == 200
    if "CELERY_BROKER_URL" in club.env:
        club.worker()
    club.api("PUT", f"matches/{ids['half_played']}/rounds/4/", {"backs": ["AH"] * 4, "claims": {"AH": 1}, "out": 0})
    assert club.settled(ids["half_played"])["rounds_played"] == 4
    club.submit(f"/admin/nights/{ids['draft_night']}/draft/start/", {"draft": ids["draft"]})
    assert len(club.api("GET", f"nights/{ids['draft_night']}/tables/")["results"]) == 2
    assert "matches balance" in club.run("audit").stdout


def test_a_released_club_is_upgraded_in_place(any_club, tmp_path):
    released.install(any_club)
    any_club.run("backup", tmp_path / "club.zip")  # like any command, it upgrades first
    (saved,) = any_club.folder.glob("data/backups/*-before-upgrade.zip")
    assert contents(saved, tmp_path / "saved") == contents(released.BACKUP, tmp_path / "released")
    assert_as_released(any_club)
    assert_ledger_is_guarded(any_club)
    assert_play_goes_on(any_club)


def test_a_club_that_cannot_be_saved_first_is_not_upgraded(any_club):
    released.install(any_club)
    (any_club.folder / "data").mkdir(exist_ok=True)
    (any_club.folder / "data/backups").write_text("in the way")
    assert "could not be written" in any_club.run("upgrade", check=False).stderr
    assert "[ ] 0003" in any_club.run("showmigrations", "tables").stdout


def test_a_released_backup_is_restored_and_backed_up_again(any_club, tmp_path):
    any_club.run("restore", released.BACKUP)
    any_club.run("backup", tmp_path / "again.zip")
    assert_as_released(any_club)
    assert_ledger_is_guarded(any_club)
    assert "matches balance" in any_club.run("audit").stdout
    copy = Club(tmp_path / "copy")
    copy.run("restore", tmp_path / "again.zip")
    assert_as_released(copy)
