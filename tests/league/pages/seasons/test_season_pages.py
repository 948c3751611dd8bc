import datetime
import re
from decimal import Decimal

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils.html import strip_tags

from engine.events import FinalCounts
from league.accounts import first_invitation
from league.models import Club, Invitation, Player, Season
from league.nights.attendance import check_in
from league.seasons.adjusting import add_adjustment
from league.seasons.calendar import describe_night
from league.seasons.club import set_club
from league.seasons.managing import start_next_season
from league.seasons.members import MemberChange, guests_of, set_members
from league.standings.highlights import race_and_records
from league.standings.outcomes import read_groups
from league.standings.rows import night_standings, season_scope, season_standings
from tables.reporting import report_final_counts
from tests.club import a_counted_table, a_night, a_table, players
from tests.furnished import furnish

pytestmark = pytest.mark.django_db

SERVER = "https://club.example"


@pytest.fixture
def night():
    """The second of a published season."""
    first = a_night()
    a_counted_table(first, Ann=15, Bo=10, Cy=5)
    night = a_night(first.season, datetime.date(2026, 10, 9))
    a_counted_table(night, Ann=10, Bo=5, Cy=15)
    Season.objects.update(published=True)
    return night


def words(answer):
    return " ".join(strip_tags(answer.text.replace("<", " <")).split())


def test_the_sum_behind_a_row_shows_the_weight_the_adjustment_and_the_group(night, admin_client, client):
    (cy,) = players("Cy")
    admin_client.post(reverse("night-move", args=[night.pk]), {"date": night.date, "weight": "1,5"})
    form = {"player": cy.pk, "points": "−1,5", "reason": "Late"}
    admin_client.post(reverse("season-adjustments", args=[night.season_id]), form)
    set_members(night.season_id, {cy: MemberChange(group="Red")}, "ann")
    shown = words(client.get(reverse("public:sum", args=[night.season_id, cy.pk])))
    assert (
        "10.00 Points × 1.50 15.00 Adjustment Late -1.50 Total 13.50 These points also count in the group Red" in shown
    )
    assert "Each match gives up to 10 points" in client.get("/standings/").text


def test_a_players_page_and_a_record_have_the_figures_of_the_tables(night, client):
    Season.objects.update(best_nights=1, attendance_points="1.5")
    add_adjustment(night.season_id, players("Cy")[0], Decimal(2), "Dealt", "ann", night)
    page = words(client.get(reverse("public:player", args=[night.season_id, players("Ann")[0].pk])))
    assert "Wins 1 / 1" in page
    assert "With the dropped nights too: won 1 of 2" in page
    season = Season.objects.get()
    race, (record, *_others) = race_and_records(season_scope(season))
    assert record.value == night_standings(season.nights.first())[0].points == Decimal("13.50")
    assert race.rows[-1][1] == [row.points for row in season_standings(season)]


def test_every_page_copes_with_someone_who_has_only_an_adjustment(night, client):
    (di,) = players("Di")
    add_adjustment(night.season_id, di, Decimal(99), "Carried over", "ann")
    for page in ("", "race/", f"players/{di.pk}/", f"players/{di.pk}/sum/"):
        assert re.search(r"\b99(\.00)? ", words(client.get(f"/standings/{night.season_id}/{page}"))), page


def test_a_guest_is_marked_at_the_door_and_is_in_the_nights_results_only(night, helper_client, client):
    door, (cy,) = reverse("night-door", args=[night.pk]), players("Cy")
    assert "Mark as a guest" in helper_client.post(door, {"name": "Cy"}).text
    assert "No longer a guest" in helper_client.post(door, {"guest": cy.pk}).text
    assert "Cy" not in words(client.get("/standings/"))
    assert "Cy Guest" in words(client.get(reverse("public:night", args=[night.season_id, night.pk])))
    helper_client.post(door, {"member": cy.pk})
    assert "Cy" in words(client.get("/standings/"))


def test_the_next_season_starts_with_the_groups_which_are_assigned_beside_the_old_ranks(night, admin_client):
    ann, bo, cy = players("Ann", "Bo", "Cy")
    set_members(night.season_id, {ann: MemberChange(group="One"), bo: MemberChange(True, "Two")}, "ann")
    winter = start_next_season(night.season, "Winter", "ann")
    assert (read_groups(winter.pk), guests_of(winter.pk)) == ({ann.pk: "One", bo.pk: "Two"}, set())
    url = reverse("season-members", args=[winter.pk])
    rows = admin_client.get(url).context["rows"]
    assert [(row["player"], row["old_rank"]) for row in rows] == [(ann, 1), (cy, 2), (bo, None)]
    set_members(winter.pk, {bo: MemberChange(guest=True)}, "the door, meanwhile")
    form = {f"initial-{row[name].name}": row[name].value() for row in rows for name in ("group", "guest")}
    admin_client.post(url, form | {f"group{cy.pk}": "two", f"group{bo.pk}": "Two", "group_best": 2})
    assert (read_groups(winter.pk), guests_of(winter.pk)) == ({bo.pk: "Two", cy.pk: "Two"}, {bo.pk})


