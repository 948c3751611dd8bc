import pytest
from django.core.management import call_command

from tables.models import Match
from tests.club import a_night, a_table, players

pytestmark = pytest.mark.django_db


def test_a_script_sets_up_a_table(api):
    season = api.post("/api/v1/seasons/", {"name": "Spring", "rules": {"chips": 20}}).json()["id"]
    night = api.post("/api/v1/nights/", {"season": season, "date": "2026-10-02"}).json()["id"]
    ids = [api.post("/api/v1/players/", {"name": name}).json()["id"] for name in ("Tom", " tom ", "Zoë")]
    assert api.get(f"/api/v1/players/{ids[1]}/").json()["label"] == "tom (2)"
    seats = [{"player": each} for each in ids]
    opened = api.post(f"/api/v1/nights/{night}/tables/", {"seats": seats, "rules": {"rounds": 2}, "first_dealer": 2})
    assert opened.status_code == 201
    match = api.get(f"/api/v1/matches/{opened.json()['match']}/").json()
    assert (match["chips"], match["rules"]["rounds"], match["dealer"], match["dealt"]) == ([20] * 3, 2, 2, False)
    assert api.get("/api/v1/players/?page_size=2").json().keys() == {"next", "results"}


@pytest.mark.parametrize(
    ("seats", "more", "cause"),
    [
        ("AB", {}, "three to eight players, not 2"),
        ("ABCDEFGHI", {}, "three to eight players, not 9"),
        ("ABA", {}, "A is in two seats"),
        ("ABC", {"rules": {"jokers": 2}}, 'no rule called "jokers"'),
        ("ABC", {"rules": {"ante": 0, "bet": 0}}, "no stakes"),
        ("ABC", {"first_dealer": 3}, "first_dealer must be a whole number from 0 to 2"),
        ("ABC", {"seats": [{"player": 10**30}] * 3}, "seats.0.player"),
        ("ABC", {"seats": [{"bot": "psychic"}] * 3}, "psychic"),
        ("ABC", {"seats": [{}] * 3}, "either a player or a bot"),
        ("ABC", {"seats": [{"bot": "simple"}] * 3, "dealt": False}, "must be dealt"),
    ],
)
def test_a_bad_table_gets_a_sentence_and_stores_nothing(api, seats, more, cause):
    body = {"seats": [{"player": player.pk} for player in players(*seats)]} | more
    refused = api.post(f"/api/v1/nights/{a_night().pk}/tables/", body)
    assert refused.status_code == 400
    assert cause in refused.json()["detail"]
    assert not Match.objects.exists()


def test_nobody_sits_at_two_tables_at_once(api):
    night = a_night()
    a_table(night, *"ABC")
    refused = api.post(f"/api/v1/nights/{night.pk}/tables/", {"seats": [{"player": p.pk} for p in players(*"CDE")]})
    assert refused.status_code == 409
    assert "C is still playing (Table 1, sitting 1)" in refused.json()["detail"]


@pytest.mark.parametrize("name", ["", " ", "a\0b", "a\nb", "x" * 81, None, ["Tom"]])
@pytest.mark.parametrize("route", ["players", "seasons"])
def test_a_name_must_be_a_line_of_text(api, route, name):
    assert api.post(f"/api/v1/{route}/", {"name": name}).status_code == 400


def test_the_schema_is_valid(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/matches/{match_id}/rounds/{number}/corrections/" in (tmp_path / "schema.yml").read_text()
