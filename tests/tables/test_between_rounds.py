"""Arrivals, departures, calls of time and rounds, in whatever order they reach the server."""

import random
from dataclasses import replace

import pytest

from engine.errors import Conflict, Refusal
from engine.events import FinalCounts, Join, Leave, RoundReport, TimeCalled
from engine.match import judge
from engine.rules import Rules
from engine.state import MatchState
from league.nights.reseating import add_latecomer
from tables import between_rounds, corrections, matches
from tables.models import KeptReport
from tables.records import record_of
from tables.reporting import report_final_counts
from tests.club import WORKED, a_match, a_night, a_table, audit_problems, play, players, random_round, settle

pytestmark = pytest.mark.django_db

PLAIN = {"backs": ["AH"] * 4, "out": 0}


def url(match, path=""):
    return f"/api/v1/matches/{match.pk}/{path}"


def kinds(match):
    return [(entry.kind, entry.round) for entry in match.sheet][1:]


def true_match(dice, seats, rules):
    """What really happened: the rounds, what came between them, and where that ends."""
    state, rounds, between = MatchState.start(rules, seats), [], []
    while True:
        rounds.append(report := random_round(state, dice))
        state = judge(state, report).after
        for event in (Join(), Leave(dice.choice(state.order or [0])), TimeCalled()):
            full = isinstance(event, Join) and state.seats == 8
            if not state.play_over and not full and dice.random() < (0.1 if isinstance(event, TimeCalled) else 0.25):
                between.append((event, state.rounds_played))
                state = judge(state, event).after
        if state.play_over:
            return rounds, between, state


@pytest.mark.parametrize("seed", range(12))
def test_a_night_sent_in_any_order_that_delay_allows_ends_with_the_true_stacks(api, seed):
    """Each phone sends its rounds in order, and the organiser records in order, but any of them may lag, and any
    request may come again at any later time. A round that is refused stays on its phone, which tries again."""
    dice, night, rules = random.Random(seed), a_night(), Rules(rounds=8, chips=12)
    senders, truths = [], {}
    for number in range(2):
        seats = dice.randint(3, 6)
        table = a_table(night, *(f"T{number} S{seat}" for seat in range(seats)), rounds=8, chips=12)
        rounds, between, truths[table.match] = true_match(dice, seats, rules)

        def put(path, body, match=table.match, **headers):
            return lambda: api.put(url(match, path), body, headers=headers).status_code < 300

        def arrive(name, after, table=table):
            def send():
                if name not in table.match.labels:
                    add_latecomer(table, *players(name), "ann", after=after)
                return True

            return send

        keyed = {"Idempotency-Key": None}
        senders.append(
            [
                put(f"rounds/{at}/", each.to_json(), **(dict.fromkeys(keyed, f"r{at}") if seed % 2 else {}))
                for at, each in enumerate(rounds, 1)
            ]
        )
        senders.append(
            [
                arrive(f"T{number} late {after}", after)
                if isinstance(event, Join)
                else put(f"leavers/{event.seat}/" if isinstance(event, Leave) else "time-called/", {"after": after})
                for event, after in between
            ]
        )
    lags, sent = [dice.choice([1, 1, 10]) for _sender in senders], []
    for _request in range(2000):
        if not any(senders):
            break
        queue = dice.choices(senders, [lag * bool(each) for lag, each in zip(lags, senders, strict=True)])[0]
        if queue[0]():
            sent.append(queue.pop(0))
        if sent and dice.random() < 0.3:
            assert dice.choice(sent)()
        if dice.random() < 0.1:
            settle()
    assert not any(senders)
    settle()
    for match, truth in truths.items():
        match.refresh_from_db()
        assert match.state == truth
    assert not KeptReport.objects.exists()
    assert audit_problems() == []


def test_a_latecomer_waits_for_the_round_being_played_and_starts_the_next_with_the_starting_chips(api):
    match = play(a_match(), WORKED[0])
    matches.join(match.pk, "Late", "ann", after=2)
    settle()
    assert api.get(url(match)).json()["labels"] == ["North", "East", "West"]
    assert audit_problems() == []
    assert len(record_of(match).to_json()["players"]) == 3
    answer = api.put(url(match, "rounds/2/"), WORKED[1]).json()
    assert (answer["chips"], answer["labels"][3]) == ([10, 9, 10, 10], "Late")


def test_a_departure_waits_for_its_round_so_the_stakes_count(api):
    match = play(a_match(4), PLAIN)
    assert api.put(url(match, "leavers/3/"), {"after": 3}).status_code == 201
    assert api.put(url(match, "leavers/3/"), {"after": 3}).status_code == 200
    assert play(match, PLAIN, PLAIN).state.chips == (16, 4, 4, 0)
    assert kinds(match)[-2:] == [("round", 3), ("leave", 3)]


def test_a_departure_or_a_call_that_is_sent_again_does_not_follow_the_rounds(api):
    match = play(a_match(4), PLAIN)
    for _twice in range(2):
        assert api.put(url(match, "leavers/3/"), {}).status_code < 300
        play(match, PLAIN)
    assert [api.put(url(match, "time-called/"), {}).status_code for _twice in range(2)] == [201, 200]
    assert kinds(match) == [("round", 1), ("round", 2), ("leave", 2), ("round", 3), ("time_called", 3)]


