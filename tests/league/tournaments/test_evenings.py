"""A tournament over several evenings."""

import datetime
from decimal import Decimal
from random import Random

import pytest
import time_machine
from django.urls import reverse

from engine.errors import Conflict, Refusal
from engine.rules import Rules
from league.formats import Format
from league.models import Night, Season
from league.nights import attendance
from league.nights.closing import close_night, reopen_night
from league.nights.room import Room
from league.seasons.calendar import describe_night, move_night, set_cancelled
from league.seasons.house_rules import set_night_rules
from league.seasons.managing import change_scoring, set_published
from league.sheets.exporting import export_file
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.sheets.undoing import undo_import
from league.standings.rows import season_standings
from league.tournaments import deciding
from league.tournaments.drafting import draft_next
from league.tournaments.evenings import continue_at, continue_on, stop_continuing
from league.tournaments.forecast import forecast_format
from league.tournaments.planning import plan_evenings
from league.tournaments.room import TournamentRoom
from league.tournaments.setting_up import set_format
from tables import corrections
from tests.club import a_counted_table, a_night, players, standings
from tests.league.nights.steps import arrive
from tests.league.tournaments.playing import (
    QUALIFYING,
    a_tournament,
    all_problems,
    count,
    counts_for,
    freeze_out,
    knockout,
    names_at,
    order,
    play_to_the_end,
    seat_next,
)

HEATS = [QUALIFYING | {"sittings": 2}, knockout(4)]


def next_week(night, names=""):
    later = continue_on(night.pk, night.date + datetime.timedelta(weeks=1), "ann")
    close_night(night.pk, "ann")
    arrive(later, names)
    return later


def text(answer):
    return " ".join(answer.text.split())


@pytest.fixture
def cup(night):
    """Heats on two evenings. A, E, B and F are through, then come C and G. Nobody is at the third yet."""
    a_tournament(night, "ABCD", *HEATS)
    set_format(night.pk, {"stages": HEATS}, "ann", name="Spring Cup")
    set_published(night.season, True, "ann")
    seat_next(night)
    count(night, A=19, B=12, C=7, D=2)
    second = next_week(night, "EFGH")
    seat_next(second)
    count(second, E=18, F=11, G=6, H=5)
    third = next_week(second)
    with time_machine.travel(f"{second.date} 23:00 +00:00"):
        yield night, second, third


def finish(third):
    arrive(third, "AEFC")
    seat_next(third)
    count(third, C=16, A=10, E=10, F=4)


def test_heats_on_two_evenings_and_a_final_on_a_third(cup, api):
    first, second, third = cup
    assert standings(first.season) == []
    finish(third)
    assert "".join(order(first)) == "CAEFBGHD"
    assert [Night.objects.get(pk=each.pk).tournament.night for each in cup] == [first] * 3
    assert [each.sittings.get().number for each in cup] == [1, 1, 1]
    answers = [api.get(f"/api/v1/nights/{each.pk}/results/").json() for each in cup]
    assert answers[0]["finished"] and answers == [answers[0]] * 3
    assert api.get(f"/api/v1/nights/{second.pk}/format/").json() == {"stages": HEATS}
    assert all_problems() == []


def test_an_ordinary_night_has_no_tournament(night):
    assert not hasattr(night, "tournament")


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ((1, 1, 2), {"C": (22, 1, 2), "E": (Decimal("16.29"), 1, 2), "D": (1, 1, 1)}),
        ((0, 1, 1), {"C": (11, 1, 1), "E": (Decimal("9.14"), 1, 2), "D": (0, 1, 0)}),
        ((1, 1, 0), {"C": (1, 0, 1), "E": (1, 0, 1), "D": (1, 0, 1)}),
    ],
)
def test_it_counts_once_by_its_last_evening_with_attendance_for_each_that_a_player_sat_at(cup, weights, expected):
    season = cup[0].season
    season.attendance_points, season.best_nights = 1, 1
    change_scoring(season, "ann")
    finish(cup[2])
    for night, weight in zip(cup, weights, strict=True):
        describe_night(night.pk, "ann", weight=Decimal(weight))
    rows = {row["player"]: (Decimal(str(row["points"])), row["matches"], row["nights"]) for row in standings(season)}
    assert {name: rows[name] for name in expected} == expected


def test_the_pages_open_when_its_last_evening_is_a_friendly_and_only_attendance_counts(cup, client):
    finish(cup[2])
    describe_night(cup[2].pk, "ann", weight=Decimal(0))
    row = season_standings(cup[0].season)[0]
    assert (row.matches, row.nights > 0) == (0, True)
    for page in ("", "race/", "odds/", f"players/{row.player_id}/"):
        assert client.get(f"/standings/{cup[0].season_id}/{page}").status_code == 200


