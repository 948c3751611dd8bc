from dataclasses import replace
from random import Random

from engine.bots import BOTS
from engine.cards import DECK
from engine.deals import deal
from engine.dealt_round import DealtRound
from engine.rules import Rules
from engine.simulation import Simulation
from engine.state import MatchState


def leading(hand, **changes):
    """Seat 1's view of an opening lead from this hand."""
    state, cards = MatchState.start(Rules(bet=0), 4), hand.split()
    view = DealtRound(state, deal(DECK, state.order, 4)).view(1)
    leads = {card[1]: card for card in reversed(cards)}
    return replace(
        view, hand=tuple(cards), legal_leads=tuple(leads.values()), cards_left=(10, len(cards), 10, 10), **changes
    )


def test_simple_leads_towards_a_horse_that_it_holds_and_otherwise_its_longest_suit():
    hand = "2C 5C 9C 3D QD"
    assert BOTS["simple"](leading(hand), Random(1)) == "2C"
    assert BOTS["simple"](leading(hand, pots={"QD": 2}), Random(1)) == "3D"


def test_strong_leads_a_card_that_is_sure_to_stop_so_as_to_go_out():
    # The 9 of hearts has gone, so the 8 is sure to stop, and the last card follows.
    view = leading("2C 8H", runs=(((2, "8D"),), ((2, "9H"),), ((2, "KS"), (1, "AS"))))
    assert {BOTS["strong"](view, Random(seed)) for seed in range(5)} == {"8H"}


def test_strong_keeps_a_hand_of_horses_and_swaps_one_without():
    pots = dict.fromkeys(Rules().horses, 5)
    good, poor = "QC KC JD QD KH AH TS JS AS AC", "2C 4C 6C 2D 4D 6D 2H 4H 2S 4S"
    assert BOTS["strong"](leading(good, decision="swap", pots=pots), Random(1)) is False
    assert BOTS["strong"](leading(poor, decision="swap", pots=pots), Random(1)) is True


def test_strong_plays_legally_under_any_rules(any_table):
    rules, seats = any_table
    result = Simulation(replace(rules, rounds=1), ["strong"] + ["random"] * (seats - 1), 1, keep_records=True).play(0)
    assert result.rounds == 1
