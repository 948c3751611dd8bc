import pytest
from rest_framework.test import APIClient

from league.nights.closing import close_night
from tests.club import settle
from tests.league.nights.steps import arrive
from tests.league.tournaments.playing import QUALIFYING, freeze_out, knockout

FORMAT = {"stages": [QUALIFYING, knockout(3)], "prizes": ["The cup"]}


@pytest.fixture
def ask(api, night):
    def ask(method, route, body=None):
        answer = getattr(api, method)(f"/api/v1/nights/{night.pk}/{route}/", body, format="json")
        return answer.status_code, answer.json()

    return ask


def count(api, table, chips, **horses):
    assert api.put(f"/api/v1/matches/{table['match']}/final-counts/", {"chips": chips, **horses}).status_code == 201
    settle()


def test_a_format_is_set_read_and_refused(ask):
    assert ask("get", "format")[0] == 404
    assert [ask("put", "format", FORMAT), ask("put", "format", FORMAT)] == [(201, FORMAT), (200, FORMAT)]
    status, refusal = ask("put", "format", {"stages": [knockout(2)]})
    assert (status, refusal["detail"]) == (400, "Stage 1: A stage needs at least three players, not 2.")
    assert ask("get", "format") == (200, FORMAT)


def test_only_an_organiser_sets_the_format(night, django_user_model):
    client = APIClient()
    client.force_authenticate(django_user_model.objects.create_user("helper", is_staff=True))
    assert client.put(f"/api/v1/nights/{night.pk}/format/", FORMAT).status_code == 403


def test_a_script_runs_a_championship(ask, api, night):
    arrive(night, list("ABCD"))
    ask("put", "format", FORMAT)
    assert ask("post", "sittings", {"number": 2})[0] == 409
    status, first = ask("post", "sittings", {"number": 1})
    assert (status, ask("post", "sittings", {"number": 1})) == (201, (200, first))
    assert ask("post", "sittings", {"number": 2})[0] == 409
    assert ask("put", "format", {"stages": [knockout(3)]})[0] == 409
    (table,) = first["tables"]
    count(api, table, [20, 10, 5, 5])
    best, second, _unlucky, lucky = table["players"]
    status, refusal = ask("post", "sittings", {"number": 2})
    assert (status, "are level" in refusal["detail"]) == (409, True)
    assert [row["place"] for row in ask("get", "results")[1]["results"]] == [1, 2, 3, 3]
    (final,) = ask("post", "sittings", {"number": 2, "through": [lucky]})[1]["tables"]
    count(api, final, [20 if player == lucky else 5 for player in final["players"]])
    results = ask("get", "results")[1]
    assert (results["finished"], [row["player_id"] for row in results["results"][:3]]) == (True, [lucky, best, second])
    assert ask("post", "sittings", {"number": 3})[0] == 409


def test_a_script_carries_a_freeze_out_on_and_calls_time(ask, api, night):
    arrive(night, list("ABC"))
    ask("put", "format", {"stages": [freeze_out([1, 4])]})
    count(api, ask("post", "sittings", {"number": 1})[1]["tables"][0], [18, 0, 9], pots={"QD": 3})
    (table,) = ask("post", "sittings", {"number": 2})[1]["tables"]
    match = api.get(f"/api/v1/matches/{table['match']}/").json()
    assert (match["chips"], match["pots"]["QD"], match["rules"]["ante"]) == ([18, 9], 3, 4)
    count(api, table, [10, 20], pots={})
    assert ask("get", "results")[1]["finished"] is False
    assert [ask("put", "time-called") for _twice in range(2)] == [(200, {"finished": True})] * 2
    assert ask("get", "results")[1]["results"][0]["player_id"] == table["players"][1]


def test_an_ordinary_night_has_sittings_and_results_too(ask, api, night):
    arrive(night, list("ABCDEF"))
    tables = ask("post", "sittings", {"number": 1, "table_size": 3})[1]["tables"]
    assert ask("post", "sittings", {"number": 2})[0] == 409
    assert not night.sittings.filter(number=None).exists()
    count(api, tables[0], [20, 10, 0])
    count(api, tables[1], [15, 10, 5])
    assert ask("post", "sittings", {"number": 2, "method": "night_final"})[0] == 409
    assert [row["place"] for row in ask("get", "results")[1]["results"]] == [1, 2, 3, 3, 5, 6]
    close_night(night.pk, "ann")
    assert ask("get", "results")[1]["finished"] is True