def test_closing_a_night_ends_on_its_news_with_even_the_last_result_in(night, helper_client):
    set_club("The Owls", "en-gb", "", "ann")
    describe_night(a_night(night.season, datetime.date(2090, 10, 13)).pk, "ann", venue="The Bell")
    report_final_counts(a_table(night, "Cy", "Bo", "Ann").match_id, FinalCounts((15, 10, 5), 0), "ann")
    assert helper_client.post(reverse("night-close", args=[night.pk]), follow=True).context["text"] == (
        "The Owls\nAutumn · Friday 9 October 2026\n\n"
        "Best of the night\n1. Cy – 20\n2. Ann – 5\n2. Bo – 5\n\n"
        "Leaders of Autumn\n1. Cy – 20\n2. Ann – 15\n3. Bo – 10\n\n"
        "Moving up\n▲2 Cy – now in place 1\n\n"
        "Next night: Friday 13 October 2090 · The Bell"
    )


def test_what_is_shared_is_in_the_clubs_language(night, admin_client):
    set_club("Совы", "ru", "", "ann")
    assert "9 октября 2026" in admin_client.get(reverse("night-news", args=[night.pk])).context["text"]
    assert '<html lang="ru">' in admin_client.get(reverse("season-site", args=[night.season_id])).text


def test_a_laptop_offers_no_link_that_only_it_can_open_and_a_server_offers_them_all(night, admin_client, settings):
    pages = [
        reverse("season-manage", args=[night.season_id]),
        reverse("night-news", args=[night.pk]),
        reverse("standings:nights", args=[night.season_id]),
        reverse("accounts"),
    ]
    admin_client.post(reverse("invite"))
    for page in pages:
        assert not re.search(r"localhost|webcal|iframe", words(admin_client.get(page, HTTP_HOST="localhost")))
    settings.PUBLIC_URL = SERVER
    manage, news, nights, _accounts = (admin_client.get(page) for page in pages)
    assert f"{SERVER}/standings/{night.season_id}/embed/" in manage.text
    assert news.context["text"].endswith(f"{SERVER}/standings/{night.season_id}/")
    assert f'href="webcal://club.example/standings/{night.season_id}/calendar.ics"' in nights.text


def test_other_sites_can_frame_and_read_the_published_standings_and_nothing_else(night, client, api):
    here = f"/standings/{night.season_id}/"
    framed, data = client.get(f"{here}embed/"), client.get(f"{here}standings.json")
    assert "X-Frame-Options" not in framed
    assert "frame-ancestors *" in framed["Content-Security-Policy"]
    assert data["Access-Control-Allow-Origin"] == "*"
    assert data.json()["results"] == api.get(f"/api/v1/seasons/{night.season_id}/standings/").json()["results"]
    Season.objects.update(published=False)
    for page in ("embed/", "standings.json"):
        gone = client.get(here + page)
        assert (gone.status_code, gone["X-Frame-Options"]) == (404, "DENY")


def test_the_season_as_one_file_has_everything_public_and_nothing_else(tmp_path):
    club = furnish()
    Player.objects.update(contact="07700 900123")
    a_counted_table(a_night(name="Secret season"), Hidden=10, Away=10, Elsewhere=10)
    call_command("export", "site", tmp_path / "autumn.html", season="autumn")
    page = (tmp_path / "autumn.html").read_text(encoding="utf-8")
    for part in ('class="bracket', "<polyline", f'id="player-{club["player_id"]}"', "欧阳娜娜", "data:font/woff2"):
        assert part in page
    for private in ("07700", "Secret", "Hidden", *(club[key] for key in ("personal", "code", "door", "seat"))):
        assert private not in page
    targets = set(re.findall(r'(?:href=|src=|url\()"([^"]*)', page))
    assert {each for each in targets if not each.startswith("data:")} <= {
        f"#{id}" for id in re.findall(r'id="(.*?)"', page)
    }


def test_the_first_start_asks_for_the_clubs_name(client):
    account = {"username": "ann", "password1": "four horses", "password2": "four horses"}
    client.post(first_invitation(), account | {"club": "Совы"}, HTTP_ACCEPT_LANGUAGE="ru")
    assert Club.objects.values_list("name", "language").get() == ("Совы", "ru")


def test_reloading_the_invitation_makes_no_second_one(admin_client):
    page = admin_client.post(reverse("invite"), follow=True)
    assert page.request["REQUEST_METHOD"] == "GET"
    assert admin_client.get(page.request["PATH_INFO"]).context["link"] == page.context["link"] != ""
    Invitation.objects.get().delete()
    assert admin_client.get(page.request["PATH_INFO"]).context["link"] == ""


def test_the_players_list_shows_nights_played_last_seen_and_rank(night, admin_client):
    check_in(night.pk, players("Di", "Ed")[0], "ann")
    shown = words(admin_client.get("/admin/league/player/"))
    assert "Ann 2 9 Oct 2026 1 Bo 2 9 Oct 2026 3 Cy 2 9 Oct 2026 2 Di 0 9 Oct 2026 Ed 0 Not yet" in shown
