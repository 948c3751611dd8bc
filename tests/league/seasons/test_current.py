import datetime

import pytest
from django.urls import reverse

from league.models import Club, Season
from league.seasons.calendar import set_cancelled
from league.seasons.club import set_club
from league.seasons.current import club_today, current_night, current_season
from league.seasons.managing import close_season, start_next_season
from league.seasons.starting import start_season
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from tests.club import a_counted_table, a_night

pytestmark = pytest.mark.django_db


def days(count):
    return club_today() + datetime.timedelta(count)


def an_imported_season(date):
    sheet = "date,table,player,chips\n" + "".join(f"{date},1,{name},10\n" for name in ("Ann", "Bo", "Cy"))
    return import_results(read_file(sheet.encode(), None), "Old", "ann")[0]


@pytest.mark.parametrize("closed", [False, True])
def test_publishing_an_old_season_leaves_the_current_one_in_front(client, closed):
    night = a_night(date=days(-7))
    a_counted_table(night, Ann=10, Bo=10, Cy=10)
    an_imported_season(days(-400))
    if closed:
        close_season(night.season_id, "ann")
    Season.objects.update(published=True)
    assert client.get(reverse("public:index")).context["season"] == night.season


def test_a_season_started_early_waits_until_the_one_in_progress_is_over(admin_client):
    autumn = a_counted_table(a_night(date=days(-7)), Ann=10, Bo=10, Cy=10).night.season
    a_night(start_next_season(autumn, "Winter", "ann"), days(60))
    assert admin_client.get("/admin/").context["form"]["season"].initial == autumn
    close_season(autumn.pk, "ann")
    assert current_season().name == "Winter"


def test_a_new_season_comes_before_imported_history():
    new = start_season("New", "ann")
    an_imported_season(days(-40))
    assert current_season() == new


def test_starting_a_cancelled_tonight_puts_it_on_again(admin_client):
    a_counted_table(a_night(date=days(-7)), Ann=10, Bo=10, Cy=10)
    night = a_night(Season.objects.get(), days(0))
    set_cancelled(night.pk, True, "ann")
    page = admin_client.post("/admin/", {"step": "night", "season": night.season_id, "date": night.date}, follow=True)
    assert "It is on again" in page.text
    assert current_night() == night


def test_the_club_sets_its_time_zone_unless_the_environment_has(admin_client, settings, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime.datetime(2026, 10, 2, 23, tzinfo=datetime.UTC))
    form = {"name": "The Owls", "language": "en-gb", "time_zone": "Pacific/Auckland"}
    settings.TIME_ZONE_IS_FIXED = False
    assert "time_zone" in admin_client.post(reverse("club"), form | {"time_zone": "Mars"}).context["form"].errors
    admin_client.post(reverse("club"), form)
    assert club_today() == datetime.date(2026, 10, 3)
    assert admin_client.get(reverse("season-plan", args=[a_night().season_id])).text.count("Pacific/Auckland") == 1
    settings.TIME_ZONE_IS_FIXED = True
    assert club_today() == datetime.date(2026, 10, 2)
    admin_client.post(reverse("club"), form | {"time_zone": "Asia/Yerevan"})
    assert Club.current().time_zone == "Pacific/Auckland"


def test_the_name_heads_the_public_pages_the_wall_and_paper(admin_client, client):
    night = a_night()
    a_counted_table(night, Ann=10, Bo=10, Cy=10)
    Season.objects.update(published=True)
    set_club("The Owls", "en-gb", "", "ann")
    for page in ("/", "/standings/"):
        assert "The Owls</a>" in client.get(page).text
    for name in ("night-wall", "night-seating", "night-sheets", "night-news-print"):
        assert "The Owls" in admin_client.get(reverse(name, args=[night.pk])).text, name
