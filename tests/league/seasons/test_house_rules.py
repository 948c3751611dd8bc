import pytest
from django.urls import reverse

from engine.rules import PRESETS, Rules
from league.models import Night, Table
from tests.club import a_night, a_table, players
from tests.tables.rules.test_pages import sent

pytestmark = pytest.mark.django_db


def test_a_nights_rules_stay_as_saved_and_a_match_keeps_its_rules(admin_client):
    night = a_night()
    table = a_table(night, "Ann", "Ben", "Cat")
    admin_client.post(reverse("night-rules", args=[night.pk]), sent(Rules(rounds=6)))
    admin_client.post(reverse("season-rules", args=[night.season_id]), sent(Rules(chips=20)))
    assert Night.objects.get().rules == Rules(rounds=6)
    assert Table.objects.get(pk=table.pk).match.rules == Rules()
    assert "after 6 rounds" in admin_client.get(reverse("night-rules-sheet", args=[night.pk])).text


def test_a_night_can_follow_its_season_again_and_one_stored_as_differences_still_does(admin_client):
    night = a_night()
    Night.objects.update(rule_changes={"rounds": 6})
    admin_client.post(reverse("season-rules", args=[night.season_id]), sent(Rules(chips=20)))
    assert Night.objects.get().rules == Rules(chips=20, rounds=6)
    admin_client.post(reverse("night-rules", args=[night.pk]), sent(Rules(chips=5), follow_season=""))
    assert Night.objects.get().rules == Rules(chips=20)


def test_season_rules_that_would_leave_a_night_with_no_stakes_are_refused(admin_client):
    night = a_night()
    Night.objects.update(rule_changes={"ante": 0})
    page = admin_client.post(reverse("season-rules", args=[night.season_id]), sent(Rules(bet=0, chips=77))).text
    assert "With the changes made for Friday 2 October 2026" in page
    assert 'value="77"' in page
    assert Night.objects.get().season.rules == Rules()


def open_with(client, night, **values):
    players("Ann", "Ben", "Cat")
    return client.post(reverse("open-table", args=[night.pk]), {"first_dealer": 0, "seat0": "Ann", **values})


def test_an_organiser_opens_a_table_with_bots_and_rules_of_its_own(admin_client):
    answer = open_with(admin_client, a_night(), bots=2, bot="strong", own_rules="on", **sent(PRESETS["British"]))
    match = Table.objects.get().match
    assert (match.rules, [seat.bot for seat in match.seats.all()]) == (PRESETS["British"], ["", "strong", "strong"])
    assert answer.url == reverse("match-seats", args=[match.pk])


def test_a_helper_cannot_change_rules(helper_client):
    night = a_night()
    assert helper_client.post(reverse("night-rules", args=[night.pk]), sent(Rules(chips=5))).status_code == 403
    open_with(helper_client, night, seat1="Ben", seat2="Cat", own_rules="on", **sent(Rules(chips=5)))
    assert Table.objects.get().match.rules == Rules()
