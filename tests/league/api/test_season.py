import datetime

import pytest
from rest_framework.test import APIClient

from league.models import Adjustment, Night
from league.players.anonymising import anonymise_player
from league.seasons.managing import close_season
from tests.club import a_counted_table, a_night, players
from tests.league.nights.steps import arrive

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    night = a_night()
    a_counted_table(night, Ann=15, Bo=10, Cy=5)
    return night


def listed(api, path, *keys):
    return [tuple(row[key] for key in keys) for row in api.get(f"/api/v1/{path}").json()["results"]]


def test_weights_adjustments_guests_and_groups_reach_the_standings(api, night):
    season, (ann, bo, cy) = f"seasons/{night.season_id}", players("Ann", "Bo", "Cy")
    assert api.patch(f"/api/v1/nights/{night.pk}/", {"weight": 1.5}).json()["weight"] == 1.5
    sent = {"player": cy.pk, "points": 8.1, "reason": "Dealt all night", "night": night.pk}
    made = api.post(f"/api/v1/{season}/adjustments/", sent).json()
    assert made == sent | {"id": made["id"]}
    api.put(f"/api/v1/{season}/players/{bo.pk}/", {"group": "Red"})
    assert api.put(f"/api/v1/{season}/players/{cy.pk}/", {"group": " red"}).json() == {"guest": False, "group": "Red"}
    api.put(f"/api/v1/{season}/players/{ann.pk}/", {"guest": True})
    assert listed(api, f"nights/{night.pk}/results/", "player") == [("Ann",), ("Cy",), ("Bo",)]
    assert listed(api, f"{season}/standings/?group=RED", "rank", "player", "points") == [(1, "Cy", 8.1), (2, "Bo", 7.5)]
    assert listed(api, f"{season}/groups/", "rank", "group", "points") == [(1, "Red", 15.6)]
    assert "It has: Red" in api.get(f"/api/v1/{season}/standings/?group=Blue").json()["detail"]
    withdrawn = [api.delete(f"/api/v1/{season}/adjustments/{made['id']}/").json() for _twice in range(2)]
    assert withdrawn == [{"withdrawn": True}, {"withdrawn": False}]
    assert listed(api, f"{season}/standings/", "player", "points") == [("Bo", 7.5), ("Cy", 0)]
    assert listed(api, "ratings/", "player") == [("Ann",), ("Bo",), ("Cy",)]


@pytest.mark.parametrize("weight", [-1, 10.01, 1.234, "NaN", None, "heavy"])
def test_a_weight_is_from_0_to_10_with_two_decimals(api, night, weight):
    assert api.patch(f"/api/v1/nights/{night.pk}/", {"weight": weight, "title": "Cup"}).status_code == 400
    assert Night.objects.values_list("weight", "title").get() == (1, "")


def test_a_bad_adjustment_and_any_change_to_a_closed_season_are_refused(api, night):
    season, ann = f"/api/v1/seasons/{night.season_id}", players("Ann")[0]
    good, other = {"player": ann.pk, "points": -1, "reason": "Late"}, a_night(name="Other")
    for wrong in ({"points": 0}, {"points": 1e9}, {"reason": " "}, {"night": other.pk}, {"player": 999}):
        assert api.post(f"{season}/adjustments/", good | wrong).status_code == 400, wrong
    made = api.post(f"{season}/adjustments/", good).json()
    close_season(night.season_id, "ann")
    answers = [
        api.post(f"{season}/adjustments/", good),
        api.delete(f"{season}/adjustments/{made['id']}/"),
        api.put(f"{season}/players/{ann.pk}/", {"guest": True}),
        api.patch(f"/api/v1/nights/{night.pk}/", {"weight": 2}),
    ]
    assert [answer.status_code for answer in answers] == [409] * 4


def test_a_helper_may_mark_a_guest_but_not_change_a_group(night, django_user_model):
    helper, path = APIClient(), f"/api/v1/seasons/{night.season_id}/players/{players('Ann')[0].pk}/"
    helper.force_authenticate(django_user_model.objects.create_user("helper", is_staff=True))
    assert [helper.put(path, sent).status_code for sent in ({"guest": True}, {"group": "Red"})] == [200, 403]


def test_anonymising_takes_the_name_out_of_a_reason(api, night):
    ann, bo = players("Ann", "Bo")
    api.post(f"/api/v1/seasons/{night.season_id}/adjustments/", {"player": bo.pk, "points": 1, "reason": "Drove Ann"})
    anonymise_player(ann.pk, "ann")
    assert Adjustment.objects.get().reason == f"Drove Former player {ann.pk}"


@pytest.mark.parametrize(
    ("groups", "tables"),
    [
        ("AAAAAABBBB", ["AAA", "AAA", "BBBB"]),
        ("AAAABBC", ["AAAA", "BBC"]),
        ("AAAABBB-", ["-BBB", "AAAA"]),
    ],
)
def test_a_night_is_seated_by_group_and_too_few_for_a_table_join_others(api, night, groups, tables):
    tonight = a_night(night.season, datetime.date(2026, 10, 9))
    of = dict(zip((each.pk for each in arrive(tonight, [f"P{n}" for n in range(len(groups))])), groups, strict=True))
    sitting = f"/api/v1/nights/{tonight.pk}/sittings/", {"number": 1, "method": "by_group", "table_size": 5}
    assert "Nobody who is here is in a group" in api.post(*sitting).json()["detail"]
    for player, group in of.items():
        api.put(f"/api/v1/seasons/{night.season_id}/players/{player}/", {"group": group.strip("-")})
    seated = api.post(*sitting).json()["tables"]
    assert sorted("".join(sorted(of[player] for player in table["players"])) for table in seated) == tables
