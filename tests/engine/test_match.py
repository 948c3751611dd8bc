"""Worked cases. Every number is reckoned from the text of the rules."""

from dataclasses import replace

import pytest

from engine.errors import Conflict, Refusal
from engine.events import DealOff, FinalCounts, Join, Leave, Recount, RoundReport, TimeCalled
from engine.match import judge
from engine.rules import PRESETS, Rules
from engine.state import MatchState


def table(chips=None, dealer=0, **rules):
    state = MatchState.start(Rules.from_json(rules), len(chips) if chips else 3, dealer)
    return replace(state, chips=tuple(chips)) if chips else state


def after(state, *events):
    for event in events:
        state = judge(state, RoundReport.from_json(event) if isinstance(event, dict) else event).after
    return state


def pots(state):
    return list(state.pots.values())


def all_on(horse, out, seats=3, **more):
    return {"backs": [horse] * seats, "out": out} | more


def test_the_worked_match_of_the_manual():
    first = after(table(rounds=2), {"backs": ["AH", "AH", "JS"], "claims": {"JS": 0}, "out": 1})
    assert (first.chips, pots(first), first.places) == ((9, 11, 8), [2, 0, 0, 0], None)
    last = after(first, {"backs": ["AH", "KC", "AH"], "claims": {"AH": 2, "QD": 2}, "out": 0})
    assert (last.chips, pots(last), last.places) == ((10, 9, 10), [0, 1, 0, 0], (1, 3, 1))


def test_a_last_chip_pays_the_ante_and_plays_for_everything():
    state = after(table([1, 12, 17]), all_on("AH", out=0, claims={"AH": 0}))
    assert state.chips == (5, 10, 15)


def test_a_short_stack_pays_the_ante_first():
    state = table([2, 4, 24], ante=3, bet=2)
    assert [tuple(state.stakes(seat)) for seat in range(3)] == [(2, 0), (3, 1), (3, 2)]


def test_the_deal_skips_a_seat_that_is_out():
    assert after(table([10, 1, 19]), all_on("AH", out=0)).dealer == 2


def test_the_ante_rises_in_the_round_after_every_fifth():
    assert [Rules(raise_every=5).ante_in(number) for number in (1, 5, 6, 10, 11)] == [1, 1, 2, 2, 3]


def test_last_player_standing_places_the_fallen_by_their_last_round():
    state = after(table([1, 1, 3, 35], rounds=None), all_on("AH", 3, seats=4), all_on("AH", 3, seats=4))
    assert state.places == (3, 3, 2, 1)


def test_fixed_rounds_place_all_the_fallen_alike():
    state = after(table([1, 1, 3, 35]), all_on("AH", 3, seats=4), all_on("AH", 3, seats=4))
    assert state.places == (2, 2, 2, 1)


def test_every_horse_is_paid_in_order_as_far_as_the_chips_go():
    state = after(table([20, 6, 20], betting="every_horse", bet=2), {"out": 0})
    assert (state.chips, pots(state)) == ((14, 0, 11), [6, 6, 5, 4])


def test_a_spread_bet_may_be_split():
    bets = [{"AH": 1, "JS": 2}, {"KC": 3}, {"AH": 1, "KC": 1, "QD": 1}]
    state = after(table(betting="spread", bet=3), {"bets": bets, "claims": {"KC": 2}, "out": 1})
    assert (state.chips, pots(state)) == ((6, 9, 10), [2, 0, 1, 2])


def test_a_doubling_dealer_with_three_chips_pays_two_and_one():
    state = table([3, 10, 10], ante=0, betting="every_horse", dealer_doubles=True)
    assert state.bet_on(0, None) == {"AH": 2, "KC": 1}


def test_a_doubling_dealer_puts_two_on_one_horse():
    state = after(table(dealer=1, dealer_doubles=True), {"backs": ["AH", "KC", "QD"], "out": 0})
    assert (state.chips, pots(state)) == ((11, 7, 8), [1, 2, 1, 0])


def test_cards_left_are_paid_for_after_claims_as_far_as_the_chips_go():
    report = all_on("AH", out=0, claims={"AH": 1}, cards_left=[0, 4, 2])
    assert after(table([10, 2, 10], per_card=2), report).chips == (8 + 3 + 3 + 4, 0, 4)


