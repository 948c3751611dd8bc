import pytest
from rest_framework.test import APIClient

from engine.records import read_record
from tables.models import Entry
from tests.club import WORKED, a_match, audit_problems, play, settle

pytestmark = pytest.mark.django_db


def url(match, rest=""):
    return f"/api/v1/matches/{match.pk}/{rest}"


def ledger_balances(api, match):
    held, page = {}, url(match, "ledger/?page_size=7")
    while page:
        answer = api.get(page).json()
        for transfer in answer["results"]:
            held[transfer["from"]] = held.get(transfer["from"], 0) - transfer["chips"]
            held[transfer["to"]] = held.get(transfer["to"], 0) + transfer["chips"]
        page = answer["next"]
    return {account: chips for account, chips in held.items() if chips}


def test_the_worked_match_ends_as_the_rules_say(api):
    match = a_match(rounds=2)
    assert [api.put(url(match, f"rounds/{n}/"), body).status_code for n, body in enumerate(WORKED, 1)] == [201, 201]
    assert api.get(url(match)).json()["settled"] is False
    settle()
    seen = api.get(url(match)).json()
    assert (seen["status"], seen["settled"], seen["rounds_played"]) == ("finished", True, 2)
    assert (seen["chips"], seen["places"]) == ([10, 9, 10], [1, 3, 1])
    assert seen["pots"] == {"AH": 0, "KC": 1, "QD": 0, "JS": 0}
    assert ledger_balances(api, match) == {"bank": -30, "seat:0": 10, "seat:1": 9, "seat:2": 10, "horse:KC": 1}
    assert read_record(api.get(url(match, "record/")).json())[1].places == (1, 3, 1)
    assert audit_problems() == []


def test_the_same_round_again_is_harmless_and_a_different_one_is_told_what_was_stored(api):
    match = play(a_match(), WORKED[0])
    assert api.put(url(match, "rounds/1/"), WORKED[0]).status_code == 200
    assert (
        api.put(url(match, "rounds/1/"), {"backs": ["AH", "AH", "JS"], "claims": {"JS": 0}, "out": 1}).status_code
        == 200
    )
    refused = api.put(url(match, "rounds/1/"), WORKED[1])
    assert refused.status_code == 409
    assert "North +1 from J♠. East +3 for going out." in refused.json()["detail"]
    assert match.sheet.count() == 2


@pytest.mark.parametrize(
    ("number", "change", "status", "cause"),
    [
        (3, {}, 409, "The next round is 1, not 3"),
        (0, {}, 409, "The next round is 1, not 0"),
        (1, {"claims": {"2C": 0}}, 400, "2C is not a horse"),
        (1, {"claims": {"AH": 3}}, 400, "There is no seat 3"),
        (1, {"out": True}, 400, "out must be a whole number"),
        (1, {"bets": [{"AH": 1}, {"AH": 1}]}, 400, "one entry for each of the 3 seats"),
        (1, {"bets": [{"AH": 2}, {"AH": 1}, {"AH": 1}]}, 400, "North must bet 1 this round, not 2"),
        (1, {"bets": "AH"}, 400, "bets must be a list"),
    ],
)
def test_a_bad_round_gets_a_sentence_and_stores_nothing(api, number, change, status, cause):
    match = a_match()
    refused = api.put(url(match, f"rounds/{number}/"), WORKED[0] | change)
    assert refused.status_code == status
    assert cause in refused.json()["detail"]
    assert Entry.objects.count() == 1


def test_someone_who_is_out_cannot_bet(api):
    match = play(a_match(chips=2), WORKED[0] | {"claims": {"AH": 0}})
    refused = api.put(url(match, "rounds/2/"), WORKED[0])
    assert (refused.status_code, refused.json()["detail"]) == (400, "West is out of chips and can't bet.")


def test_no_round_follows_the_last(api):
    match = play(a_match(rounds=2), *WORKED)
    refused = api.put(url(match, "rounds/3/"), WORKED[0])
    assert refused.status_code == 409
    assert "The match is over" in refused.json()["detail"]


