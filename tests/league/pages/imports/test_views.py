import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from league.models import Night, Player, Season
from league.players.roster import add_player
from tests.club import SAMPLES


def upload(client, data):
    answer = client.post(reverse("import"), {"file": SimpleUploadedFile("sheet.csv", data), "season": "Autumn"})
    return answer.url


def store(client, url, **answers):
    reading = client.post(url, answers).context["reading"]
    return client.post(url, answers | {"store": reading})


def test_the_preview_suggests_a_near_match_and_stores_nothing_until_asked(admin_client):
    zoe = add_player("Zoe Marsh", "ann")
    url = upload(admin_client, (SAMPLES / "small.csv").read_bytes())
    assert "The same as Zoe Marsh" in admin_client.get(url).text
    assert (Season.objects.count(), Player.objects.count()) == (0, 1)
    assert store(admin_client, url, **{"person:zoëmarsh": zoe.pk}).status_code == 302
    assert (zoe.participations.count(), Player.objects.count()) == (4, 11)
    assert "imported already" in admin_client.get(url, follow=True).text


def test_columns_and_the_order_of_dates_can_be_put_right_in_the_preview(admin_client):
    url = upload(admin_client, b"date,wer,chips\n03/04/2026,Ann,12\n,Bo,9\n,Cy,8")
    assert "No player column" in store(admin_client, url).text
    assert "day first or month first" in store(admin_client, url, **{"role:wer": "player"}).text
    store(admin_client, url, order="month", **{"role:wer": "player"})
    assert str(Night.objects.get().date) == "2026-03-04"


def test_a_reading_that_was_not_previewed_is_shown_and_not_stored(admin_client):
    url = upload(admin_client, b"date,player,chips\n2026-10-02,Ann,3\n,Bo,2\n,Cy,1")
    answer = admin_client.post(url, {"store": admin_client.get(url).context["reading"], "role:chips": "place"})
    assert (answer.status_code, Season.objects.count()) == (200, 0)


@pytest.mark.parametrize("data", [b"\x89PNG" + bytes(range(256)), b"{", b"<script>,b,c\n1,2,3"])
def test_a_file_that_is_no_sheet_gets_a_problem_as_text(admin_client, data):
    page = admin_client.get(upload(admin_client, data)).text
    assert "1 problem to mend" in page
    assert "<script>," not in page


def test_an_export_is_a_download_with_a_safe_name(admin_client):
    season = Season.objects.create(name='Ձմեռ "26"/..')
    answer = admin_client.get(reverse("export", args=[season.pk, "results", "xlsx"]))
    assert answer["Content-Disposition"].endswith("-26-results.xlsx")
    assert admin_client.get(reverse("export", args=[season.pk, "matches", "xlsx"])).status_code == 404


def test_a_helper_cannot_import(helper_client):
    assert helper_client.get(reverse("import")).status_code == 403
