from dataclasses import replace

import pytest

from engine.chips import balances, net_effect
from engine.errors import Refusal
from engine.events import FinalCounts, Join, Leave, RoundReport, Start
from engine.match import judge, replay
from engine.opening import Opening
from engine.records import Record, RecordedPlayer, read_record
from engine.rules import Rules
from engine.state import MatchState

HEADS_UP = Opening((18, 3), {"KC": 4})
ROUND = RoundReport(None, {"KC": 1}, 0, backs=("AH", "KC"))


def opened(opening=HEADS_UP, **rules):
    return MatchState.start(Rules(**rules), len(opening.chips), 0, opening)


def test_stacks_and_pots_come_from_the_bank():
    step = judge(opened(), Start())
    assert net_effect(step.moves) == balances(step.after) == {"seat:0": 18, "seat:1": 3, "horse:KC": 4, "bank": -25}


def test_the_opening_outlasts_rounds_and_a_latecomer_gets_the_usual_chips():
    *_, last = replay(opened(), [Start(), ROUND, Join()])
    assert last.after.chips == (18, 6, 10)
    assert ([last.after.starting_chips(seat) for seat in range(3)], last.after.handed_out) == ([18, 3, 10], 35)
    assert MatchState.from_json(Rules(), last.after.to_json()) == last.after


def test_final_counts_keep_each_pot():
    state = judge(opened(Opening((18, 3, 5), {"KC": 4})), Leave(2)).after
    step = judge(state, FinalCounts((20, 0, 7), pots={"AH": 3}))
    assert (step.after.chips, step.after.pots) == ((20, 0, 0), {"AH": 3, "KC": 0, "QD": 0, "JS": 0})
    assert step.event == judge(state, FinalCounts((20, 0, 7), 3, pots={"AH": 3, "JS": 0})).event


def test_any_table_may_give_its_pots_and_is_then_finished():
    state = MatchState.start(Rules(leftover="deal_off"), 3)
    assert judge(state, FinalCounts((20, 6, 1), pots={"QD": 3})).after.places == (1, 2, 3)


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        (FinalCounts((20, 1), 4), "need the chips on each horse"),
        (FinalCounts((10, 10), pots={}), "has 25 chips, but these add up to 20"),
        (FinalCounts((20, 1), 3, pots={"AH": 4}), "pots add up to 4"),
        (FinalCounts((20, 1), pots={"2C": 4}), "not a horse"),
        (FinalCounts(None, places=(1, 2), pots={}), "final chips are missing"),
    ],
)
def test_counts_that_could_not_be_carried_on_are_refused(counts, message):
    with pytest.raises(Refusal, match=message):
        judge(opened(), counts)


@pytest.mark.parametrize(
    ("seats", "opening", "message"),
    [
        (1, Opening((5,), {}), "two to eight"),
        (3, HEADS_UP, "one stack for each of the 3 seats"),
        (2, Opening((5, 0), {}), r"opening.chips\[1\]"),
        (2, Opening((5, 5), {"2C": 1}), "not a horse"),
    ],
)
def test_an_impossible_opening_is_refused(seats, opening, message):
    with pytest.raises(Refusal, match=message):
        MatchState.start(Rules(), seats, 0, opening)


def test_a_record_has_an_opening_only_if_its_match_did():
    record = Record(Rules(rounds=1), (RecordedPlayer("A"), RecordedPlayer("B")), 0, (ROUND,), opening=HEADS_UP)
    data = record.to_json()
    assert data["opening"] == {"chips": [18, 3], "pots": {"AH": 0, "KC": 4, "QD": 0, "JS": 0}}
    assert read_record(data)[1].chips == (18, 6)
    with pytest.raises(Refusal, match="Round 1: The record gives chips"):
        read_record(data | {"opening": {"chips": [17, 4], "pots": {"KC": 4}}})
    assert "opening" not in replace(record, players=record.players * 2, events=(), opening=None).to_json()


def test_a_state_is_stored_under_the_keys_that_clubs_already_hold():
    stored = {
        **{"chips": [9, 0, 8], "pots": [2, 0, 1, 0], "deal_from": 1, "last_round": [1, 1, 1], "rounds_played": 1},
        **{"leavers": [1], "returned": 10, "stopped": True, "counted": False},
        **{"on_unknown_horses": 0, "given_places": None},
    }
    state = MatchState.from_json(Rules(), stored)
    assert (state.pots["QD"], state.places, state.to_json()) == (1, (1, 3, 2), stored)
