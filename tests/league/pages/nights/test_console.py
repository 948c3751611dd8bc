import datetime
import json
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from engine.errors import Refusal
from league.models import Attendance, Player
from league.nights.closing import close_night
from league.nights.reseating import substitute
from league.nights.room import Room
from league.nights.seating.repeats import repeat_meetings
from league.nights.sittings import start_sitting
from league.players.roster import renew_link
from league.seasons.current import club_today
from tables.matches import call_time, leave
from tests.club import WORKED, a_night, play, players, settle
from tests.league.nights.steps import arrive, crowd, draft, finish, start

PAGES = ["night", "night-wall", "night-seating", "night-sheets", "night-cards", "night-close"]


@pytest.fixture
def tonight(db):
    return a_night(date=club_today())


def own_page(player):
    return reverse("personal", args=[player.link_key])


def test_the_console_leads_from_the_door_to_closing(night, helper_client):
    def step():
        return helper_client.get(night.get_absolute_url()).context["step"]

    steps = [step()]
    for advance in (
        lambda: crowd(night, 3),
        lambda: draft(night, sittings=2),
        lambda: start_sitting(night.pk, Room(night).draft.pk, "ann"),
        lambda: finish(night),
        lambda: (start(night, sittings=2), finish(night)),
        lambda: close_night(night.pk, "ann"),
    ):
        advance()
        steps.append(step())
    assert steps == ["check_in", "seat", "start", "wait", "seat", "close", "over"]


def test_the_wall_shows_what_the_room_needs(night, helper_client):
    def wall():
        return helper_client.get(reverse("night-wall", args=[night.pk])).context

    crowd(night, 3)
    assert wall()["show"] == "arrivals"
    start(night)
    assert wall()["show"] == "seats"
    match = play(Room(night).playing[0].match, WORKED[0])
    assert (wall()["show"], wall()["fattest"]) == ("tables", (2, "AH", "Table 1"))
    close_night(night.pk, "ann", [match.pk])
    assert wall()["show"] == "results"


@pytest.mark.parametrize("page", ["night", "night-wall"])
def test_a_poll_is_empty_until_something_changes(night, helper_client, page, monkeypatch):
    monkeypatch.setattr("tables.web.polling.time", SimpleNamespace(time=lambda: 0))
    url = reverse(page, args=[night.pk])
    for change in (
        lambda: crowd(night, 3),
        lambda: start(night),
        lambda: play(Room(night).playing[0].match, WORKED[0]),
        settle,
    ):
        since = {"since": helper_client.get(url).context["stamp"]}
        assert helper_client.get(url, since).status_code == 204
        change()
        assert helper_client.get(url, since).status_code == 200


def test_pages_make_as_many_queries_for_forty_players_as_for_eight(tonight, helper_client):
    def queries(night, count):
        player, *_ = crowd(night, count)
        start(night)
        finish(night)
        start(night)
        arrive(night, ["Late"])
        draft(night)
        counts = []
        for url in [*(reverse(page, args=[night.pk]) for page in PAGES), own_page(player), reverse("player-links")]:
            with CaptureQueriesContext(connection) as made:
                assert helper_client.get(url).status_code == 200
            counts.append(len(made))
        close_night(night.pk, "ann", [table.match_id for table in Room(night).playing])
        return counts

    assert queries(tonight, 8) == queries(a_night(date=tonight.date, name="Large"), 40)


@pytest.mark.parametrize("page", PAGES)
def test_a_nights_pages_need_a_login_and_work_when_it_is_empty(night, client, helper_client, page):
    url = reverse(page, args=[night.pk])
    assert client.get(url).url.startswith("/admin/login/")
    assert helper_client.get(url).status_code == 200
    assert helper_client.get(reverse(page, args=[night.pk + 1])).status_code == 404


def test_impossible_wishes_come_back_as_they_were_typed(night, helper_client):
    crowd(night, 4)
    wishes = {"method": "mix", "table_size": 9, "sittings": 7, "minutes": 40}
    page = helper_client.post(reverse("night-seat", args=[night.pk]), wishes).text
    assert "less than or equal to 8" in page
    assert 'value="7"' in page
    assert Room(night).draft is None


def test_cards_printed_ahead_open_the_nights_tables_until_revoked(night, helper_client, client):
    helper_client.post(reverse("night-cards", args=[night.pk]), {"count": 2})
    link = night.cards.get(number=2).code.get_absolute_url()
    crowd(night, 8)
    start(night)
    assert client.get(link, follow=True).context["match"] == Room(night).playing[1].match
    helper_client.post(reverse("night-card-renew", args=[night.pk, 2]))
    assert client.get(link).status_code == 404


def test_a_player_replies_and_later_finds_their_seat_on_their_own_page(tonight, client):
    (ada,) = players("Ada")
    client.post(own_page(ada), {"night": tonight.pk, "coming": "yes"})
    assert Room(tonight).expected == [ada]
    arrive(tonight, ["Ada", "Bea", "Cy"])
    since = {"since": client.get(own_page(ada)).context["stamp"]}
    assert client.get(own_page(ada), since).status_code == 204
    (table,) = start(tonight).tables
    page = client.get(own_page(ada), since).text
    assert "Table 1" in page
    assert f"Seat {table.index(ada.pk) + 1}" in page


def test_a_reply_for_a_night_that_is_past_is_not_taken(db, client):
    past = a_night(date=club_today() - datetime.timedelta(days=7))
    assert client.post(own_page(*players("Ada")), {"night": past.pk, "coming": "yes"}).status_code == 404
    assert not Attendance.objects.exists()


def test_a_revoked_link_stops_working(db, client, helper_client):
    (ada,) = players("Ada")
    helper_client.post(reverse("player-link", args=[ada.pk]))
    assert client.get(own_page(ada)).status_code == 404
    assert "Ada" in client.get(own_page(Player.objects.get())).text


def test_the_seat_command_prints_sittings_of_tables_of_players(capsys):
    call_command("seat", "--players=25", "--table-size=5", "--sittings=6", "--seed=3", "--format=json")
    plan = json.loads(capsys.readouterr().out)
    assert [sorted(player for table in sitting for player in table) for sitting in plan] == [list(range(25))] * 6
    assert repeat_meetings(plan) == 0


@pytest.mark.parametrize("count", [2, -5, 10**30])
def test_the_seat_command_refuses_a_count_that_cannot_be_seated(count):
    with pytest.raises(Refusal, match=f"not {count}"):
        call_command("seat", players=count, table_size=4, sittings=2)


def test_a_personal_page_is_redrawn_for_a_new_seat_and_not_for_a_round(tonight, client):
    player, *_others = crowd(tonight, 3)

    def is_redrawn_by(change, whose=player):
        since = {"since": client.get(own_page(whose)).context["stamp"]}
        change()
        return client.get(own_page(whose), since).status_code != 204

    assert is_redrawn_by(lambda: start(tonight))
    table = Room(tonight).playing[0]
    assert not is_redrawn_by(lambda: play(table.match, WORKED[0]))
    (stand_in,) = arrive(tonight, ["Stand In"])
    assert is_redrawn_by(lambda: substitute(table, 1, stand_in, "ann"), stand_in)
    assert is_redrawn_by(lambda: leave(table.match_id, 0, "ann"))
    assert is_redrawn_by(lambda: call_time(table.match_id, "ann"), stand_in)
    assert is_redrawn_by(lambda: renew_link(Player.objects.get(pk=player.pk), "ann"))
