import datetime
import io
import json
import os
import sqlite3
import time
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest
import time_machine
from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import User
from django.db import IntegrityError, connection

from engine.errors import Refusal
from league.accounts import invite
from league.backups import automatic, files
from league.backups.restoring import restore_backup
from league.backups.writing import write_backup
from league.models import Player, Season
from league.pages.club.restoring import listed_copies
from league.players.roster import add_player
from league.sheets.exporting import standings_rows
from league.sheets.writing import csv_text
from league.tasks import back_up_closed_night, back_up_if_due
from tables.models import Match, Transfer
from tests.club import SAMPLES, a_counted_table, a_night, audit_problems, standings

pytestmark = pytest.mark.django_db(transaction=True)
laptop_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="only a laptop backs itself up")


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


@laptop_only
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


@laptop_only
@pytest.mark.parametrize("wrong_date", ["2099-01-01", "1975-01-01"])
def test_copies_made_on_a_wrong_clock_neither_stop_nor_outlive_later_ones(wrong_date):
    a_counted_table(a_night(), A=20, B=7, C=0)
    first = automatic.keep_copy("during-night")
    with time_machine.travel(wrong_date):
        wrong = [automatic.keep_copy("during-night") for _copy in range(16)]
        for copy in wrong:
            os.utime(copy, (0, time.time()))
    assert automatic.kept_copies() == wrong[::-1] and not first.exists()
    automatic.keep_copy_if_due()
    automatic.keep_copy_if_due()
    newest, *others = automatic.kept_copies()
    assert newest not in wrong and others == wrong[:0:-1]


@laptop_only
def test_a_copy_that_fails_its_check_is_not_kept_and_prunes_nothing(admin_client, monkeypatch):
    good = [automatic.keep_copy("before-upgrade") for _copy in range(10)]
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="could not be read back"):
        patch.setattr(zipfile.ZipFile, "testzip", lambda archive: "club.sqlite3")
        automatic.keep_copy("before-upgrade")
    assert automatic.kept_copies() == good[::-1]
    assert "The last backup failed" in admin_client.get("/admin/").text
    back_up_closed_night()
    assert "The last backup failed" not in admin_client.get("/admin/").text


@laptop_only
def test_a_second_folder_gets_the_copies_and_catches_up_when_it_comes_back(admin_client, tmp_path):
    stick, ours = tmp_path / "stick", tmp_path / "stick/newmarket-backups"
    for typed in (stick, "stick"):
        assert "There is no folder" in admin_client.post("/admin/backups/", {"folder": typed}).text
    stick.mkdir()
    assert "Last reached" in admin_client.post("/admin/backups/", {"folder": f'"{stick}" '}, follow=True).text
    (ours / "2001-01-01T000000.000000Z-during-night.zip").write_text("another club's")
    ours.rename(tmp_path / "unplugged")
    back_up_if_due()
    assert "has not reached" not in admin_client.get("/admin/").text  # it lacks nothing yet
    back_up_closed_night()
    assert "has not reached" in admin_client.get("/admin/").text and not ours.exists()
    (tmp_path / "unplugged").rename(ours)
    for _copy in range(17):
        automatic.keep_copy("during-night")
        back_up_if_due()
    assert "has not reached" not in admin_client.get("/admin/").text
    assert len(list(ours.iterdir())) == 18
    assert all((ours / copy.name).read_bytes() == copy.read_bytes() for copy in automatic.kept_copies())


def test_the_admin_restores_an_automatic_copy_but_no_other_file_on_the_server(backup, admin_client):
    automatic.keep_copy("night-closed")
    add_player("D", "ann")
    for chosen in (backup, ""):
        assert admin_client.post("/admin/backups/restore/", {"copy": chosen}).status_code == 200
    with repacked(backup, "DELETE FROM league_player").open("rb") as file:
        assert "Parts of the club are missing" in admin_client.post("/admin/backups/restore/", {"file": file}).text
    assert names() == "ABCD"
    admin_client.post("/admin/backups/restore/", {"copy": listed_copies()[-1].key})
    assert names() == "ABC"


def test_the_admin_says_which_nights_a_restore_would_lose_and_asks_first(backup, admin_client):
    a_counted_table(a_night(Season.objects.get(), datetime.date(2026, 10, 9)), A=10, B=10, D=10)

    def restore(**answers):
        with backup.open("rb") as file:
            return admin_client.post("/admin/backups/restore/", {"file": file, **answers})

    page = restore().text
    assert "would be lost, from: 9 Oct 2026." in page
    assert ("Importing adds nights instead" in page, names()) == (True, "ABCD")
    assert (restore(lose="on").status_code, names()) == (302, "ABC")


def test_an_invitation_from_an_organiser_cannot_restore(backup, client):
    add_player("D", "ann")
    with backup.open("rb") as file:
        assert "Restore" not in client.post(invite(True, "ann"), {"restore": "", "file": file}).text
    assert names() == "ABCD"


@laptop_only
def test_commits_ask_for_a_full_sync():
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_on_windows_no_folder_on_a_stick_is_made_for_its_owner_alone(tmp_path, monkeypatch):
    """There, mode 0700 sets a list of who may read, which a file keeps when it is moved out of the folder."""
    modes, mkdir = {}, os.mkdir
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    (tmp_path / "stick").mkdir()
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (mkdir(path, mode), modes.update({str(path): mode})))
    automatic.name_second_folder(str(tmp_path / "stick"))
    assert [mode for path, mode in modes.items() if "stick" in path] == [0o777, 0o777]


def test_a_scratch_folder_is_cleared_only_if_it_is_ours_and_nobody_holds_it(tmp_path, tmp_path_factory):
    shared = tmp_path_factory.mktemp("shared")
    for left in (tmp_path / ".restore-old", tmp_path / ".backup-old", shared / ".backup-of-another-club"):
        left.mkdir()
    with files.scratch_folder(tmp_path) as held, files.scratch_folder(shared):
        files.clear_abandoned(tmp_path)
        assert list(tmp_path.glob(".*")) == [held]
    assert (list(tmp_path.iterdir()), len(list(shared.iterdir()))) == ([], 1)