def test_final_counts_close_a_table_once(api):
    match, counts = a_match(), {"chips": [20, 0, 7], "left_on_horses": 3}
    refused = api.put(url(match, "final-counts/"), counts | {"left_on_horses": 5})
    assert (refused.status_code, "30 chips, but these add up to 32" in refused.json()["detail"]) == (400, True)
    assert [api.put(url(match, "final-counts/"), counts).status_code for _twice in range(2)] == [201, 200]
    assert api.put(url(match, "final-counts/"), counts | {"chips": [7, 0, 20]}).status_code == 409
    assert api.put(url(match, "rounds/1/"), WORKED[0]).status_code == 409
    settle()
    assert api.get(url(match)).json()["places"] == [1, 3, 2]
    assert ledger_balances(api, match) == {"bank": -30, "seat:0": 20, "seat:2": 7, "horses": 3}


def test_places_may_part_equal_counts_but_not_contradict_them(api):
    match, counts = a_match(rounds=None), {"chips": [30, 0, 0], "left_on_horses": 0}
    assert "contradict" in api.put(url(match, "final-counts/"), counts | {"places": [2, 1, 3]}).json()["detail"]
    assert api.put(url(match, "final-counts/"), counts | {"places": [1, 3, 2]}).json()["places"] == [1, 3, 2]


def test_final_counts_do_not_replace_rounds(api):
    match = play(a_match(), WORKED[0])
    assert api.put(url(match, "final-counts/"), {"chips": [10, 10, 10], "left_on_horses": 0}).status_code == 409


def test_a_correction_posts_reversals_and_moves_the_result(api):
    match = play(a_match(rounds=2), *WORKED)
    settle()
    before = api.get(url(match, "ledger/")).json()["results"]
    assert api.post(url(match, "rounds/1/corrections/"), WORKED[0] | {"out": 2}).status_code == 400  # no reason
    assert (
        api.post(url(match, "rounds/1/corrections/"), WORKED[0] | {"out": 2, "reason": "Misheard"}).status_code == 201
    )
    settle()
    assert api.get(url(match, "ledger/")).json()["results"][: len(before)] == before
    assert ledger_balances(api, match) == {"bank": -30, "seat:0": 10, "seat:1": 6, "seat:2": 13, "horse:KC": 1}
    assert [seat.place for seat in match.seats.all()] == [2, 3, 1]
    assert audit_problems() == []


def test_a_correction_names_the_later_round_that_it_would_make_impossible(api):
    first = {"bets": [{"AH": 1}] * 3, "claims": {"AH": 0}, "out": 1}
    match = play(a_match(chips=2), first, {"bets": [{"AH": 1}, {"KC": 1}, {}], "claims": {}, "out": 1})
    correction = first | {"out": 2, "reason": "It was West"}
    refused = api.post(url(match, "rounds/1/corrections/"), correction)
    assert (refused.status_code, refused.json()["round"]) == (409, 2)
    assert "round 2 impossible" in refused.json()["detail"]
    assert api.get(url(match)).json()["rounds_played"] == 2
    reopened = api.post(url(match, "rounds/1/corrections/"), correction | {"reopen": True}).json()
    assert (reopened["rounds_played"], reopened["chips"]) == (1, [3, 0, 3])


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{", b"\xff", b'{"out": NaN}', b"[" * 100_000, b" " * 3_000_000], ids=range(7)
)
def test_a_body_that_is_no_report_is_refused(api, body):
    refused = api.generic("PUT", url(a_match(), "rounds/1/"), body, "application/json")
    assert refused.status_code in (400, 413)
    assert refused.json()["detail"]


def test_the_api_is_closed_by_default_and_unknown_ids_are_404(api):
    assert APIClient().get(url(a_match())).status_code == 401
    assert api.get(f"/api/v1/matches/{10**30}/").status_code == 404
    assert api.get("/api/v1/matches/999/ledger/").status_code == 404


def test_a_late_round_takes_as_many_queries_as_an_early_one(api, django_assert_num_queries):
    match = a_match(chips=10_000, rounds=None)
    for number in (5, 60):
        play(match, *[WORKED[0]] * (number - 1 - match.state.rounds_played))
        with django_assert_num_queries(10):
            assert api.put(url(match, f"rounds/{number}/"), WORKED[0]).status_code == 201
        match.refresh_from_db()
