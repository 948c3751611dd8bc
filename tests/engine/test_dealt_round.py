import hashlib
import json
from dataclasses import replace
from random import Random

import pytest

from engine.bots import BOTS
from engine.deals import Cards, sealed, shuffled_deal
from engine.dealt_round import DealtRound
from engine.errors import Conflict, Refusal
from engine.events import RoundReport
from engine.match import judge
from engine.rules import Rules
from engine.state import MatchState


def new_round(rules, seats, rng):
    state = MatchState.start(rules, seats)
    return DealtRound(state, sealed(shuffled_deal(state.order, seats, rng), rng))


def decisions(dealt, rng):
    """Play at random, stopping before each decision to give the seat that must make it."""
    while waiting := dealt.waiting_for:
        yield waiting[0]
        dealt.decide(waiting[0], BOTS["random"](dealt.view(waiting[0]), rng))


def test_a_round_can_be_stored_and_resumed_at_any_decision(any_table):
    rng = Random(1)
    dealt = new_round(*any_table, rng)
    for seat in decisions(dealt, rng):
        assert DealtRound.from_json(dealt.state, json.loads(json.dumps(dealt.to_json()))).view(seat) == dealt.view(seat)
    assert judge(dealt.state, dealt.report()).after.rounds_played == 1


def test_nobody_sees_a_card_until_every_bet_is_down():
    dealt = new_round(Rules(), 3, Random(1))
    dealt.decide(2, {"AH": 1})
    assert (dealt.view(2).hand, dealt.view(2).chips, dealt.waiting_for) == ((), (9, 9, 8), [1, 0])


@pytest.mark.parametrize(("seat", "choice"), [(2, {"KC": 1}), (1, "2C"), (0, True)])
def test_a_move_out_of_turn_is_refused(seat, choice):
    dealt = new_round(Rules(), 3, Random(1))
    dealt.decide(2, {"AH": 1})
    with pytest.raises(Conflict):
        dealt.decide(seat, choice)


def test_a_view_gives_the_reason_for_each_stop():
    hands = (("9S",), ("2C", "4C", "8D", "AH", "KS"), ("7D", "9D", "3S", "4H"))
    dealt = DealtRound(MatchState.start(Rules(bet=0), 3), Cards(hands, ("3C",)))
    for seat, card in ((1, "2C"), (1, "AH"), (1, "8D"), (2, "7D")):
        dealt.decide(seat, card)
    assert dealt.view(None).stops == ["dummy", "top", "dummy", "played"]


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("rules", [Rules(), Rules(dummy_swap=True, after_stop="change_colour", per_card=1, ace="low")])
def test_a_bots_choice_does_not_change_when_only_hidden_cards_change(bot, rules):
    rng, compared = Random(3), 0
    dealt = new_round(rules, 4, rng)
    for seat in decisions(dealt, rng):
        # Two other hands trade their highest unplayed cards. If the play so far could not have gone the same way, skip.
        stored, others = dealt.to_json(), [other for other in (1, 2, 3) if other != seat][:2]
        first, second = (dealt.play.hand(other)[-1] for other in others)
        stored["hands"] = [[{first: second, second: first}.get(c, c) for c in hand] for hand in stored["hands"]]
        try:
            twin = DealtRound.from_json(dealt.state, stored)
        except Refusal:
            continue
        if twin.play.runs == dealt.play.runs:
            assert twin.cards.hands != dealt.cards.hands
            assert BOTS[bot](twin.view(seat), Random(1)) == BOTS[bot](dealt.view(seat), Random(1))
            compared += 1
    assert compared >= 4


def finished_round():
    rng = Random(1)
    dealt = new_round(Rules(), 3, rng)
    list(decisions(dealt, rng))
    return dealt.state, dealt.report()


def test_the_commitment_is_the_digest_that_the_manual_describes():
    written = finished_round()[1].to_json()
    text = "|".join([written["salt"], *map(" ".join, written["hands"]), " ".join(written["dummy"])])
    assert hashlib.sha256(text.encode()).hexdigest() == written["commitment"]


def test_a_deal_that_differs_from_its_commitment_is_refused():
    state, report = finished_round()
    judge(state, RoundReport.from_json(report.to_json()))
    for change in ({"dummy": report.cards.dummy[::-1]}, {"salt": "0" * 32}, {"commitment": ""}):
        with pytest.raises(Refusal, match="commitment"):
            judge(state, replace(report, cards=replace(report.cards, **change)))
