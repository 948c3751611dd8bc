"""The tick list, checking oneself in, a night's capacity, and the lists that go out."""

import datetime

import pytest
from django.test import Client

from league.models import Player
from league.nights import arrivals, attendance
from league.nights.closing import close_night
from league.nights.room import Room
from league.seasons.current import club_today
from tests.club import a_counted_table, a_night, players
from tests.league.nights.steps import arrive, here, start


@pytest.fixture
def night(db):
    return a_night(date=club_today())


@pytest.fixture
def code(night):
    arrivals.set_door_code(night.pk, True, "ann")
    return f"/door/{Room(night).plan.door_key}/"


def scan(code, name):
    phone = Client()
    return phone, phone.post(code, {"name": name})["Location"]


def admit_all(client, night):
    client.post(f"/admin/nights/{night.pk}/arrivals/", {"shown": list(night.arrivals.values_list("pk", flat=True))})


def test_the_tick_list_has_the_regulars_first_and_checks_in_all_at_once(night, admin_client):
    a_counted_table(a_night(night.season, night.date - datetime.timedelta(7)), Zoe=10, Ángel=10, Bo=10)
    rare, keen = players("Rare", "Keen")
    attendance.reply(night.pk, keen, True)
    url = f"/admin/nights/{night.pk}/tick-list/"
    groups = admin_client.get(url).context["groups"]
    assert [[each.name for each in group] for _heading, group in groups] == [["Keen"], ["Ángel", "Bo", "Zoe"], ["Rare"]]
    admin_client.post(url, {"ticked": [rare.pk, groups[1][1][0].pk]})
    admin_client.post(f"/admin/nights/{night.pk}/door/", {"expected": "", "said_yes": [keen.pk]})
    assert here(night) == ["Ángel", "Keen", "Rare"]


def test_people_check_themselves_in_and_see_only_their_own_seat(night, code, admin_client):
    member, _near = players("Søren Løkke", "Tom Reed")
    arrive(night, ["Secret One", "Secret Two"])
    (phone, own), _new, _doubtful, _twice = (
        scan(code, name) for name in ("soren lokke", "Ida New", "Tom Read", "ida new")
    )
    assert phone.get(code)["Location"] == own
    assert here(night) == ["Secret One", "Secret Two"]
    admit_all(admin_client, night)
    assert here(night) == ["Ida New", "Secret One", "Secret Two", "Søren Løkke"]
    assert [caller.arrival.typed for caller in arrivals.callers(Room(night))] == ["Tom Read", "ida new"]
    stamp = phone.get(own).context["stamp"]
    assert phone.get(own, {"since": stamp}).status_code == 204
    start(night)
    page = phone.get(own, {"since": stamp}).text
    assert f"Seat {Room(night).seated[member].seat + 1}" in page
    assert "Secret" not in page and member.link_key not in page


def test_the_code_is_bounded_and_can_be_revoked(night, code, monkeypatch):
    monkeypatch.setattr(arrivals, "MOST_WAITING", 2)
    (phone, own), _other = scan(code, "One"), scan(code, "Two")
    refused = Client().post(code, {"name": "Three"}).text
    assert "The list is full" in refused and 'value="Three"' in refused
    arrivals.set_door_code(night.pk, True, "ann")
    assert (Client().get(code).status_code, arrivals.callers(Room(night))) == (404, [])
    assert "ask at the desk" in phone.get(own).text
    close_night(night.pk, "ann")
    assert phone.get(own).status_code == 404


def test_a_full_night_has_a_waiting_list_that_moves_up(night, code, admin_client):
    attendance.set_capacity(night.pk, 2, "ann")
    zed, amy, bob, cat = people = players("Zed", "Amy", "Bob", "Cat")
    for player in (*people, zed):
        attendance.reply(night.pk, player, True)
    assert (Room(night).expected, Room(night).waiting_list) == ([amy, zed], [bob, cat])
    assert "You are number 2 on the waiting list" in Client().get(f"/me/{cat.link_key}/").text
    attendance.reply(night.pk, amy, False)
    assert Room(night).waiting_list == [cat]
    phone, own = scan(code, "Walk In")
    scan(code, "Bob")
    admit_all(admin_client, night)
    assert here(night) == ["Bob"] and "The night is full" in phone.get(own).text


def test_the_roster_and_the_attendance_can_be_exported(night, admin_client):
    a_counted_table(night, A=10, B=10, C=10)
    attendance.reply(night.pk, *players("=Absent"), True)
    Player.objects.filter(name="A").update(contact="+44 1632 960000")
    roster = admin_client.get("/admin/players/roster.csv").content.decode("utf-8-sig").splitlines()
    assert roster[:3] == ["name,contact,retired", "A,'+44 1632 960000,no", "'=Absent,,no"]
    came = admin_client.get(f"/admin/nights/{night.pk}/attendance.csv").content.decode("utf-8-sig").splitlines()
    assert came[1:3] == [f"{night.date},A,,yes,no,1", f"{night.date},'=Absent,yes,no,no,0"]
    assert admin_client.get("/admin/players/roster.xlsx").content.startswith(b"PK")
    assert admin_client.get("/admin/players/roster.exe").status_code == 404


def test_the_front_page_is_the_console_and_a_personal_page_outlasts_the_night(night, admin_client):
    a_counted_table(night, A=20, B=7, C=3)
    assert admin_client.get("/admin/").templates[0].name == "league/nights/console.html"
    close_night(night.pk, "ann")
    assert "Table 1, sitting 1" in Client().get(f"/me/{players('A')[0].link_key}/").text