def test_a_departure_told_late_takes_the_leavers_bets_out_of_the_rounds_since(api):
    match = play(a_match(4), PLAIN, PLAIN, PLAIN)
    settle()
    assert api.put(url(match, "leavers/3/"), {"after": 1}).json()["chips"] == [14, 4, 4, 0]
    refused = api.put(url(match, "leavers/0/"), {"after": 1})
    assert (refused.status_code, refused.json()["round"]) == (409, 2)
    settle()
    assert audit_problems() == []


def test_what_was_recorded_can_be_moved_or_undone(api):
    match = play(a_match(4), PLAIN, PLAIN)
    api.put(url(match, "leavers/3/"), {"after": 2})
    assert api.put(url(match, "time-called/"), {}).json()["status"] == "finished"
    assert api.put(url(match, "time-called/"), {"after": 3}).json()["status"] == "playing"
    assert api.delete(url(match, "leavers/3/")).json()["chips"] == [14, 6, 6, 6]
    assert api.delete(url(match, "leavers/3/")).status_code == 200
    assert play(match, PLAIN).status == "finished"
    assert api.put(url(match, "time-called/"), {"after": 2}).json()["round"] == 3
    settle()
    assert audit_problems() == []


def test_undoing_a_round_lets_what_followed_it_wait_again():
    match = play(a_match(4), PLAIN)
    matches.leave(match.pk, 3, "ann", after=2)
    play(match, PLAIN)
    assert corrections.undo_round(match.pk, 2, "ann").state.leavers == ()
    assert play(match, PLAIN | {"out": 1}).state.leavers == (3,)


def test_rounds_that_a_phone_had_saved_go_before_what_was_recorded_with_no_round_stated(api):
    match = play(a_match(4), PLAIN)
    api.put(url(match, "leavers/3/"), {})
    api.put(url(match, "time-called/"), {})
    for number in (2, 3):
        assert api.put(url(match, f"rounds/{number}/?waited=60000"), PLAIN).status_code == 201
    assert kinds(match)[-2:] == [("round", 3), ("time_called", 3)]
    assert list(match.waiting.values_list("kind", "after")) == [("leave", 4)]  # the round that was being played
    assert api.put(url(match, "rounds/4/?waited=0"), PLAIN).status_code == 409  # played after the call


def test_a_stated_round_stands_however_long_a_report_has_waited(api):
    match = play(a_match(4), PLAIN)
    api.put(url(match, "time-called/"), {"after": 1})
    assert api.put(url(match, "rounds/2/?waited=60000"), PLAIN).status_code == 409


def test_a_latecomer_whom_the_match_never_reaches_loses_the_seat():
    match = play(a_match(), WORKED[0])
    matches.join(match.pk, "Late", "ann", after=5)
    matches.leave(match.pk, 3, "ann", after=6)
    matches.call_time(match.pk, "ann")
    settle()
    assert (match.labels, list(match.waiting.all()), audit_problems()) == (["North", "East", "West"], [], [])


def test_final_counts_take_in_whoever_came_and_went():
    match = a_match()
    matches.join(match.pk, "Late", "ann", after=1)
    matches.leave(match.pk, 0, "ann", after=4)
    matches.call_time(match.pk, "ann", after=6)
    state = report_final_counts(match.pk, FinalCounts((20, 10, 6, 4)), "ann").match.state
    settle()
    assert (state.chips, state.places, audit_problems()) == ((0, 10, 6, 4), (4, 1, 2, 3), [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda pk: matches.join(pk, "Early", "ann", after=2), "order they arrive"),
        (lambda pk: matches.join(pk, "Too late", "ann", after=10), "the last"),
        (lambda pk: matches.leave(pk, 3, "ann", after=3), "before they arrive"),
        (lambda pk: matches.leave(pk, 4, "ann", after=5), "no seat 4"),
        (lambda pk: matches.leave(pk, 0, "ann", after=11), "from 0 to 10"),
        (lambda pk: between_rounds.withdraw(pk, "leave", 0, "ann"), "undone already"),
    ],
)
def test_what_could_never_take_its_place_is_refused(change, cause):
    match = a_match()
    matches.join(match.pk, "Late", "ann", after=4)
    with pytest.raises(Refusal, match=cause):
        change(match.pk)
    assert (len(match.labels), match.waiting.count()) == (4, 1)


def test_a_correction_that_ends_the_match_sooner_lets_a_call_of_time_lapse():
    match = play(a_match(chips=2), WORKED[0] | {"claims": {"AH": 0}})
    matches.call_time(match.pk, "ann")
    mended = replace(RoundReport.from_json(WORKED[0]), claims={})
    assert corrections.correct_round(match.pk, 1, mended, "ann", "Nobody took it").match.state.chips == (0, 3, 0)
    with pytest.raises(Conflict, match="over"):
        matches.leave(match.pk, 1, "ann")
