"""A backup is a stranger's file. Each of these is a real one, spoilt here in one way."""

import io
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests import released
from tests.club import SAMPLES
from tests.hosts import upload
from tests.servers import Club

slow = pytest.mark.slow
_ENDLESS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n)"
_FOREIGN, _ABSURD, _NO_BACKUP = "trigger or view of its own", "no club could have stored", "is not a Newmarket"
_KEEP_MONEY = """
from rest_framework.test import APIClient
from league.accounts import api_token
script = APIClient(HTTP_HOST="localhost", HTTP_AUTHORIZATION=f"Token {api_token('ann')}")
assert script.put("/api/v1/seasons/1/fees/", {"subscription": "5.00"}).status_code == 200
"""


@pytest.fixture(scope="module")
def parts(tmp_path_factory, migrated):
    club = Club(tmp_path_factory.mktemp("laptop"))
    club.migrated = migrated
    club.run("import_results", SAMPLES / "small.csv", "--season", "Small")
    club.shell(_KEEP_MONEY)
    club.run("backup", "club.zip")
    with zipfile.ZipFile(club.folder / "club.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def club(running_host):
    (club,) = running_host.add("crown")
    club.api("POST", "players/", {"name": "Ida"})
    return club


def packed(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def spoilt(parts, script):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(parts["club.sqlite3"])
        database.executescript(script)
        return packed(parts | {"club.sqlite3": database.serialize()})


def check_refused(club, backup, told):
    answer = club.as_organiser("POST", "/admin/backups/restore/", **upload(backup, lose="1"))
    assert answer.status == 200 and told in answer.text and str(club.folder) not in answer.text
    assert [player["name"] for player in club.api("GET", "players/")["results"]] == ["Ida"]
    assert [path.name for path in (club.folder / "data/clubs" / club.key).glob(".*")] == []


@pytest.mark.parametrize(
    ("script", "told"),
    [
        (f"DROP TABLE django_migrations; CREATE VIEW django_migrations AS {_ENDLESS} SELECT x id FROM n", _FOREIGN),
        ("CREATE TRIGGER t AFTER INSERT ON django_migrations BEGIN UPDATE auth_user SET id = 9; END", _FOREIGN),
        ("UPDATE auth_user SET password = 'pbkdf2_sha256$2000000000$salt$aGFzaA=='", "(user 1)"),
        ("""UPDATE league_season SET place_points = '["1e999999999"]'""", "(season.place_points)"),
        *(
            pytest.param(script, told, marks=slow)
            for script, told in [
                ("CREATE VIRTUAL TABLE words USING fts5(text)", _FOREIGN),
                ("ALTER TABLE league_player ADD COLUMN big AS (zeroblob(900000000))", _FOREIGN),
                (
                    "DROP TRIGGER transfer_never_deleted; "
                    "CREATE TRIGGER transfer_never_deleted BEFORE DELETE ON tables_transfer BEGIN SELECT 1; END",
                    _FOREIGN,
                ),
                ("UPDATE league_season SET best_nights = 9000000000000000000", "(season.best_nights)"),
                (
                    """UPDATE league_seasonfees SET night_shares = '["100", "1e-999999999"]'""",
                    "(seasonfees.night_shares)",
                ),
                ("UPDATE league_season SET scheme = 'mine'", "(season.scheme)"),
                ("""UPDATE league_season SET rules_json = '{"chips": 999999999999}'""", "(season 1)"),
                ("UPDATE league_player SET name = printf('%.*c', 5000, 'x') WHERE id = 1", "(player.name)"),
                ("UPDATE league_player SET name = printf('%.*c', 9000000, 'x') WHERE id = 1", _NO_BACKUP),
                ("UPDATE league_player SET name = 'a' || char(0) || 'b' WHERE id = 1", "could not be restored"),
                ("UPDATE tables_seat SET chips = chips + 1", "match 1: the result of seat"),
                ("UPDATE tables_match SET state_json = '[1e300]'", _ABSURD),
                ("INSERT INTO league_club (id, name, language, time_zone) VALUES (1, '', 'ru', '../x')", "(club 1)"),
                ("UPDATE league_night SET date = 'soon' WHERE id = 1", _NO_BACKUP),
                ("DELETE FROM league_player WHERE id = 1", _NO_BACKUP),
                ("INSERT INTO django_migrations VALUES (999, 'league', '9999_x', '2030-01-01')", "newer release"),
            ]
        ),
    ],
)
def test_a_spoilt_database_is_refused_and_changes_nothing(club, parts, script, told):
    check_refused(club, spoilt(parts, script), told)


def test_a_file_that_unpacks_hugely_is_refused_and_leaves_no_club(club, parts, running_host):
    huge = packed(parts | {"club.sqlite3": bytes(301_000_000)})
    assert "unpacks to more than" in running_host.send("POST", "/move/", **upload(huge, address="oak")).text
    assert running_host.sql("SELECT count(*) FROM pg_namespace WHERE nspname LIKE 'club_oak%'") == [(0,)]
    assert list((running_host.folder / "data/clubs").glob("club_oak*")) == []
    check_refused(club, packed(parts, zipfile.ZIP_BZIP2), _NO_BACKUP)


@slow
@pytest.mark.parametrize("release", ["FIRST", "SECOND"])
def test_the_backup_of_each_release_starts_a_club_whose_download_runs_on_a_laptop(running_host, laptop_club, release):
    club, backup = running_host.club(release.lower()), getattr(released, release) / "club.zip"
    moved = running_host.send("POST", "/move/", **upload(backup.read_bytes(), address=club.name)).text
    assert running_host.send("GET", re.search(r'http[^"]+/welcome/[^"]+', moved)[0]).status == 200
    (laptop_club.folder / "club.zip").write_bytes(club.as_organiser("POST", "/admin/backups/", {}).content)
    laptop_club.run("restore", "club.zip")
    assert laptop_club.run("audit").stdout.split(".")[0] == club.run("audit").stdout.split(".")[0]
