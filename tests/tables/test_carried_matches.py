import pytest

from engine.errors import Conflict
from engine.opening import Opening
from engine.rules import Rules
from tables import corrections
from tables.matches import NewSeat, open_match, set_carried_on
from tables.models import Match
from tables.narration import narrate
from tables.pages.scorer_data import scorer_data
from tests.club import audit_problems, held, play, settle

pytestmark = pytest.mark.django_db

ROUND = {"backs": ["AH", "KC"], "claims": {"KC": 1}, "out": 0}


@pytest.fixture
def match():
    seats = [NewSeat("North"), NewSeat("East")]
    return open_match("Final", Rules(rounds=1), seats, "ann", first_dealer=1, opening=Opening((18, 3), {"KC": 4}))


def test_net_chips_are_counted_from_each_stack_as_it_opened(match):
    play(match, ROUND)
    settle()
    assert list(match.seats.values_list("chips", "net_chips")) == [(18, 0), (6, 3)]
    assert held(match) == {"seat:0": 18, "seat:1": 6, "horse:AH": 1, "bank": -25}
    assert audit_problems() == []


def test_the_opening_is_told_shown_and_recorded(match, api):
    assert narrate(match.sheet.get().step(match.rules), match.labels) == "The table opens with North 18, East 3, K♣ 4."
    assert scorer_data(match)["handedOut"] == 25
    shown = api.get(f"/api/v1/matches/{match.pk}/").json()
    assert (shown["chips"], shown["pots"]["KC"], shown["dealer"]) == ([18, 3], 4, 1)
    assert api.get(f"/api/v1/matches/{match.pk}/record/").json()["opening"]["chips"] == [18, 3]


def test_final_counts_need_the_pots_and_may_be_sent_twice(match, api):
    url, counts = f"/api/v1/matches/{match.pk}/final-counts/", {"chips": [22, 0], "pots": {"JS": 3}}
    assert api.put(url, {"chips": [22, 0], "left_on_horses": 3}).status_code == 400
    assert [api.put(url, counts).status_code for _twice in range(2)] == [201, 200]
    settle()
    assert (held(match)["horse:JS"], audit_problems()) == (3, [])


def test_a_match_that_was_carried_on_is_fixed_until_it_is_freed(match):
    play(match, ROUND)
    set_carried_on([match.pk], True)
    with pytest.raises(Conflict, match="carried to the next level"):
        corrections.undo_round(match.pk, 1, "ann")
    set_carried_on([match.pk], False)
    assert corrections.undo_round(match.pk, 1, "ann").state.chips == (18, 3)


def test_the_audit_finds_an_altered_opening(match):
    settle()
    match.state_json["opening"]["chips"] = [17, 4]
    Match.objects.update(state_json=match.state_json)
    assert audit_problems()
