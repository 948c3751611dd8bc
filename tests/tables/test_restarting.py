"""A table's rules corrected, and someone taken off a table that they never sat at."""

import pytest

from engine.events import FinalCounts
from league.nights.attendance import leave_match
from league.nights.reseating import add_latecomer
from league.nights.room import Room
from tables import matches
from tables.reporting import report_final_counts
from tests.club import WORKED, a_match, a_night, a_table, audit_problems, held, play, players, settle, standings

pytestmark = pytest.mark.django_db


def correct(api, match, **rules):
    return api.post(f"/api/v1/matches/{match.pk}/rules/corrections/", {"rules": rules, "reason": "It was"}, "json")


def remove(api, table, seat, **headers):
    return api.delete(f"/api/v1/matches/{table.match_id}/seats/{seat}/", headers=headers)


@pytest.mark.parametrize("settled_first", [True, False])
def test_rounds_are_played_again_under_the_corrected_rules(api, settled_first):
    match = play(a_match(rounds=2), *WORKED)
    for rules, chips in [({"chips": 20}, [20, 19, 20]), ({"ante": 2}, [21, 20, 18])]:
        if settled_first:
            settle()
        answer = correct(api, match, **rules)
        assert (answer.status_code, answer.data["chips"]) == (201, chips)
        assert answer.data["rules"].items() >= rules.items()
        assert audit_problems() == []
    settle()
    assert ([seat.net_chips for seat in match.seats.all()], held(match)["bank"]) == ([1, 0, -2], -60)
    assert (correct(api, match, ante=2).status_code, audit_problems()) == (200, [])


@pytest.mark.parametrize(("rules", "number"), [({"rounds": 1}, 2), ({"chips": 2}, 2), ({"bet": 2}, 1)])
def test_rules_that_make_a_round_impossible_are_refused(api, rules, number):
    match = play(a_match(), *WORKED)
    answer = correct(api, match, **rules)
    assert (answer.status_code, answer.data["round"]) == (409, number)
    match.refresh_from_db()
    assert (match.state.chips, match.entries.count(), match.rules_json) == ((10, 9, 10), 3, a_match().rules_json)


def test_a_miscount_that_was_really_other_starting_chips_goes(api):
    match = a_match()
    report_final_counts(match.pk, FinalCounts((30, 18, 10), miscount=True), "ann")
    assert correct(api, match, chips=20).data["miscount"] == 0
    settle()
    assert (held(match)["horses"], audit_problems()) == (2, [])
    assert correct(api, match, chips=10).status_code == 409


def test_someone_who_never_sat_down_is_nobodys_opponent(api, admin_client):
    night = a_night()
    table = a_table(night, "Ann", "Bob", "Cy", "Di", "Ed")
    settle()
    for _again in range(2):
        answer = remove(api, table, 1, **{"Idempotency-Key": "once"})
        assert (answer.status_code, answer.data["labels"]) == (200, ["Ann", "Cy", "Di", "Ed"])
    assert remove(api, table, 4).status_code == 404
    assert remove(api, table, 3).status_code == 200
    assert remove(api, table, 0).status_code == 409
    report_final_counts(table.match_id, FinalCounts((5, 15, 10)), "ann")
    settle()
    assert [(row["player"], row["points"]) for row in standings(night.season)] == [("Cy", 10), ("Di", 5), ("Ann", 0)]
    assert audit_problems() == []
    assert admin_client.get(f"/admin/matches/{table.match_id}/ledger/").text.count("Someone who didn") == 4


def test_a_round_or_a_count_shows_that_they_played(api):
    night = a_night()
    counted, played = a_table(night, "Ann", "Bob", "Cy", "Di"), a_table(night, "Ed", "Flo", "Gus", "Hal")
    report_final_counts(counted.match_id, FinalCounts((10,) * 4), "ann")
    play(played.match, {"backs": ["AH"] * 4, "out": 0})
    assert [remove(api, table, 3).status_code for table in (counted, played)] == [409, 409]


def test_rounds_without_them_stay_and_someone_who_went_home_is_still_gone(api):
    night = a_night()
    table = a_table(night, "Ann", "Bob", "Cy", "Di")
    ann, ed = players("Ann", "Ed")
    leave_match(night.pk, ann, "ann")
    play(table.match, *({"bets": [{}, *each["bets"]], "claims": {"JS": 1}, "out": 2} for each in WORKED[:1]))
    add_latecomer(table, ed, "ann", after=2)
    matches.leave(table.match_id, 3, "ann", after=4)
    assert remove(api, table, 0).data["chips"] == [9, 11, 8]
    assert list(table.match.waiting.values_list("kind", "seat")) == [("join", 3), ("leave", 2)]
    assert remove(api, table, 3).status_code == 200
    assert list(table.match.waiting.values_list("kind", "seat")) == [("leave", 2)]
    settle()
    assert (ann in Room(night).gone, audit_problems()) == (True, [])
