"""Only a person discards a round that a person entered; and nothing sent twice undoes what came between."""

import pytest
from django.test import Client

from engine.events import Recount
from league.nights.closing import close_night
from league.nights.opening import open_table
from tables import corrections, kept, matches
from tests.club import WORKED, a_night, a_table, audit_problems, play, players, settle

pytestmark = pytest.mark.django_db

PLAIN = {"backs": ["AH"] * 3, "out": 0}


@pytest.fixture
def table():
    return a_table(a_night(), "North", "East", "West", rounds=4)


@pytest.fixture
def match(table):
    return play(table.match, WORKED[0])


@pytest.fixture
def phone(match):
    client = Client()
    client.get(match.code.get_absolute_url())
    return client


def url(match, path=""):
    return f"/api/v1/matches/{match.pk}/{path}"


def key(name):
    return {"Idempotency-Key": name}


def test_rounds_that_come_after_time_was_called_are_shown_on_the_console_and_accepted(api, admin_client, table, match):
    api.put(url(match, "time-called/"), {"after": 1})
    ids = [api.put(url(match, f"rounds/{number}/"), PLAIN).json()["kept"] for number in (2, 3, 3)]
    assert ids[1] == ids[2]
    console = admin_client.get(table.night.get_absolute_url()).text
    assert "Bets: North A♥, East A♥, West A♥. North went out." in console and "Accept them all" in console
    assert "neither accepted nor discarded" in admin_client.get(f"/admin/nights/{table.night_id}/close/").text
    for _twice in range(2):
        admin_client.post(f"/admin/matches/{match.pk}/kept/", {"all": ids})
    now = api.get(url(match)).json()
    assert (now["status"], now["chips"], match.kept.count()) == ("finished", [11, 7, 4], 0)
    settle()
    assert audit_problems() == []


def test_rounds_after_a_gap_wait_for_a_person_and_for_the_missing_round(api, match):
    api.delete(url(match, "rounds/1/"))
    second = api.put(url(match, "rounds/2/"), WORKED[1]).json()["kept"]
    refused = api.post(url(match, f"kept/{second}/"))
    assert (refused.status_code, refused.json()["detail"]) == (409, "Round 2: The next round is 1, not 2.")
    assert api.put(url(match, "rounds/1/"), WORKED[0]).json()["rounds_played"] == 1
    assert api.post(url(match, f"kept/{second}/")).json()["chips"] == [10, 9, 10]


def test_a_kept_round_that_is_then_sent_and_taken_is_no_longer_kept(api, match):
    api.put(url(match, "rounds/3/"), PLAIN)
    play(match, WORKED[1])
    assert api.put(url(match, "rounds/3/"), PLAIN).status_code == 201
    assert not match.kept.exists()


def test_a_different_report_of_a_stored_round_can_replace_it_or_be_discarded(api, match):
    one, other = (api.put(url(match, "rounds/1/"), WORKED[0] | {"out": out}).json()["kept"] for out in (0, 2))
    assert api.delete(url(match, f"kept/{one}/")).json()["chips"] == [9, 11, 8]
    assert api.post(url(match, f"kept/{other}/")).json()["chips"] == [9, 8, 11]
    assert [change.what for change in match.changes.all()] == [
        "Corrected round 1",
        "Discarded round 1, which had come out of step",
    ]
    assert "kept" not in api.put(url(match, "rounds/1/"), WORKED[0]).json()  # a retry of what was corrected


def test_a_round_that_needs_someone_recorded_as_gone_is_kept_and_moves_the_departure(api, match):
    api.put(url(match, "leavers/2/"), {"after": 1})
    refused = api.put(url(match, "rounds/2/"), WORKED[1])
    assert refused.status_code == 400
    assert api.post(url(match, f"kept/{refused.json()['kept']}/")).json()["chips"] == [10, 9, 0]


def test_a_wrong_round_is_kept_only_if_it_waited_on_a_phone(api, match):
    wrong = PLAIN | {"out": 5}
    assert "kept" not in api.put(url(match, "rounds/2/"), wrong).json()
    assert "kept" in api.put(url(match, "rounds/2/?waited=9000"), wrong, headers=key("a")).json()
    assert api.put(url(match, "rounds/2/"), PLAIN, headers=key("a")).status_code == 201
    assert not match.kept.exists()


