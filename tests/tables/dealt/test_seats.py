import re

import pytest
from django.urls import reverse

from engine.cards import DECK, face
from engine.play import next_card
from tables.dealt.game import Game
from tables.models import Change, DealtTable, Match
from tests.club import settle
from tests.seats import Phone, a_dealt_match, any_move, play_until, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    return a_dealt_match("Ann", "Ben", "Cat", rounds=2)


@pytest.fixture
def phones(match):
    claimed = [Phone(match, seat) for seat in range(3)]
    work(match)
    return claimed


def leader(phones):
    return next((phone for phone in phones if phone.view["decision"] == "lead"), None)


def cards_in(response):
    """Every card named in a response: as a code, as printed, or drawn."""
    text = re.sub(r"</b><i>", "", response.content.decode())
    text = re.sub(r"<svg.*?</svg>|[\w-]{20,}", "", text, flags=re.DOTALL)  # QR codes, keys and digests
    return {card for card in DECK if re.search(rf"\b{card}\b|{face(card)}", text)}


@pytest.mark.thorough
def test_nothing_sent_during_a_round_holds_a_hidden_card(admin_client, api):
    match = a_dealt_match("Ann", "Ben", "strong", "simple", rounds=1, dummy_swap=True)
    DealtTable.objects.update(practice=True)
    ann, ben, spectator, thief = Phone(match, 0), Phone(match, 1), Phone(match), Phone(match, 1, claim=False)
    seen_by_ann = set()

    def look():
        settle()
        dealt = Game(Match.objects.get()).round
        if dealt.decision is None:
            return True
        stoppers = {next_card(match.rules, run[-1][1]) for run in dealt.play.runs}
        public = {*match.rules.horses, *dealt.play.plays, *stoppers}
        pages = ("match", "match-ledger", "match-seats", "match-rules")
        to_others = [
            *(admin_client.get(reverse(page, args=[match.pk])) for page in pages),
            *(api.get(f"/api/v1/matches/{match.pk}/{path}") for path in ("", "record/", "ledger/", "seat-links/")),
            *(phone.get(path) for phone in (spectator, thief) for path in ("", "hint/", "record/")),
            *(admin_client.get(ben.link.get_absolute_url() + path) for path in ("", "rules/", "rounds/1/")),
        ]
        assert not any(dealt.cards.salt in each.content.decode() for each in (*to_others, ann.get()))
        assert set().union(*map(cards_in, to_others)) <= public
        wrong = {"turn": ann.view["turn"], "lead": dealt.play.plays[0]} if dealt.play.plays else {}
        to_ann = [ann.get(), ann.get("hint/"), ann.get("record/"), ann.post("moves/", wrong)]
        own = set() if dealt.decision == "bet" else {*dealt.cards.hands[0], *dealt.play.hand(0)}
        seen_by_ann.update(*map(cards_in, to_ann))
        assert seen_by_ann <= public | own
        return False

    play_until(match, [ann, ben], look)
    assert seen_by_ann >= set(Game(Match.objects.get()).round.cards.hands[0])


def test_the_commitment_shown_before_the_bets_is_the_one_in_the_record(match, phones):
    before = phones[0].view["round"]
    assert (before["bets"], before["hand"]) == ([None] * 3, [])
    play_until(match, phones, lambda: match.state.rounds_played)
    assert phones[0].get("record/").json()["rounds"][0]["commitment"] == before["commitment"]


def test_a_seat_belongs_to_the_first_device_and_moving_it_is_shown_to_the_table(match, phones):
    other = Phone(match, 0, claim=False)
    assert (other.get().status_code, other.claim().status_code, phones[0].get().status_code) == (403, 409, 200)
    other.claim(move_here=True)
    assert (other.view["decision"], phones[0].get().status_code) == ("bet", 403)
    assert phones[1].view["seats"][0]["moved_in"] == [1]
    assert Change.objects.get().what == "Moved their seat to another device"


def test_opening_the_page_alone_claims_nothing(client, match):
    phone = Phone(match, 0, claim=False)
    assert client.get(phone.link.get_absolute_url()).status_code == 200
    assert phone.claim().status_code == 200


def test_a_spectator_cannot_move_or_claim(match, phones):
    spectator = Phone(match)
    assert spectator.post("moves/", any_move(phones[0].view)).status_code == spectator.claim().status_code == 403


def test_a_doubled_or_stale_move_changes_nothing(match, phones):
    bet = any_move(phones[0].view)
    assert [phones[0].post("moves/", bet).status_code for _try in range(2)] == [200, 409]
    play_until(match, phones, lambda: phones[0].view["round"]["number"] == 2)
    before = phones[0].view["version"]
    assert (phones[0].post("moves/", bet).status_code, phones[0].view["version"]) == (409, before)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"bet": {"AH": 2}}, "Ann must bet 1"),
        ({"bet": {"2C": 1}}, "not a horse"),
        ({"bet": 3}, "object"),
        ({}, "missing"),
    ],
)
def test_an_impossible_move_is_refused_with_its_cause(phones, body, cause):
    answer = phones[0].post("moves/", {"turn": phones[0].view["turn"], **body})
    assert (answer.status_code, phones[0].view["decision"]) == (400, "bet")
    assert cause in answer.json()["detail"]


def test_a_poll_that_finds_nothing_new_takes_one_query(phones, django_assert_num_queries):
    version = phones[0].view["version"]
    with django_assert_num_queries(1):
        assert phones[0].get(f"?since={version}").status_code == 204


def test_hints_are_given_only_at_practice_tables_and_can_be_posted_as_they_are(match, phones):
    play_until(match, phones, lambda: leader(phones))
    phone = leader(phones)
    assert phone.get("hint/").status_code == 409
    DealtTable.objects.update(practice=True)
    assert phone.post("moves/", phone.get("hint/").json()).status_code == 200


def test_a_finished_round_is_replayed_with_every_card_face_up(client, match, phones):
    play_until(match, phones, lambda: match.state.rounds_played)
    page = Phone(match).link.get_absolute_url()
    assert cards_in(client.get(page + "rounds/1/")) == set(DECK)
    assert [client.get(f"{page}rounds/{number}/").status_code for number in (0, 2, 10**30)] == [404] * 3


def test_a_replaced_link_stops_working_and_the_new_one_still_needs_a_visible_move(helper_client, match, phones):
    helper_client.post(reverse("match-replace-link", args=[match.pk, phones[0].link.pk]))
    assert (phones[0].get().status_code, Phone(match, 0, claim=False).claim().status_code) == (404, 409)


def test_the_time_for_a_move_can_be_set(helper_client, match, phones):
    page = reverse("match-seats", args=[match.pk])
    assert "greater than or equal to 5" in helper_client.post(page, {"seconds": 1}).text
    helper_client.post(page, {"seconds": 600})
    assert 500 < phones[0].view["seconds_left"] <= 600
