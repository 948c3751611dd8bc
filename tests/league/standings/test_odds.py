import datetime
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.models import Season
from league.nights.closing import close_night
from league.seasons.adjusting import add_adjustment
from league.seasons.calendar import describe_night, set_cancelled
from league.seasons.house_rules import set_night_rules, set_season_rules
from league.seasons.managing import change_scoring, close_season
from league.seasons.members import MemberChange, set_members
from league.standings.odds import title_odds
from league.tournaments.evenings import continue_at
from league.tournaments.setting_up import set_format
from tests.club import a_counted_table, a_night, a_table, players
from tests.league.tournaments.playing import QUALIFYING, a_tournament, count, knockout, seat_next

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    """Ann has 20 points, Bo 10 and Cy none, from one match a night."""
    night = a_night()
    a_counted_table(night, Ann=15, Bo=10, Cy=5)
    a_counted_table(planned(night.season, 1), Ann=15, Bo=10, Cy=5)
    return night.season


def planned(season, weeks):
    return a_night(season, datetime.date(2026, 10, 2) + datetime.timedelta(weeks=weeks))


def odds(season):
    chances = title_odds(season.pk).chances
    assert sum(each.chance for each in chances) == pytest.approx(1)
    return {each.player: each.chance for each in chances}


def certain(season):
    return {each.player: each.certain for each in title_odds(season.pk).chances if each.certain is not None}


def test_equals_have_equal_odds():
    night = a_night()
    a_counted_table(night, Ann=10, Bo=10, Cy=10, Di=10)
    planned(night.season, 1)
    assert list(odds(night.season).values()) == pytest.approx([0.25] * 4, abs=0.03)


def test_only_what_is_certain_is_called_so_and_each_change_of_plan_is_followed(season, admin_client):
    assert certain(season) == {}  # nothing is planned, but the season is open
    last = planned(season, 2)
    assert certain(season) == {"Cy": False}  # Bo can still draw level on points
    assert odds(season)["Cy"] == 0 < odds(season)["Bo"] < odds(season)["Ann"] < 1
    describe_night(last.pk, "ann", weight=Decimal("0.5"))
    assert (certain(season), odds(season)["Ann"]) == ({"Ann": True, "Bo": False, "Cy": False}, 1)
    assert "Has won" in admin_client.get(reverse("standings:odds", args=[season.pk])).text
    describe_night(last.pk, "ann", weight=Decimal(10))
    assert (certain(season), odds(season)["Cy"]) == ({}, pytest.approx(0.3, abs=0.1))
    page = admin_client.get(reverse("standings:odds", args=[season.pk])).text
    assert "equal skill" in page
    set_cancelled(last.pk, True, "ann")
    assert title_odds(season.pk).nights == 0
    close_season(season.pk, "ann")
    assert certain(season) == {"Ann": True, "Bo": False, "Cy": False}


def test_a_lead_in_net_chips_can_be_lost_as_well_as_overtaken(season):
    Season.objects.update(scheme="net_chips")
    planned(season, 2)
    add_adjustment(season.pk, players("Ann")[0], Decimal(65), "Head start", "ann")
    assert certain(season) == {"Cy": False}  # Ann may fall to 65, and Bo may reach 70


def test_under_best_nights_a_full_score_cannot_be_passed_but_can_be_matched(season):
    Season.objects.update(best_nights=2)
    for week in range(2, 30):
        planned(season, week)
    assert list(odds(season).values()) == pytest.approx([1 / 3] * 3, abs=0.2)
    assert certain(season) == {}


def test_whoever_comes_less_often_has_the_smaller_chance_and_a_guest_none(season):
    for week in range(2, 8):
        a_counted_table(planned(season, week), Ann=10, Bo=10, Cy=10)
    add_adjustment(season.pk, players("Di")[0], Decimal(50), "Level with Ann", "ann")
    for week in range(8, 12):
        planned(season, week)
    set_members(season.pk, {players("Bo")[0]: MemberChange(guest=True)}, "ann")
    assert "Bo" not in odds(season)
    assert odds(season)["Di"] < odds(season)["Ann"] / 3


def test_a_table_that_is_playing_is_still_to_come(season):
    a_table(planned(season, 2), "Bo", "Cy", "Ann")
    assert (title_odds(season.pk).nights, certain(season)) == (1, {"Cy": False})


def test_a_play_off_opens_the_title_to_all_who_can_be_in_it(season):
    set_format(planned(season, 2).pk, {"stages": [knockout()], "decides_title": True}, "ann")
    assert (certain(season), odds(season)["Cy"]) == ({}, pytest.approx(1 / 3, abs=0.04))


def test_reading_them_again_costs_no_more_than_the_standings(season, api):
    planned(season, 2)
    queries = {}
    for what in ("standings", "odds") * 2:
        with CaptureQueriesContext(connection) as made:
            assert api.get(f"/api/v1/seasons/{season.pk}/{what}/").json()["results"][0]["player"] == "Ann"
        queries[what] = len(made)
    assert queries["odds"] <= queries["standings"]
    assert title_odds(season.pk) is title_odds(season.pk)


def test_an_unfinished_table_of_an_earlier_night_is_still_to_come(season):
    a_table(planned(season, -1), "Bo", "Cy", "Ann")
    assert (title_odds(season.pk).nights, certain(season)) == (1, {"Cy": False})


@pytest.mark.parametrize("whose", ["night", "season"])
def test_has_won_is_withdrawn_when_the_last_nights_chips_are_raised(season, whose):
    season.scheme = Season.Scheme.NET_CHIPS
    change_scoring(season, "ann")
    add_adjustment(season.pk, *players("Ann"), Decimal(100), "Far ahead", "ann")
    last = planned(season, 2)
    assert certain(season)["Ann"] is True
    richer = season.rules.changed({"chips": 100})
    set_night_rules(last.pk, richer, "ann") if whose == "night" else set_season_rules(season.pk, richer, "ann")
    assert certain(season) == {}


def test_between_a_play_offs_evenings_the_odds_go_to_those_who_are_through(season):
    heats = planned(season, 2)
    a_tournament(
        heats, ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"], QUALIFYING | {"table_size": 6}, knockout(3), decides_title=True
    )
    seat_next(heats)
    count(heats, Di=20, Cy=15, Bo=10, Ed=8, Flo=5, Ann=2)
    continue_at(heats.pk, planned(season, 3).pk, "ann")
    close_night(heats.pk, "ann")
    chances = odds(season)
    assert (title_odds(season.pk).nights, title_odds(season.pk).play_off) == (1, True)
    assert min(chances["Bo"], chances["Cy"]) > 0.25 and chances["Di"] > chances["Flo"] > 0
