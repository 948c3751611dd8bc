from collections import Counter
from random import Random

import pytest

from engine.cards import DECK
from engine.deals import Cards, deal
from engine.errors import Refusal
from engine.play import Play
from engine.rules import Rules


def play_of(*hands, dummy="", swapped=False, **rules):
    cards = Cards(tuple(tuple(hand.split()) for hand in hands), tuple(dummy.split()), swapped=swapped)
    return Play.of(Rules(**rules), cards, range(len(hands)))


def test_five_players_get_nine_cards_but_the_dealer_and_dummy_eight():
    cards = deal(DECK, [1, 2, 3, 4, 0], 5)
    assert ([len(hand) for hand in cards.hands], len(cards.dummy)) == ([8, 9, 9, 9, 9], 8)


def test_a_lead_is_the_lowest_card_of_a_suit():
    play = play_of("3C 9C 5H", "2D")
    assert play.legal_leads() == ["3C", "5H"]
    with pytest.raises(Refusal, match="only 3C, 5H"):
        play.lead("9C")


def test_a_run_stops_at_a_missing_card_and_its_last_player_leads():
    play = play_of("3C 7C", "4C 5C 2D", dummy="6C")
    play.lead("3C")
    assert (play.runs, play.leader) == ((((0, "3C"), (1, "4C"), (1, "5C")),), 1)


def test_going_out_ends_the_run_and_a_last_card_still_claims():
    play = play_of("QC 2D", "KC", "AC 3D")
    play.lead("QC")
    assert (play.plays, play.out, play.claims) == (("QC", "KC"), 1, {"KC": 1})


@pytest.mark.parametrize(("ace", "lead", "plays"), [("high", "KH", ("KH", "AH")), ("low", "AH", ("AH", "2H"))])
def test_the_ace_ends_a_suit_or_starts_it(ace, lead, plays):
    play = play_of("KH AH 9S", "2H 9D", ace=ace)
    assert play.legal_leads() == [lead, "9S"]
    play.lead(lead)
    assert play.plays == plays


def test_with_the_ace_low_the_king_stops():
    play = play_of("KC 9S", "AC AD", ace="low")
    play.lead("KC")
    assert play.plays == ("KC",)


@pytest.mark.parametrize(
    ("rule", "rest", "legal"),
    [
        ("any_suit", "9C 5D 5S", ["9C", "5D", "5S"]),
        ("change_suit", "9C 5D 5S", ["5D", "5S"]),
        ("change_suit", "9C", ["9C"]),
        ("change_colour", "9C 5D 5H 5S", ["5D", "5H"]),
        ("change_colour", "9C 5S", ["5S"]),
        ("change_colour", "9C", ["9C"]),
    ],
)
def test_what_may_be_led_after_a_stop_in_clubs(rule, rest, legal):
    play = play_of(f"2C {rest}", "KD", after_stop=rule)
    play.lead("2C")
    assert play.legal_leads() == legal


def test_a_dealer_who_swaps_plays_the_dummy_and_their_own_cards_stop_runs():
    play = play_of("2C 9H", "4C 9D", dummy="3C 9S", swapped=True, dummy_swap=True)
    play.lead("2C")
    assert (play.plays, play.hand(1)) == (("2C", "3C"), ("9S",))


def test_random_play_picks_evenly_among_the_legal_leads_only():
    rng, second_leads = Random(1), Counter()
    for _attempt in range(1000):
        play = play_of("2C 9C 5D 5H 5S", "KD", after_stop="change_colour")
        play.lead("2C")
        play.finish_at_random(rng.random)
        second_leads[play.plays[1]] += 1
    assert second_leads.keys() == {"5D", "5H"}
    assert 450 < second_leads["5D"] < 550


def test_a_quick_shuffle_gives_each_card_to_each_seat_as_often_as_a_deal_would():
    rng = Random(1)
    held = Counter(
        card for _ in range(2000) for card in Play.shuffled(Rules(), (1, 2, 0), 3, False, rng.random).hand(0)
    )
    assert held.keys() == set(DECK)
    assert all(420 < count < 580 for count in held.values())
