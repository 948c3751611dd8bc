import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from engine.rules import Rules
from league.models import Player, Season
from league.nights.opening import Bot, open_table
from league.players.roster import rename_player
from league.seasons.starting import start_season
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.standings.highlights import race_and_records
from league.standings.rows import season_scope, season_standings
from tables import matches
from tables.results import results_changed
from tests.club import SAMPLES, WORKED, a_counted_table, a_night, a_table, play, players, settle
from tests.seats import Phone, play_until

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    season = start_season("Autumn", "ann")
    a_counted_table(a_night(season), Ann=15, Bo=10, Cy=5)
    a_counted_table(a_night(season, datetime.date(2026, 10, 9)), Cy=20, Bo=6, Ann=4)
    return season


def pages(season, audience):
    player, night = season_standings(season)[0].player_id, season.nights.first().pk
    own = [("nights",), ("night", night), ("feed",)]
    shared = [("season",), ("race",), ("ratings",), ("player", player), ("sum", player)]
    return [
        reverse(f"{audience}:index"),
        *(reverse(f"{audience}:{name}", args=[season.pk, *rest]) for name, *rest in own + shared),
        *(reverse(f"{audience}:{name}", args=["all-time", *rest]) for name, *rest in shared),
    ]


def names(answer):
    return [row.player for row in answer.context["page"]]


def test_a_season_is_private_until_it_is_published(season, client, admin_client):
    urls = pages(season, "public")
    assert {client.get(url).status_code for url in urls} == {404}
    admin_client.post(reverse("season-publish", args=[season.pk]), {"published": "yes"})
    assert {client.get(url).status_code for url in urls} == {200}
    assert {client.get(url).status_code for url in pages(season, "standings")} == {302}
    admin_client.post(reverse("season-publish", args=[season.pk]))
    assert {client.get(url).status_code for url in urls} == {404}


def test_public_pages_show_no_contact_no_link_and_nothing_of_a_private_season(season, client, admin_client):
    Season.objects.update(published=True)
    Player.objects.update(contact="555-0100")
    a_counted_table(a_night(start_season("Secret", "ann")), Hidden=20, Ann=5, Cy=5)
    for url in pages(season, "standings"):
        admin_client.get(url)  # so that whatever is cached for the admin could leak
    secrets = ["555-0100", "Secret", "Hidden", "/admin/", *Player.objects.values_list("link_key", flat=True)]
    for url in pages(season, "public"):
        assert [secret for secret in secrets if secret in client.get(url).text] == []
    hidden = Player.objects.get(name="Hidden")
    assert client.get(reverse("public:player", args=["all-time", hidden.pk])).status_code == 404


def test_a_name_stays_text_on_every_page(season, admin_client):
    rename_player(Player.objects.get(name="Cy").pk, "<i>Cy", "", "ann")
    texts = "".join(admin_client.get(url).text for url in pages(season, "standings"))
    assert "&lt;i&gt;Cy" in texts
    assert "<i>Cy" not in texts


def test_standings_can_be_sorted_or_seen_as_they_stood(season, admin_client):
    url = reverse("standings:season", args=[season.pk])
    assert names(admin_client.get(url)) == ["Cy", "Ann", "Bo"]
    assert names(admin_client.get(url, {"sort": "player"})) == ["Ann", "Bo", "Cy"]
    assert names(admin_client.get(url, {"after": "2026-10-02"})) == ["Ann", "Bo", "Cy"]
    assert names(admin_client.get(url, {"after": "x", "sort": "y", "page": "z"})) == ["Cy", "Ann", "Bo"]


def test_a_void_shows_in_standings_that_were_cached(season, admin_client):
    url = reverse("standings:season", args=[season.pk])
    assert "Up 2" in admin_client.get(url).text
    matches.void(season.nights.first().tables.get().match_id, "ann", "wrong night")
    settle()
    assert "Up 2" not in admin_client.get(url).text
    assert [row.player for row in season_standings(season)] == ["Ann", "Bo", "Cy"]