def test_a_round_of_michigan():
    start = MatchState.start(PRESETS["Michigan"], 3)
    state = after(start, {"claims": {"KC": 1}, "out": 2, "cards_left": [3, 5, 0]})
    assert (state.chips, pots(state)) == ((50 - 8 - 3, 50 - 4 + 4 - 5, 50 - 4 + 8), [4, 0, 4, 4])


def test_a_deal_off_comes_before_the_places():
    state = after(table(rounds=1, leftover="deal_off"), {"backs": ["AH", "AH", "JS"], "out": 0})
    assert state.places is None
    with pytest.raises(Refusal, match="someone gets JS"):
        after(state, DealOff({"AH": 1}))
    state = after(state, DealOff({"AH": 1, "JS": 1}))
    assert (state.chips, state.places) == ((11, 11, 8), (1, 1, 3))


def test_leavers_come_below_everyone_and_the_later_is_higher():
    state = after(table([9, 9, 0, 11, 11]), Leave(1), Leave(0), TimeCalled())
    assert (state.chips, state.returned, state.places) == ((0, 0, 0, 11, 11), 18, (4, 5, 3, 1, 1))


def test_a_latecomer_gets_the_starting_chips_and_cards():
    state = after(table(), all_on("AH", out=0), Join())
    assert (state.chips, state.order) == ((11, 8, 8, 10), (2, 3, 0, 1))


def test_a_recount_replaces_the_book():
    step = judge(table(), Recount((12, 9, 8), {"QD": 1}))
    assert (step.after.chips, pots(step.after)) == ((12, 9, 8), [0, 0, 1, 0])


def test_final_counts_close_a_table():
    assert after(table(), FinalCounts((9, 9, 10), left_on_horses=2)).places == (2, 2, 1)


@pytest.mark.parametrize(
    ("state", "event", "cause"),
    [
        (table([0, 15, 15]), {"bets": [{"AH": 1}] * 3, "out": 1}, "Seat 0 is out of chips"),
        (table([0, 15, 15]), all_on("AH", out=0), "can't go out"),
        (table([0, 15, 15]), all_on("AH", out=1, claims={"AH": 0}), "can't claim"),
        (table([1, 14, 15]), {"bets": [{"AH": 1}] * 3, "out": 1}, "nothing to bet"),
        (table(), all_on("AH", out=1, claims={"2C": 0}), "2C is not a horse"),
        (table(), all_on("AH", out=3), "no seat 3"),
        (table(bet=2), {"bets": [{"AH": 1, "KC": 1}] * 3, "out": 0}, "on one horse"),
        (table(betting="every_horse"), {"bets": [{"AH": 4}] * 3, "out": 0}, "1 on AH, 1 on KC"),
        (table(per_card=1), all_on("AH", out=0), "cards_left is needed"),
        (table(per_card=1), all_on("AH", out=0, cards_left=[0, 0, 2]), "from 1 to 13"),
        (table(), FinalCounts((10, 10, 12)), "30 chips, but these add up to 32"),
        (table(), Recount((10, 10, 9), {}), "add up to 29"),
        (table([10] * 8), Join(), "not 9"),
    ],
)
def test_the_impossible_is_refused_with_its_cause(state, event, cause):
    with pytest.raises(Refusal, match=cause):
        after(state, event)


def test_nothing_is_played_after_time_is_called():
    with pytest.raises(Conflict, match="over"):
        after(table(), TimeCalled(), all_on("AH", out=0))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"ante": 0, "bet": 0}, "no stakes"),
        ({"ante": 0, "bet": 0, "rounds": None}, "never end"),
        ({"ante": 0, "bet": 0, "raise_every": 10}, "no stakes"),
        ({"jokers": 2}, "no rule called"),
        ({"horses": ["AH", "AH", "KC", "QD"]}, "four different"),
        ({"chips": True}, "whole number"),
        ({"ace": "both"}, "high, low"),
    ],
)
def test_rules_that_cannot_work_are_refused(rules, cause):
    with pytest.raises(Refusal, match=cause):
        Rules.from_json(rules)


@pytest.mark.parametrize("kind", [FinalCounts, Recount])
def test_a_count_that_adds_up_only_through_a_negative_pot_is_refused(kind):
    state = table()
    with pytest.raises(Refusal, match="whole number"):
        judge(state, kind((state.handed_out + 2, 0, 0), pots={state.rules.horses[0]: -2}))
