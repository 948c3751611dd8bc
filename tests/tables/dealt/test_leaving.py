"""Leaving a dealt table, and calling time at one."""

import pytest
from django.urls import reverse
from django.utils import timezone

from league.nights.opening import Bot, open_table
from tables import between_rounds, matches
from tables.models import DealtTable
from tests.club import a_night, audit_problems, players, settle
from tests.seats import Phone, a_dealt_match, work

pytestmark = pytest.mark.django_db


def finish_round(match, phones):
    before = match.state.rounds_played
    while match.state.rounds_played == before:
        next(phone for phone in phones if phone.view["decision"]).move()
        work(match)


@pytest.fixture
def table():
    match = a_dealt_match("Ann", "Ben", "simple", "simple")
    phones = [Phone(match, 0), Phone(match, 1)]
    work(match)
    return match, phones


def sheet(match):
    return [(entry.kind, entry.by) for entry in match.sheet][1:]


@pytest.mark.parametrize("way", ["page", "api", "function"])
def test_the_round_in_hand_is_played_out_and_everyone_is_told(table, api, admin_client, way):
    match, (ann, ben) = table
    deal = ann.view["round"]["commitment"]
    for _twice in range(2):
        if way == "page":
            assert admin_client.post(reverse("match-leave", args=[match.pk]), {"seat": 1}).status_code == 302
        elif way == "api":
            assert api.put(f"/api/v1/matches/{match.pk}/leavers/1/", {}).status_code < 300
        else:
            matches.leave(match.pk, 1, "ann")
    work(match)
    assert (ann.view["round"]["commitment"], ann.view["leaving"]) == (deal, ["Ben leaves after round 1."])
    finish_round(match, [ann, ben])
    assert sheet(match) == [("round", "the dealer"), ("leave", "admin" if way == "page" else "ann")]
    assert (ann.view["waiting_for"], ann.view["leaving"], match.waiting.count()) == ([0], [], 0)
    settle()
    assert audit_problems() == []


def test_between_rounds_they_go_at_once_and_nobody_waits_for_them(table):
    match, (ann, ben) = table
    finish_round(match, [ann, ben])
    assert matches.leave(match.pk, 1, "ann").match.state.leavers == (1,)
    assert ann.view["waiting_for"] == [0]


def test_bots_finish_the_round_of_the_only_person_who_has_walked_away():
    match = a_dealt_match("Ann", "simple", "simple", rounds=2)
    Phone(match, 0)
    work(match)
    matches.leave(match.pk, 0, "ann")
    work(match)
    assert DealtTable.objects.filter(deadline__isnull=False).update(deadline=timezone.now())
    work(match)
    assert (match.status, match.state.leavers) == ("finished", (0,))


def test_a_departure_can_be_undone_while_it_waits_and_holds_if_time_is_called(table):
    match, phones = table
    finish_round(match, phones)
    for phone in phones:
        phone.move()
    work(match)
    for seat in (0, 1):
        matches.leave(match.pk, seat, "ann")
    between_rounds.withdraw(match.pk, "leave", 0, "ann")
    state = matches.call_time(match.pk, "ann").match.state
    assert (state.rounds_played, state.leavers, state.places[1]) == (1, (1,), 4)


def test_calling_time_says_first_whether_the_match_will_count(table, admin_client):
    match, phones = table
    form = reverse("match-time", args=[match.pk])
    assert "the match will be void" in admin_client.get(form).text
    finish_round(match, phones)
    assert "where it stands, and counts." in admin_client.get(form).text
    match.seats.update(took_part=False)
    assert "where it stands, and doesn" in admin_client.get(form).text


def test_the_console_says_so_too(admin_client):
    night = a_night()
    table = open_table(night.pk, [*players("Ann", "Ben"), Bot("simple")], "ann")
    assert "the match will be void" in admin_client.get(reverse("night-time", args=[night.pk, table.sitting])).text