def test_a_round_that_comes_after_the_night_was_closed_is_kept(api, admin_client, table, match):
    close_night(table.night_id, "ann", [match.pk])
    kept_id = api.put(url(match, "rounds/2/"), PLAIN).json()["kept"]
    assert "North went out." in admin_client.get(table.night.get_absolute_url()).text
    assert "closed" in api.post(url(match, f"kept/{kept_id}/")).json()["detail"]
    assert match.kept.count() == 1


def test_what_a_code_can_pile_up_is_bounded(phone, match, monkeypatch):
    monkeypatch.setattr(kept, "MOST_KEPT", 2)
    monkeypatch.setattr(corrections, "MOST_UNDONE_BY_CODE", 2)
    answers = [phone.put(url(match, f"rounds/{number}/"), PLAIN, "application/json").json() for number in (7, 8, 9)]
    assert ["kept" in answer for answer in answers] == [True, True, False]
    assert phone.post(url(match, f"kept/{answers[0]['kept']}/")).status_code == 403
    undone = []
    for _again in range(4):
        phone.put(url(match, "rounds/2/"), PLAIN, "application/json")
        undone.append(phone.delete(url(match, "rounds/2/")).status_code)
    assert undone == [200, 200, 200, 409]


def test_a_correction_sent_again_does_not_overwrite_a_newer_one(api, match):
    def correct(out, name):
        body = WORKED[0] | {"out": out, "reason": "Misheard"}
        return api.post(url(match, "rounds/1/corrections/"), body, headers=key(name))

    assert [correct(*each).status_code for each in ((0, "a"), (2, "b"), (0, "a"))] == [201, 201, 200]
    assert api.get(url(match)).json()["chips"] == [9, 8, 11]


def test_an_undo_sent_again_does_not_remove_a_round_entered_since(api, match):
    api.delete(url(match, "rounds/1/"), headers=key("undo"))
    api.put(url(match, "rounds/1/"), PLAIN, headers=key("round"))
    assert api.delete(url(match, "rounds/1/"), headers=key("undo")).json()["rounds_played"] == 1
    api.delete(url(match, "rounds/1/"))
    assert api.put(url(match, "rounds/1/"), PLAIN, headers=key("round")).json()["rounds_played"] == 0


def test_the_second_of_two_who_correct_at_once_is_shown_the_firsts_change(api, match):
    path = url(match, "rounds/1/corrections/?entry=")
    seen = match.sheet.last().pk
    api.post(f"{path}{seen}", WORKED[0] | {"out": 0, "reason": "first"})
    second = WORKED[0] | {"out": 2, "reason": "second"}
    refused = api.post(f"{path}{seen}", second).json()
    assert "ann has changed this since you opened it" in refused["detail"] and "North went out" in refused["detail"]
    assert api.delete(url(match, f"rounds/1/?entry={seen}")).status_code == 409
    assert api.post(f"{path}{refused['entry']}", second).status_code == 201


def test_a_correction_that_a_later_recount_overrides_says_so(api, match):
    corrections.recount(match.pk, Recount((10, 10, 8), {"AH": 2}), "ann", "Counted")
    answer = api.post(url(match, "rounds/1/corrections/"), WORKED[0] | {"out": 0, "reason": "Misheard"}).json()
    assert (answer["chips"], "changes no result" in answer["note"]) == ([10, 10, 8], True)


def test_a_match_whose_players_have_moved_on_is_not_reopened_under_them(phone, api, table, match):
    matches.call_time(match.pk, "ann")
    open_table(table.night_id, players("North", "East", "South"), "ann")
    refused = phone.delete(url(match, "rounds/1/"))
    assert (refused.status_code, refused.json()["moved_on"]) == (409, True)
    reopened = api.delete(url(match, "time-called/")).json()
    assert (reopened["status"], reopened["sheet_to_come"]) == ("playing", True)
    assert "North has since sat down" in api.delete(url(match, "sheet-to-come/")).json()["detail"]


def test_a_departure_is_not_undone_for_someone_who_sits_elsewhere(api, table, match):
    matches.leave(match.pk, 0, "ann")
    open_table(table.night_id, players("North", "South", "Fifth"), "ann")
    assert "North has since sat down" in api.delete(url(match, "leavers/0/")).json()["detail"]
