import threading
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from engine.bots import BOTS
from engine.errors import Refusal
from engine.records import read_record
from engine.rules import Rules
from tables import matches
from tables.dealt import bot_moves, dealing, tasks
from tables.models import DealtTable, Match
from tables.records import record_of
from tests.club import a_match, audit_problems, settle
from tests.seats import Phone, a_dealt_match, play_until, work

pytestmark = pytest.mark.django_db


def run_out_the_clock(match):
    past = timezone.now() - timedelta(seconds=1)
    assert DealtTable.objects.filter(pk=match.pk, deadline__isnull=False).update(deadline=past, due_at=past)
    assert match.pk in dict(dealing.overdue())
    work(match)


def test_bots_play_to_the_end_and_every_deal_is_committed_to():
    match = a_dealt_match("random", "simple", "strong", rounds=3, leftover="deal_off", dummy_swap=True)
    work(match)
    settle()
    record = record_of(match).to_json()
    assert (match.status, read_record(record)[1].rounds_played, audit_problems()) == ("finished", 3, [])
    assert len({round_["commitment"] for round_ in record["rounds"]}) == 3


def test_a_long_match_is_played_in_bounded_slices():
    match = a_dealt_match("random", "random", "random", chips=10_000, rounds=3000)
    assert dealing.play_slice(match.pk, match.version)
    match.refresh_from_db()
    assert match.state.rounds_played <= 20


def test_a_nudge_that_arrives_twice_does_nothing_the_second_time():
    match = a_dealt_match("random", "random", "random", chips=10_000, rounds=3000)
    following = dealing.play_slice(match.pk, match.version)
    assert dealing.play_slice(match.pk, match.version) is None
    assert Match.objects.get().version == following


def test_work_is_dropped_if_the_match_changes_while_bots_think(monkeypatch):
    match = a_dealt_match("random", "random", "random")
    monkeypatch.setattr(dealing.Game, "time_out", lambda game: matches.call_time(match.pk, "ann"))
    work(match)
    assert (match.status, match.state.rounds_played) == ("void", 0)


def test_the_sweep_finds_a_table_whose_nudge_was_lost_and_leaves_a_waiting_one_alone():
    lost, waiting = a_dealt_match("random", "random", "random"), a_dealt_match("Ann", "random", "random")
    Phone(waiting, 0)
    work(waiting)
    assert dealing.overdue() == [(lost.pk, lost.version)]


def test_people_are_served_before_a_table_of_bots():
    bots, mixed = a_dealt_match("random", "random", "random"), a_dealt_match("Ann", "random", "random")
    ann = Phone(mixed, 0)
    tasks.play(bots.pk, bots.version)
    assert ann.view["round"]["number"] == 1


def test_an_unknown_bot_is_refused_and_nothing_is_stored():
    with pytest.raises(Refusal, match="random, simple, strong"):
        matches.open_match("Table 1", Rules(), [matches.NewSeat("Bot", "clever")] * 3, "ann", dealt=True)
    assert not Match.objects.exists()


@pytest.mark.parametrize("fault", ["ZeroDivisionError", "TimeoutError", "Conflict"])
def test_a_bot_that_fails_overruns_or_cheats_makes_a_legal_move_and_it_is_logged(monkeypatch, caplog, fault):
    released = threading.Event()
    faults = {"ZeroDivisionError": lambda: 1 / 0, "TimeoutError": released.wait, "Conflict": lambda: None}
    monkeypatch.setitem(BOTS, "strong", lambda view, rng: faults[fault]())
    monkeypatch.setattr(bot_moves, "THINKING_SECONDS", 0.05)
    match = a_dealt_match("strong", "random", "random", rounds=1)
    try:
        work(match)
    finally:
        released.set()
    assert match.status == "finished"
    assert f"The bot 'strong' made no bet ({fault})" in caplog.text


def test_nothing_is_dealt_until_someone_comes():
    match = a_dealt_match("Ann", "random", "random")
    work(match)
    view = Phone(match).view
    assert (view["status"], view["round"], dealing.overdue()) == ("paused", None, [])