def test_the_sum_behind_a_row_strikes_out_dropped_nights(season, admin_client):
    Season.objects.update(best_nights=1)
    page = admin_client.get(reverse("standings:sum", args=[season.pk, Player.objects.get(name="Ann").pk])).text
    assert "<del>0.00</del>" in page
    assert "<b>10.00</b>" in page


def test_the_api_pages_the_same_rows(season, api):
    first = api.get(f"/api/v1/seasons/{season.pk}/standings/?page_size=2").json()
    rows = first["results"] + api.get(first["next"]).json()["results"]
    assert [list(row.values())[:6] for row in rows] == [
        [1, "Cy", 10, 2, 1, 5],
        [2, "Ann", 10, 2, 1, -1],
        [3, "Bo", 10, 2, 0, -4],
    ]
    assert api.get("/api/v1/seasons/999999/standings/").status_code == 404


def test_a_players_page_and_the_records_know_the_horses_of_the_worked_match(season, admin_client):
    play(a_table(season.nights.first(), "Ann", "Bo", "Cy", rounds=2).match, *WORKED)
    settle()
    page = admin_client.get(reverse("standings:player", args=[season.pk, Player.objects.get(name="Cy").pk]))
    profile = page.context["profile"]
    assert (profile.horses_won, profile.biggest_pot, page.context["nights_held"]) == (1, 4, 2)
    assert [score.place for score in profile.form] == [3, 1, 1]
    assert [rival[1:] for rival in profile.rivalries] == [("Ann", 3, 1, 1, 1), ("Bo", 3, 2, 0, 1)]
    assert [values for _night, values in profile.charts[1].rows] == [[-5], [5]]
    race, found = race_and_records(season_scope(season))
    assert (race.lines, [points for _night, points in race.rows]) == (
        ["Cy", "Ann", "Bo"],
        [[0, 10, 5], [17.5, 17.5, 10]],
    )
    records = {each.title: (each.value, each.holders[0].player) for each in found}
    assert records["Biggest pot"] == (4, "Cy")
    assert records["Most wins in a row"] == (2, "Cy")
    assert records["Most points in a night"] == (17.5, "Cy")


def test_every_page_makes_as_many_queries_for_a_big_club_as_for_a_small_one(season, admin_client):
    def counts(season):
        for url in pages(season, "standings")[1:]:
            results_changed()
            with CaptureQueriesContext(connection) as queries:
                assert admin_client.get(url).status_code == 200
            yield len(queries)

    small = list(counts(season))
    big = import_results(read_file((SAMPLES / "season.csv").read_bytes(), None), "Big", "ann")[0]
    assert list(counts(big)) == small


def test_standings_that_have_not_changed_cost_one_query(season, django_assert_num_queries):
    season_standings(season)
    with django_assert_num_queries(1):
        season_standings(season)


def test_a_remembered_page_is_not_shown_to_another_account_or_after_its_frame_has_changed(admin_client, helper_client):
    season = a_counted_table(a_night(), A=20, B=7, C=0).night.season
    url = f"/admin/standings/{season.pk}/"
    for client in (admin_client, helper_client):
        client.get("/admin/settings/")  # as logging in does, this gives the browser its CSRF cookie
    for _visit in range(2):
        assert "Manage" in admin_client.get(url).text and "Manage" not in helper_client.get(url).text
    assert admin_client.get(url).context is None  # nothing was drawn
    admin_client.post(f"/admin/seasons/{season.pk}/publish/", {"published": "yes"})
    assert ">Public<" in admin_client.get(url).text


@pytest.mark.parametrize(("names", "counted"), [(["Ann"], 0), (["Ann", "Bo"], 2)])
def test_a_table_with_bots_counts_for_its_people_if_there_are_two(names, counted):
    night = a_night()
    match = open_table(night.pk, [*players(*names), Bot("simple"), Bot("simple")], "ann", rules=Rules(rounds=1)).match
    play_until(match, [Phone(match, seat) for seat in range(len(names))], lambda: match.state.finished)
    settle()
    rows = season_standings(night.season)
    assert (len(rows), sum(row.points for row in rows)) == (counted, 5 * counted)
