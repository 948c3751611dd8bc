import io
import json
import os
import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import User
from django.db import IntegrityError, connection

from engine.errors import Refusal
from league.backups import automatic
from league.backups.restoring import restore_backup
from league.backups.writing import write_backup
from league.models import Player, Season
from league.players.roster import add_player
from league.sheets.exporting import standings_rows
from league.sheets.writing import csv_text
from tables.models import Match, Transfer
from tests.club import SAMPLES, a_counted_table, a_night, audit_problems, standings

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def backup(tmp_path):
    a_counted_table(a_night(), A=20, B=7, C=0)
    write_backup(tmp_path / "club.zip")
    return tmp_path / "club.zip"


def names():
    return "".join(Player.objects.values_list("name", flat=True))


def repacked(backup, sql="", **manifest):
    database = backup.with_name("club.sqlite3")
    with zipfile.ZipFile(backup) as archive:
        database.write_bytes(archive.read("club.sqlite3"))
        manifest = json.loads(archive.read("manifest.json")) | manifest
    with closing(sqlite3.connect(database)) as file:
        file.executescript(sql)
    with zipfile.ZipFile(backup, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.write(database, "club.sqlite3")
    return backup


def test_restoring_over_a_club_needs_the_flag_and_saves_it_first(backup):
    expected = standings(Season.objects.get())
    add_player("D", "ann")
    with pytest.raises(Refusal, match="--replace"):
        restore_backup(backup, replace=False)
    saved = restore_backup(backup, replace=True)
    assert (names(), standings(Season.objects.get()), audit_problems()) == ("ABC", expected, [])
    restore_backup(saved, replace=True)
    add_player("E", "ann")
    assert names() == "ABCDE"
    with pytest.raises(IntegrityError):
        Transfer.objects.update(chips=1)


@pytest.mark.parametrize("damage", [lambda b: b[:-30], lambda b: b[:2000] + b"oops" + b[2004:], lambda b: b"a,b\n"])
def test_a_cut_off_damaged_or_foreign_file_changes_nothing(backup, damage):
    backup.write_bytes(damage(backup.read_bytes()))
    add_player("D", "ann")
    with pytest.raises(Refusal, match="not a Newmarket League backup, or is cut off"):
        restore_backup(backup, replace=True)
    assert (names(), automatic.kept_copies()) == ("ABCD", [])


@pytest.mark.parametrize(
    "change",
    [
        {"format": "newmarket-backup/2"},
        {"sql": "INSERT INTO django_migrations (app, name, applied) VALUES ('league', '9999_future', '2030-01-01')"},
    ],
)
def test_a_backup_from_a_newer_release_is_refused(backup, change):
    with pytest.raises(Refusal, match="newer release"):
        restore_backup(repacked(backup, **change), replace=True)


def test_a_backup_that_fails_half_way_in_changes_nothing(backup):
    add_player("D", "ann")
    with pytest.raises(IntegrityError):
        restore_backup(repacked(backup, "DELETE FROM league_player"), replace=True)
    assert (names(), audit_problems()) == ("ABCD", [])


def test_the_admin_offers_a_download(backup, admin_client):
    answer = admin_client.post("/admin/backups/")
    assert zipfile.ZipFile(io.BytesIO(b"".join(answer.streaming_content))).namelist() == [
        "manifest.json",
        "club.sqlite3",
    ]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only a laptop backs itself up")
def test_a_night_is_backed_up_every_quarter_of_an_hour_and_old_copies_are_pruned():
    automatic.keep_copy_if_due()
    assert automatic.kept_copies() == []  # nothing has been played
    a_counted_table(a_night(), A=20, B=7, C=0)
    for _quarter in range(18):
        automatic.keep_copy_if_due()
        automatic.keep_copy_if_due()
        newest = automatic.kept_copies()[0]
        os.utime(newest, (0, newest.stat().st_mtime - 16 * 60))
        assert len(automatic.kept_copies()) == min(_quarter + 1, 16)
    Match.objects.update(changed_at="2020-01-01T00:00Z")
    automatic.keep_copy_if_due()
    assert automatic.kept_copies()[0] == newest


def test_a_backup_of_the_first_format_still_restores_whole(client):
    """Never replace this sample. A new format gets a sample of its own beside it."""
    restore_backup(SAMPLES / "backup-1.zip", replace=False)
    expected = (SAMPLES / "backup-1-standings.csv").read_text(encoding="utf-8")
    assert csv_text(standings_rows(Season.objects.get())) == expected
    assert (Transfer.objects.count(), audit_problems()) == (479, [])
    assert "Bartholomew" in client.get("/me/HoV9tPI6Dkos7CAHTqIwrA/").text
    assert "Featherstonehaugh" in client.get("/t/5fBTD3PZ36s3AJu2ZcPGqg/", follow=True).text
    seat = client.get("/api/v1/seats/xvUAy314oxsBIettxQu6gQ/", headers={"X-Seat-Device": "5k1j8kagLi243SiJkfzswA"})
    assert (seat.json()["round"]["number"], seat.json()["decision"]) == (1, "next")
    assert check_password("four horses running", User.objects.get(username="ann").password)
