import re

import pytest

from league.models import Night, Player
from tests.club import a_night, a_table
from tests.league.nights.steps import crowd, draft, finish, seated, start

pytestmark = pytest.mark.django_db


def test_the_menu_marks_the_part_that_a_page_belongs_to(admin_client):
    night = a_night()
    match = a_table(night, *"ABC").match
    parts = {
        "/admin/": "Tonight",
        night.get_absolute_url(): "Nights",
        match.get_absolute_url(): "Nights",
        f"/admin/standings/{night.season_id}/": "Standings",
        f"/admin/seasons/{night.season_id}/": "Settings",
        f"/admin/standings/{night.season_id}/nights/": "Nights",
        f"/admin/players/{Player.objects.first().pk}/link/": "Players",
    }
    for path, part in parts.items():
        assert re.findall(r'(?s)aria-current="page"\s*><span.*?</span>(\w+)', admin_client.get(path).text) == [part]


def test_a_night_that_was_never_played_can_be_deleted_from_the_calendar(admin_client):
    night = a_night()
    crowd(night, 4)
    draft(night)
    url = f"/admin/league/night/{night.pk}/delete/"
    assert url in admin_client.get(f"/admin/nights/{night.pk}/move/").text
    admin_client.post(url, {"post": "yes"})
    assert not Night.objects.exists()


def test_a_night_goes_on_after_a_player_in_its_draft_is_deleted(admin_client):
    night = a_night()
    mistake, *_others = crowd(night, 9)
    draft(night)
    admin_client.post(f"/admin/league/player/{mistake.pk}/delete/", {"post": "yes"})
    for page in ("", "wall/", "seating/", "cards/"):
        assert admin_client.get(f"/admin/nights/{night.pk}/{page}").status_code == 200
    start(night)
    assert [len(table) for table in seated(night)] == [4, 4]
    finish(night)


@pytest.mark.parametrize("path", ["/admin/", "/admin/password_change/", "/admin/import/", "/admin/league/player/add/"])
def test_labels_take_no_colon(admin_client, path):
    labels = re.findall(r"<label[^>]*>([^<]+)</label>", admin_client.get(path).text)
    assert labels
    assert not [label for label in labels if label.strip().endswith(":")]
