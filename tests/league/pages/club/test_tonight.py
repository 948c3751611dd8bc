"""What Tonight asks and offers."""

import datetime
from contextlib import suppress

import pytest
from django.utils.html import strip_tags

from engine.events import RoundReport
from engine.rules import Rules
from league.models import Night, Player, Season
from league.nights.closing import close_night
from league.nights.entering import WrittenTable, enter_results
from league.nights.room import Room
from league.seasons.current import club_today
from league.seasons.habit import Habit, club_habit, set_habit
from league.seasons.managing import close_season, set_published
from league.seasons.starting import free_season_name, start_season
from tables.kept import Kept, report_or_keep
from tests.club import WORKED, a_night, a_table
from tests.league.nights.steps import arrive

pytestmark = pytest.mark.django_db

ANSWERS = {"chips": 20, "sittings": "one", "written": "chips", "scheme": "by_place", "place_points": "5, 3, 2, 1"}
NINE = [WrittenTable(list("ABCD"), [16, 12, 8, 4]), WrittenTable(list("EFGHI"), [20, 15, 10, 5, 0])]


def in_days(days):
    return club_today() + datetime.timedelta(days=days)


def test_a_new_club_is_asked_once_how_it_plays_and_can_change_its_answers(admin_client):
    assert "How does your club play?" in admin_client.get("/admin/").text
    assert admin_client.post("/admin/settings/how-we-play/", ANSWERS).url == "/admin/results/"
    season = Season.objects.get()
    assert (season.rules.chips, season.place_points, club_habit()) == (20, ["5", "3", "2", "1"], Habit(True, True))
    assert "How does your club play?" not in admin_client.get("/admin/").text
    plan = Room(a_night(season)).plan
    assert (plan.sittings, plan.minutes) == (1, 0)
    admin_client.post("/admin/settings/how-we-play/", ANSWERS | {"sittings": "several", "scheme": "net_chips"})
    assert (Season.objects.get().scheme, Room(Night.objects.get()).plan.sittings) == ("net_chips", 3)


def test_a_club_that_has_a_night_is_not_asked_and_keeps_its_ways(admin_client):
    night = a_night(date=in_days(7))
    assert "How does your club play?" not in admin_client.get("/admin/").text
    assert (Room(night).plan.sittings, Room(night).plan.minutes) == (3, 40)


def test_a_club_with_one_match_a_night_never_reads_sitting(admin_client):
    night = a_night(set_habit(Habit(True, False), 10, "net_chips", [], "ann"), club_today())
    (ann, *_others), here = arrive(night, ["Ann", "Bob", "Cy"]), night.get_absolute_url()
    admin_client.post(f"{here}draft/")
    pages = {"drawn": admin_client.get(here).text}
    admin_client.post(f"{here}draft/start/", {"draft": Room(night).draft.pk})
    addresses = [f"{here}{page}" for page in ("", "wall/", "seating/", "score-sheets/", "counts/", "close/")]
    addresses += [Room(night).playing[0].match.get_absolute_url(), f"/me/{ann.link_key}/", "/admin/history/"]
    pages |= {address: admin_client.get(address).text for address in addresses}
    assert [name for name, page in pages.items() if "sitting" in strip_tags(page).lower()] == []
    assert [name for name, page in pages.items() if 'role="timer"' in page] == []


def test_a_planned_night_that_has_passed_is_asked_about(admin_client):
    night = a_night(date=in_days(-3))
    assert f"Nothing has been entered for {night}." in admin_client.get("/admin/").text
    assert "Nothing has been entered" not in admin_client.post("/admin/", {"not_held": night.pk}, follow=True).text
    assert Night.objects.get().status == "cancelled"


def test_a_round_that_arrives_after_its_night_was_closed_shows_on_tonight(admin_client):
    table = a_table(a_night(date=in_days(-1)), "Ann", "Bob", "Cy")
    close_night(table.night_id, "ann", [table.match_id])
    with suppress(Kept):
        report_or_keep(table.match_id, 1, RoundReport.from_json(WORKED[0]), "phone")
    assert "has sent a result that is not counted yet" in admin_client.get("/admin/").text
    a_night(table.night.season, club_today())
    assert "has sent a result that is not counted yet" in admin_client.get("/admin/").text


def test_after_a_closed_season_comes_the_next_with_its_rules_under_a_free_name(admin_client):
    last = start_season(free_season_name(), "ann", Rules(chips=25))
    enter_results(last.pk, in_days(-7), NINE, "ann")
    close_season(last.pk, "ann")
    offered = admin_client.get("/admin/").context["form"]["name"].value()
    assert "already a season" in admin_client.post("/admin/", {"step": "season", "name": last.name.upper()}).text
    admin_client.post("/admin/", {"step": "season", "name": offered})
    assert Season.objects.get(closed=False).rules.chips == 25


def test_the_news_of_a_night_entered_late_has_todays_leaders_all_nine_and_the_next_date(admin_client):
    season = set_habit(Habit(True, True), 10, "by_place", ["5", "3", "2", "1"], "ann")
    enter_results(season.pk, in_days(-7), NINE, "ann")
    coming = a_night(season, in_days(7))
    late = enter_results(season.pk, in_days(-14), NINE, "ann").night
    text = admin_client.get(f"/admin/nights/{late.pk}/news/").context["text"]
    leaders, next_night = text.split("\n\n")[-2:]
    assert (leaders.splitlines()[1], len(leaders.splitlines())) == ("1. E – 10", 10)
    assert next_night == f"Next night: {coming}"


def test_the_door_checks_in_last_times_players_and_corrects_a_name(admin_client):
    season = start_season("Autumn", "ann")
    enter_results(season.pk, in_days(-14), NINE, "ann")
    enter_results(season.pk, in_days(-7), NINE[:1], "ann")
    night = a_night(season, club_today())
    admin_client.post(f"/admin/nights/{night.pk}/door/", {"same": ""})
    admin_client.post(f"/admin/nights/{night.pk}/door/", {"rename": Player.objects.get(name="D").pk, "spelling": "Di"})
    assert [player.name for player in Room(night).present] == ["A", "B", "C", "Di"]


def test_a_players_own_page_has_the_venue_and_their_results_in_the_season(client):
    season = start_season("Autumn", "ann")
    set_published(season, True, "ann")
    enter_results(season.pk, in_days(-7), NINE, "ann")
    Night.objects.create(season=season, date=in_days(7), venue="The Crown")
    player = Player.objects.get(name="A")
    page = client.get(f"/me/{player.link_key}/").text
    assert "The Crown" in page
    assert f"/standings/{season.pk}/players/{player.pk}/" in page
