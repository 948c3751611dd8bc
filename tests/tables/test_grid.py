import pytest

from engine.events import Recount, RoundReport
from engine.rules import PRESETS
from tables import corrections, matches
from tests.club import WORKED, a_match, audit_problems, play, settle

pytestmark = pytest.mark.django_db

FIRST = {"bet0": "A", "bet1": "a", "bet2": "J♠", "JS": "1", "out": "2"}
SECOND = {"bet0": "A", "bet1": "K", "bet2": "A", "AH": "3", "QD": "3", "KC": "-", "out": "1"}


@pytest.fixture
def send(admin_client):
    def send(match, rows, was=None, **more):
        typed = {number: {"cells": cells, "was": (was or {}).get(number, {})} for number, cells in rows.items()}
        body = {"first": 1, "rows": typed, "save": True} | more
        answer = admin_client.post(f"/admin/matches/{match.pk}/grid/", body, "application/json").json()
        match.refresh_from_db()
        return answer

    return send


def stored(send, match):
    return {int(number): row["stored"] for number, row in send(match, {}, save=False)["rows"].items()}


def test_a_sheet_is_checked_with_running_stacks_and_saved_once(send):
    match = a_match(rounds=2)
    checked = send(match, {1: FIRST, 2: SECOND}, save=False)
    assert [checked["rows"][number]["stacks"] for number in "12"] == [[9, 11, 8], [10, 9, 10]]
    assert match.state.rounds_played == 0
    rows = {1: FIRST | {"bet0": "A♥", "bet1": "A♥"}, 2: SECOND | {"bet0": "A♥", "bet1": "K♣", "bet2": "A♥"}}
    assert all("go" in send(match, rows) for _twice in range(2))
    assert [entry.event_json for entry in match.sheet][1:] == WORKED
    assert (match.status, match.entries.count()) == ("finished", 3)


@pytest.mark.parametrize(
    ("slip", "kind", "cell", "words"),
    [
        ({"out": "4"}, "wrong", "out", "no seat 4"),
        ({"bet1": "X"}, "wrong", "bet1", "not a horse. Type A, K, Q, J"),
        ({"bet1": ""}, "missing", "bet1", "Which horse did East back?"),
        ({"out": ""}, "missing", "out", "Which seat went out?"),
    ],
)
def test_a_slip_is_marked_in_its_cell_and_nothing_is_stored(send, slip, kind, cell, words):
    match = a_match()
    answer = send(match, {1: FIRST, 2: SECOND | slip})
    assert words in answer["rows"]["2"][kind][cell] and answer["slip"].startswith("Round 2: ")
    assert (answer["rows"]["2"]["stacks"], match.state.rounds_played) == (None, 0)


def test_a_round_left_out_is_a_slip(send):
    assert send(a_match(), {1: FIRST, 3: SECOND})["slip"].startswith("Round 2: ")


def test_mending_a_round_keeps_the_later_ones_and_asks_only_for_what_is_now_missing(send):
    """East goes broke in round 2, and sits out rounds 3 and 4. But it was East who went out in round 2."""
    everyone, without = {"backs": ["AH"] * 3, "claims": {"AH": 2}, "out": 0}, {"backs": ["KC", None, "KC"], "out": 0}
    match = play(a_match(chips=4, rounds=4), everyone, everyone, without, without)
    settle()
    was = stored(send, match)
    mended = {2: was[2] | {"out": "2"}}
    answer = send(match, mended, was, reason="Misread")
    assert {number: list(row["missing"]) for number, row in answer["rows"].items() if row["missing"]} == {"3": ["bet1"]}
    mended[3] = was[3] | {"bet1": "Q"}
    assert "Give a reason" in send(match, mended, was)["detail"]
    assert "go" in send(match, mended, was, reason="Misread")
    settle()
    assert (match.state.rounds_played, match.state.pots["QD"], audit_problems()) == (4, 1, [])


def test_the_second_of_two_who_mend_a_row_is_shown_the_first_and_other_rows_merge(send):
    match = play(a_match(), *WORKED)
    was = stored(send, match)
    corrections.correct_round(match.pk, 1, RoundReport.from_json(WORKED[0] | {"out": 0}), "bob", "first")
    row = send(match, {1: was[1] | {"out": "3"}}, was, reason="second")["rows"]["1"]
    assert row["overtaken"] and "North went out" in row["wrong"]["row"]
    send(match, {2: was[2] | {"out": "3"}}, was, reason="second")
    assert [entry.event.out for entry in match.sheet.filter(kind="round")] == [0, 2]


def test_a_short_sheet_ends_the_match_and_people_come_and_go_where_it_says(send):
    match = a_match()
    matches.join(match.pk, "Late", "ann", after=5)
    matches.set_sheet_to_come(match.pk, True, "ann")
    rows = {1: FIRST, 2: SECOND | {"bet3": "Q"}}
    assert "Late has not joined" in send(match, rows)["rows"]["2"]["wrong"]["bet3"]
    send(match, rows, moves=[{"kind": "join", "seat": 3, "after": 1}], ends=True)
    settle()
    assert (match.status, match.sheet_to_come, match.state.chips) == ("finished", False, (11, 9, 11, 8))
    send(match, {2: {}}, stored(send, match), reason="Never played", ends=True)
    settle()
    assert (match.status, match.state.chips, audit_problems()) == ("finished", (9, 11, 8, 10), [])


def test_it_says_when_a_recount_means_that_a_correction_changes_nothing(send):
    match = play(a_match(), *WORKED)
    corrections.recount(match.pk, Recount((11, 9, 9), {"KC": 1}), "ann", "Counted")
    assert "changes no result" in send(match, {}, save=False)["rows"]["2"]["notes"][0]


def test_house_rules_have_their_own_cells(send):
    michigan = a_match(**PRESETS["Michigan"].to_json() | {"rounds": 1, "leftover": "deal_off"})
    row = {"AH": "3", "out": "2", "left0": "30", "left2": "5"}
    assert "from 1 to 13 cards left" in send(michigan, {1: row})["rows"]["1"]["wrong"]["left0"]
    send(michigan, {1: row | {"left0": "3"}, 0: {"KC": "1", "QD": "1", "JS": "2"}})
    assert (michigan.status, michigan.state.chips) == ("finished", (47, 58, 45))

    spread = a_match(betting="spread", bet=3, horses=["KH", "KC", "KD", "KS"])
    row = {"bet0": "2H1C", "bet1": "d", "bet2": "2S", "out": "1"}
    assert "West bets 3 in all" in send(spread, {1: row})["rows"]["1"]["wrong"]["bet2"]
    send(spread, {1: row | {"bet2": "S S C"}})
    assert spread.state.pots == {"KH": 2, "KC": 2, "KD": 3, "KS": 2}