def test_its_results_stand_under_its_last_evening_only(cup, client):
    finish(cup[2])
    shown = [client.get(reverse("public:night", args=[each.season_id, each.pk])).context["rows"] for each in cup]
    assert [len(rows) for rows in shown] == [0, 0, 8]


def test_the_api_continues_it_only_between_sittings_and_undoes_that_until_a_table_is_seated(night, api):
    a_tournament(night, "ABCD", *HEATS)
    later, url = a_night(night.season, night.date + datetime.timedelta(7)), f"/api/v1/nights/{night.pk}/continues/"
    assert api.put(url, {"night": later.pk}).status_code == 409
    seat_next(night)
    assert "that of Table 1" in api.put(url, {"night": later.pk}).json()["detail"]
    count(night, A=40)
    earlier, elsewhere = a_night(night.season, night.date - datetime.timedelta(7)), a_night(None, later.date, "Spring")
    assert [api.put(url, {"night": each.pk}).status_code for each in (earlier, elsewhere, night)] == [400] * 3
    taken = a_counted_table(a_night(night.season, later.date + datetime.timedelta(7)), A=10, B=10, C=10).night
    assert api.put(url, {"night": taken.pk}).status_code == 409
    assert [api.put(url, {"night": later.pk}).json() for _twice in range(2)] == [{"night": later.pk}] * 2
    assert api.post(f"/api/v1/nights/{night.pk}/sittings/", {"number": 2}).status_code == 409
    assert [api.delete(url).json() for _twice in range(2)] == [{"night": None}] * 2
    api.put(url, {"night": later.pk})
    arrive(later, "ABCD")
    assert api.post(f"/api/v1/nights/{later.pk}/sittings/", {"number": 1}).status_code == 201
    assert api.delete(url).status_code == 409


def test_a_cancelled_evening_drops_out_and_the_evenings_stay_in_order(cup):
    first, second, third = cup
    with pytest.raises(Conflict, match="stay in order"):
        move_night(third.pk, first.date + datetime.timedelta(1), None, "ann")
    set_cancelled(third.pk, True, "ann")
    assert TournamentRoom.of(second).goes_on_at is None
    set_cancelled(third.pk, False, "ann")
    assert TournamentRoom.of(second).goes_on_at == third
    set_cancelled(third.pk, True, "ann")
    instead = continue_on(second.pk, third.date + datetime.timedelta(1), "ann")
    set_cancelled(third.pk, False, "ann")
    assert TournamentRoom.of(first).tournament.evenings == [first, second, instead]


def test_a_refused_date_leaves_no_night_behind(cup):
    with pytest.raises(Refusal):
        continue_on(cup[1].pk, cup[0].date - datetime.timedelta(1), "ann")
    assert Night.objects.count() == 3


def test_a_correction_to_an_earlier_evening_is_one_to_an_earlier_stage(cup, helper_client):
    first, second, third = cup
    arrive(third, "ABCEFG")
    seat_next(third)
    reopen_night(first.pk, "ann", "Misread")
    heat = first.tables.get()
    corrections.correct_final_counts(heat.match_id, counts_for(heat, {"A": 19, "C": 12, "B": 7, "D": 2}), "ann", "x")
    assert (
        "Final: a correction has changed who should be through" in helper_client.get(heat.match.get_absolute_url()).text
    )
    (upset,) = TournamentRoom.of(third).upsets
    deciding.take_back(first.pk, upset.sitting.pk, "ann", "C was second")
    assert names_at(seat_next(third)) == ["ACEF"]
    deciding.take_back(third.pk, Room(third).sitting.pk, "ann", "Too late to play")
    assert stop_continuing(second.pk, "ann")


def test_stacks_pots_and_the_first_evenings_rules_carry_over(night, helper_client):
    set_night_rules(night.pk, Rules(chips=20), "ann")
    a_tournament(night, "ABCD", freeze_out())
    seat_next(night)
    count(night, A=40, B=20, C=10, D=5)
    later = next_week(night, "ABC")
    bags = helper_client.get(reverse("tournament-bags", args=[night.pk]))
    assert sorted(bag.chips for bag in bags.context["bags"]) == [5, 5, 10, 20, 40]
    assert "D (5 chips to the bank)" in text(helper_client.get(later.get_absolute_url()))
    (table,) = seat_next(later)
    assert (sorted(table.match.state.chips), table.match.state.pots["AH"]) == ([10, 20, 40], 5)
    play_to_the_end(later, Random(1))
    assert (order(later)["D"], all_problems()) == (4, [])


