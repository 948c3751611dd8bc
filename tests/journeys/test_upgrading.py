"""A club of each release, brought through every migration there is, on SQLite and on PostgreSQL."""

import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests import released
from tests.released import FIRST, SECOND, contents
from tests.seat_moves import any_move
from tests.servers import Club

RECORDED = released.recorded()
_REWORDED = {"Corrected final counts": "Corrected the final chips"}
RELEASES = pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda release: release.name)


def assert_as_released(club, release):
    then, now = released.recorded(release), released.answers_of(club, release)
    assert released.differences(then["api"], now["api"]) == []
    assert now["rows"] == then["rows"]
    shown = [(path, _REWORDED.get(text, text)) for path, texts in then["pages"].items() for text in texts]
    assert [(path, text) for path, text in shown if text not in now["pages"][path]] == []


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


def play_to_the_end(club, night, playing, sitting):
    """At each table the first seat wins all, so a freeze-out is soon over. Returns each new sitting's tables."""
    seated = []
    for number in range(sitting, sitting + 5):
        for match in playing:
            now = club.api("GET", f"matches/{match}/")
            if now["rounds_played"]:
                club.api("PUT", f"matches/{match}/time-called/", {})
            else:
                chips = [sum(now["chips"]) + sum(now["pots"].values())] + [0] * (len(now["chips"]) - 1)
                club.api("PUT", f"matches/{match}/final-counts/", {"chips": chips, "pots": {}})
            club.settled(match, "finished")
        if club.api("GET", f"nights/{night}/results/")["finished"]:
            return seated
        seated.append(club.api("POST", f"nights/{night}/sittings/", {"number": number, "draw": True})["tables"])
        playing = [table["match"] for table in seated[-1]]
    raise AssertionError("The tournament doesn't end.")


def assert_tournaments_go_on(club):
    """One has a final drafted by lot, after a cut by lot. The other is a freeze-out in its second level."""
    then = released.recorded(SECOND)
    ids, club.token = then["ids"], then["headers"]["Authorization"].split()[1]
    club.serve()
    if "CELERY_BROKER_URL" in club.env:
        club.worker()

    def winners(night):
        return [row["player_id"] for row in club.api("GET", f"nights/{night}/results/")["results"] if row["place"] == 1]

    assert club.submit(f"/admin/nights/{ids['cup']}/draft/start/", {"draft": ids["draft"]})[0] == 302
    (final,) = club.api("POST", f"nights/{ids['cup']}/sittings/", {"number": 3})["tables"]
    assert [final["players"]] == ids["drafted"]
    assert play_to_the_end(club, ids["cup"], [final["match"]], 4) == []
    assert winners(ids["cup"]) == final["players"][:1]

    last_level = play_to_the_end(club, ids["freeze_out"], ids["second_level"], 3)[-1]
    assert winners(ids["freeze_out"]) == last_level[0]["players"][:1]

    match = club.api("PUT", f"matches/{ids['half_played']}/rounds/3/", {"backs": ["AH"] * 4, "out": 0})
    assert match["chips"][3] == 0  # the departure that was waiting for this round
    club.settled(ids["half_played"])
    assert "matches balance" in club.run("audit").stdout


@RELEASES
def test_a_released_club_is_upgraded_in_place(any_club, tmp_path, release):
    released.install(any_club, release)
    any_club.run("backup", tmp_path / "club.zip")  # like any command, it upgrades first
    (saved,) = any_club.folder.glob("data/backups/*-before-upgrade.zip")
    assert contents(saved, tmp_path / "saved") == contents(release / "club.zip", tmp_path / "released")
    assert_as_released(any_club, release)
    assert_ledger_is_guarded(any_club)
    (assert_play_goes_on if release == FIRST else assert_tournaments_go_on)(any_club)


def test_a_club_that_cannot_be_saved_first_is_not_upgraded(any_club):
    released.install(any_club)
    (any_club.folder / "data").mkdir(exist_ok=True)
    (any_club.folder / "data/backups").write_text("in the way")
    assert "could not be written" in any_club.run("upgrade", check=False).stderr
    assert "[ ] 0003" in any_club.run("showmigrations", "tables").stdout


@RELEASES
def test_a_released_backup_is_restored_and_backed_up_again(any_club, tmp_path, release):
    any_club.run("restore", release / "club.zip")
    any_club.run("backup", tmp_path / "again.zip")
    assert_as_released(any_club, release)
    assert_ledger_is_guarded(any_club)
    assert "matches balance" in any_club.run("audit").stdout
    copy = Club(tmp_path / "copy")
    copy.run("restore", tmp_path / "again.zip")
    assert_as_released(copy, release)
