import subprocess
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from django.utils import translation

from engine.deals import shuffled_deal
from engine.dealt_round import DealtRound
from engine.events import RoundReport
from engine.match import judge
from engine.rules import PRESETS, Rules
from engine.state import MatchState
from tables.dealt.guide import lessons
from tables.dealt.hints import advise
from tables.models import DealtTable, Match
from tables.narration import narrate, winnings
from tests.club import a_match
from tests.journeys.browsing import need
from tests.seats import Phone, a_dealt_match, work


def view_to_lead(*hand, pots=None):
    state = MatchState.start(Rules(betting="every_horse"), 3, 2)
    view = DealtRound(state, shuffled_deal(state.order, 3, Random(1))).view(0)
    pots = dict.fromkeys(state.pots, 0) | (pots or {})
    return replace(view, hand=hand, pots=pots, legal_leads=(hand[0], hand[-1]))


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        (("TS", "JS", "5D"), "sure to play J♠"),
        (("4S", "JS", "5D"), "may climb to your J♠"),
        (("AC", "5D"), "you will lead again"),
        (("4C", "5C", "6C", "5D"), "3 cards in a row"),
        (("4C", "AC", "5D"), "reaches your A♣"),
        (("2C", "5D"), "no run can reach it"),
    ],
)
def test_a_lead_is_given_a_reason_that_is_true_of_it(monkeypatch, hand, reason):
    monkeypatch.setattr("engine.bots.strong.choose", lambda view, rng: hand[0])
    assert reason in advise(view_to_lead(*hand, pots={"JS": 3}), Random(0))[1]


@pytest.mark.django_db
@pytest.mark.parametrize("betting", ["one_horse", "spread"])
def test_a_bet_has_a_hint_that_can_be_posted(betting):
    match = a_dealt_match("Ann", "random", "random", betting=betting, bet=2)
    DealtTable.objects.update(practice=True)
    ann = Phone(match, 0)
    work(match)
    hint = ann.get("hint/").json()
    assert hint["why"].startswith("Bet on ")
    assert ann.post("moves/", hint).status_code == 200
    assert any(line.startswith("Ann −3 (−1 for the ante, −") for line in ann.view["round"]["stakes"])


def test_every_payment_for_cards_left_is_named():
    state = replace(MatchState.start(PRESETS["Michigan"], 3, 0), chips=(50, 50, 6))
    step = judge(state, RoundReport(None, {"AH": 1}, 0, (0, 1, 5)))
    labels = ["Ann", "Ben", "Cat"]
    assert winnings(step, labels) == narrate(step, labels)
    assert narrate(step, labels).splitlines() == [
        "Ben +3 (+4 from A♥, −1 for 1 card left).",
        "Ann +3 for going out.",
        "Cat −2, all they have, for 5 cards left.",
    ]
    with translation.override("hy"):
        assert narrate(step, labels).splitlines()[1] == "Ann +3՝ վերջացնելու համար։"


def test_the_guide_explains_a_run_before_a_stop():
    done = subprocess.run([need("node"), "--test", Path(__file__).with_name("guide.test.js")], capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


@pytest.mark.django_db
def test_the_rules_of_a_table_say_who_deals_first(admin_client):
    dealt, played = a_dealt_match("Ann", "random", "random"), a_match()
    Match.objects.filter(pk=played.pk).update(first_dealer=2)
    for page in (f"/seat/{dealt.dealing.links.first().key}/rules/", f"{dealt.get_absolute_url()}rules/"):
        assert "The first dealer is drawn by lot" in admin_client.get(page).text
    assert "Seat 3 deals first" in admin_client.get(f"{played.get_absolute_url()}rules/").text


def test_the_guide_follows_the_rules():
    told = lessons(Rules(ace="low", after_stop="change_colour"))
    assert ("king" in told["stop"], "other colour" in told["again"]) == (True, True)
    assert not {"swap", "doubles", "per_card", "stakes", "raised"} & set(told)


@pytest.mark.django_db
def test_any_finished_round_can_be_seen_as_it_ended():
    match = a_dealt_match("random", "random", "random", rounds=3)
    work(match)
    watcher = Phone(match)
    view = watcher.get("?round=2").json()
    assert (view["round"]["number"], view["status"], view["places"], view["round"]["hand"]) == (2, "playing", None, [])
    assert view["chips"] == list(match.sheet.get(round=3).before(match.rules).chips)
    assert [watcher.get(f"?round={number}").status_code for number in (4, 0, "x", 10**30)] == [409, 400, 400, 400]