def test_a_bot_moves_for_someone_whose_time_is_up_until_they_return():
    match = a_dealt_match("Ann", "Ben", "random", chips=50)
    ann, ben = Phone(match, 0), Phone(match, 1)
    work(match)
    ann.move()
    run_out_the_clock(match)
    assert [seat["away"] for seat in ann.view["seats"]] == [False, True, False]
    play_until(match, [ann], lambda: match.state.rounds_played == 2)
    ben.set_away(False)
    play_until(match, [ann, ben], lambda: ben.view["decision"] == "bet")
    assert ben.view["round"]["number"] == 3


def test_one_persons_bet_does_not_restart_anothers_clock():
    match = a_dealt_match("Ann", "Ben", "random")
    ann, _ben = Phone(match, 0), Phone(match, 1)
    work(match)
    deadline = DealtTable.objects.get().deadline
    ann.move()
    assert DealtTable.objects.get().deadline == deadline > timezone.now() + timedelta(seconds=30)


def test_a_table_that_every_person_has_left_pauses_and_resumes_where_it_was():
    match = a_dealt_match("Ann", "Ben", "random")
    ann, _ben = Phone(match, 0), Phone(match, 1)
    work(match)
    turn = ann.view["turn"]
    run_out_the_clock(match)
    assert (ann.view["status"], dealing.overdue()) == ("paused", [])
    ann.set_away(False)
    assert (ann.view["turn"], ann.view["decision"]) == (turn, "bet")


def test_looking_at_a_result_for_too_long_costs_nobody_their_seat():
    match = a_dealt_match("Ann", "Ben", "random")
    ann, ben = Phone(match, 0), Phone(match, 1)
    play_until(match, [ann, ben], lambda: ann.view["decision"] == "next")
    ann.move()
    run_out_the_clock(match)
    assert (ben.view["round"]["number"], ben.view["decision"]) == (2, "bet")


def test_calling_time_throws_in_the_round_being_played():
    match = a_dealt_match("Ann", "random", "random")
    ann = Phone(match, 0)
    work(match)
    matches.call_time(match.pk, "ann")
    assert (ann.view["status"], ann.view["round"], ann.view["chips"]) == ("void", None, [10, 10, 10])


def test_a_closed_night_stops_the_table_and_reopening_starts_it():
    match = a_dealt_match("random", "random", "random")
    matches.set_closed([match.pk], True)
    work(match)
    assert (match.state.rounds_played, dealing.overdue()) == (0, [])
    matches.set_closed([match.pk], False)
    assert match.pk in dict(dealing.overdue())


@pytest.mark.parametrize(
    "rules",
    [
        {"rounds": None, "chips": 3, "raise_every": 1},
        {"rounds": 2, "betting": "spread", "bet": 3, "leftover": "deal_off"},
        {"rounds": 2, "ante": 0, "betting": "every_horse", "dealer_doubles": True, "per_card": 1, "dummy_swap": True},
    ],
)
@pytest.mark.thorough
def test_programs_in_seats_play_a_match_that_verifies_and_balances(rules):
    match = a_dealt_match("Ann", "simple", "Ben", "random", **rules)
    phones = [Phone(match, 0), Phone(match, 2)]
    play_until(match, phones, lambda: match.status == "finished")
    settle()
    assert list(read_record(phones[0].get("record/").json())[1].places) == phones[1].view["places"]
    assert audit_problems() == []


def test_bots_have_a_queue_apart_from_settlement():
    names = ("tables.dealt.tasks.play", "tables.dealt.tasks.sweep", "tables.tasks.settle")
    assert [tasks.play.app.amqp.router.route({}, name)["queue"].name for name in names] == ["bots", "bots", "settle"]


def test_a_dealt_table_is_settled_in_the_bots_queue(django_capture_on_commit_callbacks):
    with patch("tables.tasks.settle") as task, django_capture_on_commit_callbacks(execute=True):
        a_dealt_match("random", "random", "random")
        a_match()
    assert [call.kwargs.get("queue") for call in task.apply_async.call_args_list] == ["bots", None]
