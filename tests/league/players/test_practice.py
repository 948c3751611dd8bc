import pytest
from django.urls import reverse

from engine.errors import Conflict
from engine.rules import PRESETS, Rules
from league.models import Practice
from league.nights.opening import Bot, open_table
from league.players import practice
from league.players.anonymising import anonymise_player
from league.players.practice import open_practice
from league.seasons.current import club_today
from league.seasons.house_rules import set_season_rules
from tables.matches import call_time
from tables.models import Match
from tests.club import a_night, audit_problems, players, settle, standings
from tests.seats import Phone, play_until

FORM = {"game": "club", "bots": 2, "bot": "simple", "guests": 0}


@pytest.fixture
def zoe(db):
    return players("Zoë")[0]


def page(player):
    return reverse("practice", args=[player.link_key])


def test_a_practice_table_has_the_clubs_rules_gives_hints_and_never_counts(zoe, client):
    season = a_night().season
    set_season_rules(season.pk, Rules(rounds=2, chips=30), "ann")
    client.post(page(zoe), FORM | {"guests": 1})
    match = Match.objects.get()
    assert (match.labels, match.rules.chips) == (["Zoë", "Guest 1", "Bot 3 (simple)", "Bot 4 (simple)"], 30)
    phones = [Phone(match, 0), Phone(match, 1)]
    assert phones[1].link.key in client.get(page(zoe)).text
    assert phones[0].view["hints"]
    play_until(match, phones, lambda: match.status == "finished")
    settle()
    assert (standings(season), audit_problems()) == ([], [])


def test_with_no_friends_it_leads_straight_to_the_seat(zoe, client):
    answer = client.post(page(zoe), FORM | {"game": "Michigan"})
    seat = Practice.objects.get().seat
    assert (answer.url, seat.match.rules) == (seat.link.get_absolute_url(), PRESETS["Michigan"])


@pytest.mark.parametrize("seats", [{"bots": 1}, {"bots": 7, "guests": 1}])
def test_it_needs_three_to_eight_seats(zoe, client, seats):
    assert "three to eight" in client.post(page(zoe), FORM | seats).text
    assert not Match.objects.exists()


def test_three_can_be_open_until_one_is_ended_by_its_owner(zoe, client):
    first, *_others = (open_practice(zoe.pk, Rules(), ["random"] * 2) for _table in range(3))
    assert "You have 3 practice tables open" in client.post(page(zoe), FORM).text
    assert client.post(reverse("practice-end", args=[players("Kofi")[0].link_key, first.pk])).status_code == 404
    client.post(reverse("practice-end", args=[zoe.link_key, first.pk]))
    assert client.post(page(zoe), FORM).status_code == 302


def test_a_double_tap_opens_one_table_and_a_fresh_form_another(zoe, client):
    def form():
        return FORM | {"after": client.get(page(zoe)).context["form"]["after"].value()}

    tapped = form()
    assert client.post(page(zoe), tapped).url == client.post(page(zoe), tapped).url
    client.post(page(zoe), form())
    assert Match.objects.count() == 2


def test_the_personal_page_lists_finished_matches_with_their_replays(zoe, client):
    practised = open_practice(zoe.pk, Rules(rounds=1), ["random"] * 2).seat.match
    at_a_night = open_table(a_night().pk, [zoe, Bot("simple"), Bot("simple")], "ann", rules=Rules(rounds=1)).match
    for match in (practised, at_a_night):
        play_until(match, [Phone(match, 0)], lambda match=match: match.status == "finished")
    listed = client.get(reverse("personal", args=[zoe.link_key])).text.split("Your finished matches")[1]
    assert f"Place {practised.state.places[0]}" in listed
    assert "Didn't count" in listed
    assert all(f"{Phone(match).link.key}/rounds/1/" in listed for match in (practised, at_a_night))


def test_only_so_many_can_be_opened_in_a_day(zoe, monkeypatch):
    monkeypatch.setattr(practice, "MOST_IN_A_DAY", 2)
    for _table in range(2):
        call_time(open_practice(zoe.pk, Rules(), ["random"] * 2).seat.match_id, "Zoë")
    with pytest.raises(Conflict, match="2 practice tables in a day"):
        open_practice(zoe.pk, Rules(), ["random"] * 2)


def test_anonymising_reaches_practice_tables(zoe):
    match = open_practice(zoe.pk, Rules(), ["random"] * 2).seat.match
    anonymise_player(zoe.pk, "ann")
    assert match.labels[0] == f"Former player {zoe.pk}"


def test_the_personal_page_leads_to_a_dealt_seat_at_a_night(zoe, client):
    match = open_table(a_night(date=club_today()).pk, [Bot("simple"), zoe, Bot("simple")], "ann").match
    assert Phone(match, 1, claim=False).link.key in client.get(reverse("personal", args=[zoe.link_key])).text
