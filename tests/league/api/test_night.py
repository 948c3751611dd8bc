import pytest

from league.nights.opening import Bot, open_table
from tests.club import a_counted_table, a_night, players

NAMES = ["Zoë", "Łucja Nowak", "Émile Zola", "Søren Løkke", "Ángel", "Анна", "Йосиф", "Иван", "Ёлкин", "Жанна"]


def names(answer):
    return [each["name"] for each in answer.json()["results"]]


@pytest.mark.parametrize(
    ("typed", "found"), [("soren lokke", "Søren Løkke"), ("lucja", "Łucja Nowak"), ("EMILE", "Émile Zola")]
)
def test_a_name_is_found_without_its_accents_in_every_search(api, admin_client, night, typed, found):
    players(*NAMES)
    assert names(api.get("/api/v1/players/", {"name": typed})) == [found]
    assert [
        each.name for each in admin_client.get("/admin/league/player/", {"q": typed}).context["cl"].result_list
    ] == [found]
    assert f"{found} is checked in" in admin_client.post(f"/admin/nights/{night.pk}/door/", {"name": typed}).text


def test_names_are_listed_as_people_expect(admin_client):
    players(*NAMES)
    listed = [each.name.split()[0] for each in admin_client.get("/admin/league/player/").context["cl"].result_list]
    assert listed == ["Ángel", "Émile", "Łucja", "Søren", "Zoë", "Анна", "Ёлкин", "Жанна", "Иван", "Йосиф"]


def test_a_player_is_edited_and_anonymised(api):
    _ann, bo = players("Ann", "Bo")
    url = f"/api/v1/players/{bo.pk}/"
    assert api.patch(url, {"name": "ann", "retired": True}).status_code == 409
    edited = api.patch(url, {"name": "Ann", "tag": "junior", "contact": "bo@example.org"}).json()
    assert (edited["label"], edited["contact"], edited["retired"]) == ("Ann (junior)", "bo@example.org", False)
    assert api.patch(url, {"retired": True}).json() == edited | {"retired": True}
    for _twice in range(2):
        assert [api.post(f"{url}anonymise/").json()[key] for key in ("name", "contact")] == [
            f"Former player {bo.pk}",
            "",
        ]


def test_nights_and_their_tables_are_filtered_and_a_night_is_closed(api, night):
    a_night(name="Other")
    a_counted_table(night, A=10, B=10, C=10)
    a, b = players("A", "B")
    dealt = open_table(night.pk, [b, Bot("simple"), a], "ann").match_id
    (found,) = api.get("/api/v1/nights/", {"season": night.season_id, "date": "2026-10-02"}).json()["results"]
    assert "date" in api.get("/api/v1/nights/", {"date": "Friday"}).json()["detail"]
    url = f"/api/v1/nights/{found['id']}/"
    assert [each["players"] for each in api.get(f"{url}tables/?sitting=2").json()["results"]] == [[b.pk, None, a.pk]]
    assert api.post(f"{url}close/").status_code == 409
    assert [api.post(f"{url}close/", {"unfinished": [dealt]}).json()["status"] for _twice in range(2)] == ["closed"] * 2


@pytest.mark.parametrize(
    ("method", "path", "words"), [("post", "players", "ends in a slash"), ("get", "cards/", "no such route")]
)
def test_a_wrong_address_gets_a_refusal_in_json(api, method, path, words):
    answer = getattr(api, method)(f"/api/v1/{path}", {"name": "Ann"})
    assert answer.status_code == 404 and words in answer.json()["detail"]
    assert api.get("/api/v1/players", follow=True).json()["results"] == []
