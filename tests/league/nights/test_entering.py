"""A night's results entered from its final chips, by the API's route."""

import datetime
from unittest.mock import patch

import pytest

from league.models import Night, Player
from league.nights.closing import close_night, is_over
from league.nights.room import Room
from league.players.roster import add_player, rename_player
from league.seasons.calendar import set_cancelled
from league.seasons.habit import Habit, club_habit, set_habit
from league.seasons.starting import start_season
from tables.corrections import undo_last
from tables.models import Match
from tests.club import a_night, a_table, audit_problems, players, standings
from tests.league.nights.steps import arrive, start

pytestmark = pytest.mark.django_db

FIRST = {"Ann": 20, "Bob": 9, "Cy": 6, "Di": 2}
SECOND = {"Ed": 18, "Flo": 12, "Gus": 10, "Hal": 10, "Ida": 0}


def table(chips, **more):
    return {"players": [{"name": name, "chips": count} for name, count in chips.items()], **more}


@pytest.fixture
def season():
    return start_season("Autumn", "ann")


@pytest.fixture
def enter(api, season):
    def post(*tables, key="", **more):
        body = {"date": "2026-10-02", "tables": list(tables), **more}
        return api.post(f"/api/v1/seasons/{season.pk}/results/", body, "json", headers={"Idempotency-Key": key})

    return post


def room():
    return Room(Night.objects.get())


def test_it_makes_the_night_and_its_players_and_leaves_nothing_to_close(api, enter, season):
    with patch("league.nights.closing.nudge") as backing_up:
        answer = enter(table(FIRST), table(SECOND))
    assert (answer.status_code, answer.data["night"], backing_up.call_count) == (201, Night.objects.get().pk, 1)
    first, second = (Match.objects.get(pk=pk).state for pk in answer.data["matches"])
    assert (first.on_unknown_horses, first.miscount, second.places) == (3, 0, (1, 2, 3, 3, 5))
    assert [row["player"] for row in standings(season)[:3]] == ["Ann", "Ed", "Flo"]
    assert [each.here for each in room().attendances.values()] == [True] * 9
    assert api.get(f"/api/v1/nights/{answer.data['night']}/").data["status"] == "open"
    assert (is_over(room()), audit_problems()) == (True, [])


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        (table(SECOND | {"Ida": 1}), "Table 2: This table has 50 chips, but these add up to 51"),
        (table({"Ed": 10, "Flo": 10}), "three to eight"),
        (table({"Ed": 10, "Flo": 10, " ED": 10}), "Ed is in two seats"),
        (table(FIRST, sitting=1), "Ann has already had a seat"),
        (table({"Ed": 10, "Flo": 10, "Gus": -1}), "tables.1.players.2.chips"),
        ({"players": [{"chips": 10}] * 3}, "either a name or a player"),
    ],
)
def test_one_wrong_table_stores_nothing(enter, wrong, why):
    answer = enter(table(FIRST, sitting=1), wrong)
    assert answer.status_code in (400, 409)
    assert why in answer.data["detail"]
    assert (Night.objects.count(), Player.objects.count(), Match.objects.count()) == (0, 0, 0)


def test_a_difference_of_either_sign_can_be_kept_and_the_chips_can_be_others(enter):
    over, short = table({"A": 30, "B": 20, "C": 11}, miscount=True), table({"D": 30, "E": 20, "F": 8}, miscount=True)
    matches = enter(over, short, chips=20).data["matches"]
    assert [Match.objects.get(pk=pk).state.miscount for pk in matches] == [1, -2]
    assert audit_problems() == []


def test_the_same_key_stores_once_and_without_one_the_same_people_play_again(enter):
    first, again = (enter(table(FIRST), table(FIRST), table(SECOND), key="once") for _time in range(2))
    assert (again.status_code, again.data) == (200, first.data)
    enter(table(SECOND))
    assert [(each.sitting, each.number) for each in room().tables] == [(1, 1), (1, 2), (2, 1), (2, 2)]
    assert is_over(room())


def test_a_name_is_its_members_in_any_case_and_after_a_rename(enter):
    ann, bob = players("Ann", "Bob")
    senior = add_player("Cy", "ann", "senior")
    add_player("Cy", "ann", "junior")
    rename_player(bob.pk, "Robert", "", "ann")
    assert "could be Cy (junior), Cy (senior)" in enter(table({"Ann": 10, "Bob": 10, "Cy": 10})).data["detail"]
    enter(table({" ANN ": 10, "bob": 10, "Cy (Senior)": 10}))
    assert (set(room().present), Player.objects.count()) == ({ann, bob, senior}, 4)


def test_a_seated_table_gets_its_result_and_a_planned_sitting_keeps_the_night_going(enter, season):
    night = a_night(season)
    arrive(night, list(FIRST))
    for sitting in (1, 2):
        start(night, sittings=2)
        seated = room().playing[0].match
        assert enter(table(FIRST)).data["matches"] == [seated.pk]
        assert {seat.label: seat.chips for seat in seated.seats.model.objects.filter(match=seated)} == FIRST
        assert is_over(room()) == (sitting == 2)


def test_a_night_is_not_over_while_a_table_plays_or_once_a_result_is_undone(enter, season):
    a_table(a_night(season), *SECOND)
    (match_id,) = enter(table(FIRST)).data["matches"]
    assert not is_over(room())
    enter(table(SECOND))
    assert is_over(room())
    undo_last(match_id, Match.objects.get(pk=match_id).sheet.last().pk, "ann")
    assert not is_over(room())


def test_a_cancelled_night_is_on_again_and_a_closed_one_is_locked(enter, season):
    night = a_night(season)
    set_cancelled(night.pk, True, "ann")
    assert enter(table(FIRST)).status_code == 201
    close_night(night.pk, "ann")
    assert enter(table(SECOND)).status_code == 409


def test_a_club_that_was_never_asked_does_as_it_has_done_lately(enter):
    assert club_habit() == Habit(one_match=False, final_chips=False)
    enter(table(FIRST), date=str(datetime.date(2020, 1, 3)))
    assert club_habit() == Habit(one_match=True, final_chips=True)
    assert room().tables[0].title == "Table 1, sitting 1"
    enter(table(FIRST), table(FIRST), date="2019-12-20")
    assert club_habit() == Habit(one_match=False, final_chips=True)


def test_a_club_with_one_match_a_night_has_tables_without_sittings(enter):
    set_habit(Habit(one_match=True, final_chips=True), 20, "by_place", ["5", "3"], "ann")
    (match_id,) = enter(table({"Ann": 30, "Bob": 20, "Cy": 10})).data["matches"]
    assert Match.objects.get(pk=match_id).title == "Table 1"
    assert [row["points"] for row in standings(Night.objects.get().season)] == [5, 3, 0]
