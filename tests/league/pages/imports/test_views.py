import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from league.models import Import, Night, Player, Season
from league.players.roster import add_player
from league.sheets import importing
from tables.models import Match
from tests.club import SAMPLES, a_night, a_table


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
    url = upload(admin_client, b"date,player,rest\n03/04/2026,Ann,5\n,Bo,4\n,Cy,0")
    assert "No column of results" in store(admin_client, url).text
    assert "day first or month first" in store(admin_client, url, **{"role:rest": "chips"}).text
    store(admin_client, url, order="month", **{"role:rest": "chips"})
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


def test_a_question_shows_the_first_table_as_each_answer_would_read_it_and_no_flag(admin_client):
    url = upload(admin_client, (SAMPLES / "misread/year-first-short.csv").read_bytes())
    page = admin_client.get(url)
    assert [str(table.date) for _option, table in page.context["options"]] == ["2006-03-26", "2026-03-06"]
    assert "--yearfirst" not in page.text and 'name="store"' not in page.text
    assert '<option value="year" selected>' in admin_client.post(url, {"answer": "order=year"}).text
    store(admin_client, url, order="year")
    assert str(Night.objects.last().date) == "2026-03-06"


def test_a_sheet_is_mended_without_editing_it(admin_client):
    margaret = add_player("Margaret", "ann")
    url = upload(admin_client, "player,net\nMaggie,25\nŁucja,-5\nCy,-20\nKitty,some".encode("cp1250"))
    answers = {"date": "2026-03-06", "chips": "20", "encoding": "cp1250"}
    assert "Leave out row 5" in store(admin_client, url, **answers).text
    page = store(admin_client, url, leave_out="5", **answers, **{"member:maggie": "Margret"}).text
    assert "No one member is called “Margret”" in page and 'value="Margret"' in page
    store(admin_client, url, leave_out="5", **answers, **{"member:maggie": "margaret"})
    assert margaret.participations.get().seat.net_chips == 25
    assert [player.name for player in Player.objects.order_by("name")] == ["Cy", "Margaret", "Łucja"]


def test_an_answer_that_is_no_answer_is_shown_and_stores_nothing(admin_client):
    page = store(admin_client, upload(admin_client, (SAMPLES / "small.csv").read_bytes()), chips="0", order="x")
    assert (set(page.context["form"].errors), Season.objects.count()) == ({"chips", "order"}, 0)


def test_a_backup_is_pointed_to_the_backups_page(admin_client):
    page = admin_client.get(upload(admin_client, (SAMPLES / "backup-1.zip").read_bytes())).text
    assert re.search(rf'href="{reverse("backups")}"\s*>Go to Backups', page) and "damaged" not in page


def test_a_large_import_asks_first_while_a_table_is_playing(admin_client, monkeypatch):
    monkeypatch.setattr(importing, "LARGE", 35)
    a_table(a_night(), "Ann", "Bo", "Cy")
    url = upload(admin_client, (SAMPLES / "small.csv").read_bytes())
    assert "Tick the box" in store(admin_client, url).text
    assert not Import.objects.exists()
    assert store(admin_client, url, hold_up="on").status_code == 302
    assert "will make it wait" in admin_client.get(reverse("import-undo", args=[Import.objects.get().pk])).text


def test_an_import_is_listed_and_undone_after_a_warning(admin_client):
    store(admin_client, upload(admin_client, (SAMPLES / "small.csv").read_bytes()))
    url = reverse("import-undo", args=[Import.objects.get().pk])
    listed = admin_client.get(reverse("import")).text
    assert url in listed and "sheet.csv" in listed
    assert "Its 8 matches will be void" in admin_client.get(url).text
    assert "8 matches are void" in admin_client.post(url, follow=True).text
    assert "undone already" in admin_client.post(url, follow=True).text
    assert admin_client.get(Match.objects.first().get_absolute_url()).status_code == 200


def test_the_preview_asks_about_unused_chips_a_missing_table_and_a_miscount(admin_client):
    url = upload(admin_client, (SAMPLES / "unread/rebuy-ignored.csv").read_bytes())
    assert "&nbsp;(-6)" in admin_client.get(url).text
    store(admin_client, upload(admin_client, (SAMPLES / "unread/mended-twice-1.csv").read_bytes()))
    url = upload(admin_client, (SAMPLES / "unread/mended-twice-2.csv").read_bytes().replace(b"6,15", b"7,15"))
    assert 'name="keep_miscounts"' in admin_client.get(url).text
    assert 'value="missing=replace"' in admin_client.post(url, {"keep_miscounts": "on"}).text
    assert store(admin_client, url, keep_miscounts="on", missing="replace").status_code == 302
    assert "stay void" in admin_client.get(reverse("import-undo", args=[Import.objects.first().pk])).text
