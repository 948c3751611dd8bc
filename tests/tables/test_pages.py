import datetime

import pytest
from django.utils import timezone

from tables.models import Match
from tests.club import WORKED, a_match, play, settle

pytestmark = pytest.mark.django_db


def test_a_match_is_shown_round_by_round_and_as_a_ledger(admin_client):
    match = play(a_match(), *WORKED)
    settle()
    assert "West +4 from A♥.\nNorth +3 for going out." in admin_client.get(match.get_absolute_url()).text
    rows = admin_client.get(f"{match.get_absolute_url()}ledger/").context["rows"]
    assert [row[1:4] for row in rows[-2:]] == [("A♥", "West", "Claim"), ("Centre", "North", "Going out")]


def test_a_refused_recount_keeps_what_was_typed(admin_client):
    match = play(a_match(), WORKED[0])
    typed = {"seat0": 17, "seat1": 11, "seat2": 8, "AH": 2, "KC": 0, "QD": 0, "JS": 0, "reason": "Counted twice"}
    page = admin_client.post(f"{match.get_absolute_url()}recount/", typed).text
    assert "30 chips, but these add up to 38" in page
    assert 'value="17"' in page and 'value="Counted twice"' in page
    admin_client.post(f"{match.get_absolute_url()}recount/", typed | {"seat1": 3})
    assert play(match).state.chips == (17, 3, 8)


def test_time_cannot_be_called_on_a_table_that_kept_no_rounds(admin_client):
    assert "Enter its final counts" in admin_client.post(f"{a_match().get_absolute_url()}time/").text


def test_the_admin_warns_when_settlement_falls_behind(admin_client):
    a_match()
    assert "waiting to be settled" not in admin_client.get("/admin/").text
    Match.objects.update(changed_at=timezone.now() - datetime.timedelta(minutes=1))
    assert "1 match is waiting to be settled. The worker is busy" in admin_client.get("/admin/").text
    settle()
    assert "waiting to be settled" not in admin_client.get("/admin/").text
