import pytest
from rest_framework.test import APIClient

from league.accounts import api_token
from league.models import BookLine, Treasury
from tests.club import a_counted_table, a_night, players
from tests.league.money.treasurer import FEES
from tests.league.nights.steps import arrive

NO_FEES = {
    "subscription": "0.00",
    "night": "0.00",
    "guest_night": "0.00",
    "night_prizes": None,
    "season_prizes": None,
    "round_to": "0.01",
}


@pytest.fixture
def night(db):
    return a_night()


def test_the_worked_case(api, night):
    season = f"/api/v1/seasons/{night.season_id}"
    assert api.put(f"{season}/fees/", FEES).json() == FEES
    chips = {"Ann": 22, "Bob": 12, "Cy": 12, "Guest": 12, "Di": 6, "Ed": 4, "Flo": 2}
    table = {"players": [{"name": name, "chips": count} for name, count in chips.items()]}
    assert api.post(f"{season}/results/", {"date": str(night.date), "tables": [table]}).status_code == 201
    ids = {player.name: player.pk for player in players(*chips)}
    api.put(f"{season}/players/{ids['Guest']}/", {"guest": True})

    def prize(place, name, amount):
        return {"place": place, "player": name, "player_id": ids[name], "amount": amount}

    assert api.get("/api/v1/balances/").json()["results"] == [
        {"player": name, "player_id": ids[name], "owes": "3.00" if name == "Guest" else "12.00"} for name in sorted(ids)
    ]
    assert api.get(f"/api/v1/nights/{night.pk}/prizes/").json() == {
        "fund": "7.00",
        "prizes": [prize(1, "Ann", "3.50"), *(prize(2, name, "1.10") for name in ("Bob", "Cy", "Guest"))],
    }
    assert api.get(f"{season}/prizes/").json() == {
        "fund": "3.50",
        "prizes": [prize(1, "Ann", "2.10"), prize(2, "Bob", "0.70"), prize(2, "Cy", "0.70")],
    }
    assert api.get(f"/api/v1/nights/{night.pk}/fees/").json() == FEES
    assert api.get("/api/v1/cash/").json() == {"cash": "0.00"}


def test_reading_or_setting_nothing_leaves_a_club_without_money(api, night):
    a_counted_table(night, A=12, B=10, C=8)
    for of in (f"seasons/{night.season_id}", f"nights/{night.pk}"):
        assert api.put(f"/api/v1/{of}/fees/", {"night": "0"}).json() == NO_FEES
        assert api.get(f"/api/v1/{of}/prizes/").json() == {"fund": "0.00", "prizes": []}
    assert api.get("/api/v1/balances/").json()["results"] == []
    assert not Treasury.objects.exists()


def test_a_key_that_is_left_out_stays(api, night):
    season, own = f"/api/v1/seasons/{night.season_id}/fees/", f"/api/v1/nights/{night.pk}/fees/"
    assert api.put(season, {"night": "2"}).json()["guest_night"] == "2.00"
    assert api.put(season, {"night": 2.5}).json()["guest_night"] == "2.50"
    api.put(season, FEES)
    changed = FEES | {"night_prizes": {"each": "1.00", "shares": [66.67, 33.33]}, "season_prizes": None}
    assert api.put(own, {"night_prizes": {"shares": [66.67, 33.33]}, "season_prizes": None}).json() == changed
    assert api.get(season).json() == FEES


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"night": "2.505"}, "night: 2.505 can't be paid in coins"),
        ({"night": "-1"}, "night: An amount can be from nothing"),
        ({"night": "NaN"}, "not an amount"),
        ({"night": True}, "not an amount"),
        ({"night": None}, "night: "),
        ({"nigth": "2"}, "nigth: There is no such key"),
        ({"round_to": "0"}, "rounded to nothing"),
        ({"night_prizes": {"each": "1"}}, "Say how the prize fund is shared"),
        ({"night_prizes": {"each": "1", "shares": [50, 30]}}, "add up to 80"),
        ({"season_prizes": {"each": "1", "shares": [120, -20]}}, "season_prizes.shares"),
        ({"season_prizes": [1]}, "season_prizes"),
    ],
)
def test_bad_fees_are_refused_with_the_cause(api, night, sent, cause):
    answer = api.put(f"/api/v1/seasons/{night.season_id}/fees/", {"subscription": "5"} | sent)
    assert (answer.status_code, Treasury.objects.exists()) == (400, False)
    assert cause in answer.json()["detail"]


def test_a_line_is_written_once_and_reversed_once(api, night):
    (ann,) = arrive(night, ["Ann"])
    line = {"kind": "payment", "amount": "2.5", "season": night.season_id, "player": ann.pk, "night": night.pk}
    first, again = (api.post("/api/v1/book/", line, headers={"Idempotency-Key": "k"}) for _try in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert api.get("/api/v1/balances/").json()["results"][0]["owes"] == "-2.50"
    pk = first.json()["id"]
    (reversal,) = {api.delete(f"/api/v1/book/{pk}/").json()["id"] for _try in range(2)}
    assert api.post("/api/v1/book/", line, headers={"Idempotency-Key": "k"}).status_code == 200
    listed = api.get("/api/v1/book/").json()["results"]
    assert [(each["amount"], each["reverses"], each["reversed_by"]) for each in listed] == [
        ("2.50", None, reversal),
        ("-2.50", pk, None),
    ]
    assert api.get("/api/v1/cash/").json() == {"cash": "0.00"}


def test_a_bad_line_is_refused(api, night):
    good = {"kind": "expense", "amount": "5", "season": night.season_id}
    bad = [{"amount": "0"}, {"kind": "gift"}, {"kind": "waiver"}, {"night": a_night(name="Other").pk}, {"season": 99}]
    for change in [*bad, {"note": "x" * 201}, {"note": "\x07"}, {"kind": ["payment"]}]:
        assert api.post("/api/v1/book/", good | change).status_code == 400, change
    assert not BookLine.objects.exists() and not Treasury.objects.exists()


def test_a_helper_takes_a_payment_and_undoes_it_but_keeps_no_book(api, night, django_user_model):
    django_user_model.objects.create_user("helper", is_staff=True)
    helper = APIClient(headers={"Authorization": f"Token {api_token('helper')}"})
    line = {"amount": "2", "season": night.season_id, "player": players("Ann")[0].pk}
    answers = {kind: helper.post("/api/v1/book/", line | {"kind": kind}) for kind in BookLine.Kind.values}
    assert [kind for kind, answer in answers.items() if answer.status_code != 403] == ["payment"]
    organisers = api.post("/api/v1/book/", line | {"kind": "payment"})
    undone = [helper.delete(f"/api/v1/book/{each.json()['id']}/") for each in (answers["payment"], organisers)]
    assert [answer.status_code for answer in undone] == [200, 403]