def test_in_between_everyone_is_told_who_is_through_and_when_it_continues(cup, admin_client, client):
    first, second, third = cup
    season, when = first.season_id, "Spring Cup continues on Friday 16 October 2026: Final."
    public = [f"/standings/{season}/{page}" for page in ("", "nights/", f"nights/{first.pk}/", "tournaments/%s/")]
    public[-1] %= first.tournament.pk
    for page in public:
        assert when in client.get(page).text and "Through: A, B, E, F." in client.get(page).text, page
    feed = client.get(f"/standings/{season}/calendar.ics").text.replace("\r\n ", "")
    assert f"{when} Through: A\\, B\\, E\\, F." in feed
    assert f"{when}\n✓ A\n✓ B\n✓ E\n✓ F" in admin_client.get(reverse("night-news", args=[second.pk])).context["text"]
    with time_machine.travel(f"{third.date - datetime.timedelta(2)} 12:00 +00:00"):
        own = [client.get(reverse("personal", args=[each.link_key])).text for each in players("A", "C")]
    assert when in own[0] and "You are through." in own[0] and "You are reserve number 1." in own[1]


def test_on_the_day_the_console_says_who_is_missing_and_who_would_take_the_seat(cup, helper_client):
    third = cup[2]
    arrive(third, "AEF")
    console = helper_client.get(third.get_absolute_url())
    assert [each[0].name for each in console.context["ticks"]] == list("ABEFCDGH")
    assert "not here:</b> B. Next in line, if they come: C." in text(console)
    arrive(third, "G")
    assert "not here:</b> B. Would play instead: G." in text(helper_client.get(third.get_absolute_url()))


def test_finishing_a_night_offers_to_continue_and_closing_the_season_warns(night, admin_client):
    a_tournament(night, "ABCD", *HEATS)
    seat_next(night)
    count(night, A=40)
    closing, url = reverse("night-close", args=[night.pk]), reverse("tournament-continue", args=[night.pk])
    assert "Continue another evening" in admin_client.get(closing).text
    assert "later night" in admin_client.post(url, {"date": "2026-10-01"}).text
    answer = admin_client.post(f"{url}?closing", {"date": "2026-10-09"}, follow=True)
    assert "Anyone can still enter." in answer.text and "Nothing is unfinished" in answer.text
    assert "is not finished, so none of it" in admin_client.get(reverse("season-close", args=[night.season_id])).text


@pytest.mark.parametrize(("what", "extension"), [("matches", "jsonl"), ("results", "xlsx")])
def test_an_export_carries_its_name_and_evenings(cup, what, extension):
    finish(cup[2])
    season, copy = cup[0].season, Season.objects.create(name="Copy", attendance_points=1)
    season.attendance_points = 1
    change_scoring(season, "ann")
    plan = import_results(read_file(export_file(season, what, extension), copy), "Copy", "ann")[1]
    tournament = copy.nights.first().tournament
    assert (tournament.name, len(tournament.evenings)) == ("Spring Cup", 3)
    assert standings(copy) == standings(season)
    undo_import(plan.number, "ann")
    assert not copy.nights.exists()


def test_a_tie_that_was_drawn_on_one_evening_stands_on_the_next(night):
    people = a_tournament(night, "ABCD", QUALIFYING, knockout(3))
    seat_next(night)
    count(night, A=20, B=10, C=5, D=5)
    taken = draft_next(night, "ann", draw=True).seating.taken
    later = a_night(night.season, night.date + datetime.timedelta(7))
    continue_at(night.pk, later.pk, "ann")
    attendance.check_in_all(later.pk, list(people.values()))
    assert draft_next(later, "ann").seating.taken == taken


@pytest.mark.parametrize(
    ("stages", "evenings", "starts"),
    [
        ([QUALIFYING | {"sittings": 4}, knockout(8), knockout(4)], 3, [(0, 1), (0, 3), (1, 1)]),
        ([QUALIFYING | {"sittings": 2}, knockout(4)], 2, [(0, 1), (1, 1)]),
        ([QUALIFYING, knockout(4)], 5, [(0, 1), (1, 1)]),
    ],
)
def test_breaks_are_proposed_evenly_and_by_choice_between_stages(stages, evenings, starts):
    format, rules = Format.from_json({"stages": stages}), Rules(rounds=4)
    assert [each.first for each in plan_evenings(format, rules, forecast_format(format, rules, 16), evenings)] == starts
