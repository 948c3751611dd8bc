"""A departure, an arrival or a call of time is a moment, whenever the rounds around it reach the server."""

import datetime
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from engine.events import FinalCounts, RoundReport
from engine.rules import Rules
from league.nights import sittings
from league.nights.room import Room
from tables import kept, matches
from tables.pages.scorer_data import scorer_data
from tests.club import a_match, a_night, audit_problems, play, settle
from tests.league.nights.steps import arrive, start
from tests.tables.outages import an_evening, live_through

pytestmark = pytest.mark.django_db

PLAIN = {"backs": ["AH"] * 4, "out": 0}
BEFORE, AFTER = 60_000, 0  # how long a round has waited, if it was saved before or after what the test has just done


def send(api, match, number, waited, body=PLAIN):
    return api.put(f"/api/v1/matches/{match.pk}/rounds/{number}/?waited={waited}", body)


def between(match):
    return [(entry.kind, entry.round) for entry in match.sheet.exclude(kind__in=("start", "round"))]


@pytest.mark.parametrize("seed", range(10))
def test_any_outage_gives_the_stacks_that_no_outage_gives(seed):
    dice = Random(seed)
    rules = dice.choice([{"rounds": 6}, {"rounds": 8, "chips": 6}, {"rounds": None, "chips": 8, "raise_every": 1}])
    happenings, truth = an_evening(dice, Rules.from_json(rules), seats := dice.randint(3, 6))
    for share_online in (1, 0.3, 0):
        match = a_match(seats, **rules)
        assert live_through(match.pk, happenings, lambda share=share_online: dice.random() < share) == truth
    settle()
    assert audit_problems() == []


@pytest.mark.parametrize("way", ["api", "page"])
def test_a_leaver_plays_the_round_that_was_in_play_while_the_phone_was_offline(api, admin_client, way):
    match = play(a_match(4), PLAIN)
    if way == "api":
        api.put(f"/api/v1/matches/{match.pk}/leavers/3/", {})
    else:
        admin_client.post(reverse("match-leave", args=[match.pk]), {"seat": 3, "after": 2, "initial-after": 2})
    send(api, match, 2, BEFORE)
    assert send(api, match, 3, AFTER).json()["chips"] == [16, 4, 4, 0]
    assert between(match) == [("leave", 3)]


def test_the_bet_that_an_offline_phone_carries_on_for_a_leaver_is_dropped(api):
    match, spread = a_match(4, betting="spread"), {"bets": [{"AH": 1}] * 4, "out": 0}
    api.put(f"/api/v1/matches/{match.pk}/leavers/3/", {})
    assert [send(api, match, number, AFTER, spread).status_code for number in (1, 2)] == [201, 201]
    match.refresh_from_db()
    assert match.state.chips == (13, 6, 6, 0)


def test_a_round_that_ends_while_the_form_is_open_is_not_the_one_being_played(admin_client):
    match = play(a_match(4), PLAIN, PLAIN)
    admin_client.post(reverse("match-leave", args=[match.pk]), {"seat": 3, "after": 2, "initial-after": 2})
    assert between(play(match, PLAIN)) == [("leave", 3)]


def test_latecomers_keep_their_order_when_the_first_moves_on(api):
    match = a_match()
    matches.join(match.pk, "First", "ann", after=1, assumed=True)
    matches.join(match.pk, "Second", "ann", after=1)
    send(api, match, 1, BEFORE, {"backs": ["AH"] * 3, "out": 0})
    assert list(match.waiting.values_list("seat", "after")) == [(3, 2), (4, 2)]


@pytest.fixture
def sitting():
    night = a_night()
    arrive(night, "ABCD")
    start(night)
    return night, Room(night).playing[0].match


@pytest.mark.parametrize(("button", "last"), [({}, 3), ({"now": ""}, 2)], ids=["call time", "where they stand"])
@pytest.mark.parametrize("reached_the_server", [0, 1])
def test_the_consoles_call_of_time_holds_for_a_phone_that_was_offline(
    api, admin_client, sitting, button, last, reached_the_server
):
    night, match = sitting
    play(match, *[PLAIN] * reached_the_server)
    offered = dict.fromkeys((f"after{match.pk}", f"initial-after{match.pk}"), 2 if reached_the_server else "")
    admin_client.post(reverse("night-time", args=[night.pk, 1]), offered | button)
    for number in range(reached_the_server + 1, 5):
        send(api, match, number, BEFORE if number <= 2 else AFTER)
    assert between(match) == [("time_called", last)]
    assert list(match.kept.values_list("round", flat=True)) == list(range(last + 1, 5))


def test_a_sheet_that_is_typed_after_time_was_called_counts_whole(api, sitting):
    night, match = sitting
    sittings.call_time(night.pk, 1, "ann", when={match.pk: {}})
    assert [send(api, match, number, AFTER).status_code for number in (1, 2, 3)] == [201] * 3
    assert between(match) == []


@pytest.mark.parametrize("report", [RoundReport.from_json(PLAIN), FinalCounts((10,) * 4)], ids=["round", "counts"])
def test_what_an_offline_phone_saves_once_the_next_match_has_begun_is_for_the_organiser_to_decide(sitting, report):
    night, match = sitting
    sittings.call_time(night.pk, 1, "ann")
    match.refresh_from_db()
    before = scorer_data(match)
    start(night)
    match.refresh_from_db()
    assert (before["movedOn"], scorer_data(match)["movedOn"], match.version > before["version"]) == (False, True, True)
    with pytest.raises(kept.Kept) as refused:
        kept.report_or_keep(match.pk, 1, report, "", saved_at=timezone.now() + datetime.timedelta(seconds=1))
    assert "next match had begun" in str(refused.value.refusal)
    assert kept.accept(match.pk, [refused.value.kept.pk], "ann") == 1
