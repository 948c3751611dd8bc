import random

import pytest

from engine.errors import Conflict, Refusal
from engine.events import FinalCounts, Recount, RoundReport
from tables import corrections, matches
from tables.models import Transfer
from tables.records import record_of
from tables.reporting import report_final_counts, report_round
from tables.settlement import settle_slice
from tests.club import WORKED, a_match, a_night, a_table, audit_problems, held, play, random_round, settle, standings

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("seed", range(16))
def test_any_sequence_of_corrections_ends_as_if_the_right_results_came_first(seed):
    dice = random.Random(seed)
    names = "ABCDEFGH"[: 3 + seed % 6]
    rules = {"chips": dice.choice([4, 10]), "rounds": dice.choice([6, None]), "raise_every": 2}
    mended, clean = a_night(name="Mended"), a_night(name="Clean")
    match = a_table(mended, *names, **rules).match
    for _step in range(30):
        match.refresh_from_db()
        played, action = match.state.rounds_played, dice.random()
        if played and action < 0.35:
            entry = match.sheet.get(kind="round", round=dice.randint(1, played))
            report = random_round(entry.before(match.rules), dice)
            corrections.correct_round(match.pk, entry.round, report, "ann", "Misheard", reopen=True)
        elif played and action < 0.45:
            corrections.undo_round(match.pk, played, "ann")
        elif not match.state.finished:
            report_round(match.pk, played + 1, random_round(match.state, dice), "ann")
        if dice.random() < 0.5:
            settle()
        assert audit_problems() == []
    while not play(match).state.finished:
        play(match, random_round(match.state, dice).to_json())

    right = [entry.event_json for entry in match.sheet.filter(kind="round")]
    other = play(a_table(clean, *names, **rules).match, *right)
    settle()
    assert match.transfers.filter(reversal=True).exists()
    assert held(match) == held(other)
    assert standings(mended.season) == standings(clean.season) != []
    assert audit_problems() == []


def test_a_correction_keeps_the_original_with_who_and_why():
    match = play(a_match(), *WORKED)
    corrections.correct_round(match.pk, 1, RoundReport.from_json(WORKED[0] | {"out": 0}), "bob", " It was\nNorth ")
    (struck,) = match.entries.exclude(struck_by=None)
    assert (struck.event_json, struck.struck_by.by, struck.struck_by.reason) == (WORKED[0], "bob", "It was North")


def test_a_later_claim_on_a_corrected_pot_is_posted_again():
    match = play(a_match(), *WORKED)
    settle()
    elsewhere = WORKED[0] | {"bets": [{"KC": 1}, {"AH": 1}, {"JS": 1}]}
    corrections.correct_round(match.pk, 1, RoundReport.from_json(elsewhere), "ann", "North backed the king")
    settle()
    assert held(match) == {"bank": -30, "seat:0": 10, "seat:1": 9, "seat:2": 9, "horse:KC": 2}


def test_only_the_last_round_can_be_undone_and_only_once():
    match = play(a_match(), *WORKED)
    with pytest.raises(Conflict, match="More has been entered since round 1"):
        corrections.undo_round(match.pk, 1, "ann")
    assert corrections.undo_round(match.pk, 2, "ann").state.chips == (9, 11, 8)
    with pytest.raises(Conflict, match="Round 2 has not been entered"):
        corrections.undo_round(match.pk, 2, "ann")


def test_final_counts_can_be_corrected():
    match = a_match()
    report_final_counts(match.pk, FinalCounts((20, 10, 0)), "ann")
    settle()
    corrections.correct_final_counts(match.pk, FinalCounts((0, 10, 18), 2), "ann", "Wrong way round")
    settle()
    assert [seat.place for seat in match.seats.all()] == [3, 2, 1]
    assert held(match) == {"bank": -30, "seat:1": 10, "seat:2": 18, "horses": 2}


def test_a_recount_must_add_up_and_may_change_the_places_of_a_finished_match():
    match = play(a_match(rounds=2), *WORKED)
    with pytest.raises(Refusal, match="30 chips, but these add up to 31"):
        corrections.recount(match.pk, Recount((11, 9, 10), {"KC": 1}), "ann", "Counted")
    corrections.recount(match.pk, Recount((11, 9, 9), {"KC": 1}), "ann", "Counted")
    settle()
    assert [seat.place for seat in match.seats.all()] == [1, 2, 2]
    assert audit_problems() == []


def test_arrivals_departures_and_time_are_in_the_record_and_the_ledger():
    match = play(a_match(), WORKED[0])
    matches.join(match.pk, "Late", "ann")
    matches.leave(match.pk, 1, "ann")
    matches.call_time(match.pk, "ann")
    settle()
    match.refresh_from_db()
    record = record_of(match).to_json()
    assert [event["type"] for event in record["events"]] == ["join", "leave", "time_called"]
    assert record["places"] == [seat.place for seat in match.seats.all()] == [2, 4, 3, 1]
    assert held(match) == {"bank": -29, "seat:0": 9, "seat:2": 8, "seat:3": 10, "horse:AH": 2}
    assert audit_problems() == []


def test_undoing_an_arrival_takes_the_seat_away():
    match = a_match()
    matches.join(match.pk, "Late", "ann")
    settle()
    corrections.undo_last(match.pk, match.sheet.last().pk, "ann")
    settle()
    assert match.labels == ["North", "East", "West"]
    assert held(match)["bank"] == -30
    assert audit_problems() == []


def test_voiding_reverses_everything_and_ends_all_changes():
    match = play(a_match(rounds=2), *WORKED)
    settle()
    matches.void(match.pk, "ann", "Two queens in the deck")
    settle()
    assert held(match) == {}
    assert [seat.place for seat in match.seats.all()] == [None] * 3
    assert audit_problems() == []
    with pytest.raises(Conflict, match="void"):
        corrections.undo_round(match.pk, 2, "ann")


def test_a_closed_match_still_confirms_a_retry_but_takes_nothing_new():
    match = play(a_match(), WORKED[0])
    matches.set_closed([match.pk], True)
    assert not report_round(match.pk, 1, RoundReport.from_json(WORKED[0]), "ann").is_new
    with pytest.raises(Conflict, match="closed"):
        play(match, WORKED[1])


def test_a_long_match_settles_in_slices_and_only_once():
    match = play(a_match(chips=10_000, rounds=None), *[WORKED[0]] * 150)
    assert settle_slice([match.pk]) is False
    assert audit_problems() == []
    assert settle_slice([match.pk]) is True
    posted = Transfer.objects.count()
    assert settle_slice([match.pk]) is True
    assert Transfer.objects.count() == posted == 3 + 150 * 8


@pytest.mark.parametrize("reason", ["", "  ", "a\0b", "x" * 501])
def test_a_reason_must_be_plain_text(reason):
    with pytest.raises(Refusal, match="reason"):
        matches.void(a_match().pk, "ann", reason)
