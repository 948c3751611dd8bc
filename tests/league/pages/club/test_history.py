import datetime
import json
import re

import pytest
from django.utils.html import strip_tags

from engine.events import RoundReport
from league.nights.closing import close_night
from league.players.anonymising import anonymise_player
from league.players.merging import merge_players
from league.players.roster import rename_player
from league.seasons.calendar import move_night
from tables import facts
from tables.history import record_change
from tables.models import Change, Match
from tests.club import WORKED, a_table, play, players


def test_no_sentence_or_name_is_stored(night, admin_client):
    table = a_table(night, "North", "East", "West")
    admin_client.post(f"/admin/matches/{table.match_id}/leave/", {"seat": 1})
    assert Match.objects.values_list("title", "title_fact").get() == (
        "",
        {"kind": "table", "values": {"number": 1, "sitting": 1}},
    )
    by, what, what_fact = Change.objects.values_list("by", "what", "what_fact").first()
    assert (by, what, what_fact["kind"]) == ("admin", "", "left")
    assert "East" not in json.dumps(list(Change.objects.values()), default=str)
    assert (Change.objects.first().by, Change.objects.first().what) == ("admin", "East left the match")


def test_a_line_is_made_when_it_is_shown(night, monkeypatch):
    match = a_table(night, "North", "East", "West").match
    monkeypatch.setitem(facts.SENTENCES, "table", "%(sitting)s/%(number)s")
    match.refresh_from_db()
    match.save()
    assert (match.title, Match.objects.values_list("title", flat=True).get()) == ("1/1", "")


def test_a_title_can_still_be_set_as_text(night):
    match = a_table(night, "North", "East", "West").match
    match.title = "The window table"
    match.save()
    assert Match.objects.get().title == "The window table"


def test_lines_follow_a_rename_and_a_merge_and_lose_old_names_with_their_owner(db):
    one, other = players("Jörg Weiß", "J. Weiss")
    rename_player(one.pk, "George White", "", "ann")
    merge_players(other.pk, one.pk, "ann")
    assert [change.what for change in Change.objects.all()] == [
        "Merged J. Weiss into George White",
        "Renamed Jörg Weiß to George White",
        "Added George White",
        "Added George White",
    ]
    anonymise_player(one.pk, "ann")
    assert not re.search("Wei|White", json.dumps(list(Change.objects.values()), default=str))


def test_what_is_deleted_is_still_named(admin_client):
    (player,) = players("Tom Hay")
    admin_client.post(f"/admin/league/player/{player.pk}/delete/", {"post": "yes"})
    assert [change.what for change in Change.objects.all()] == ["Deleted Tom Hay", "Added Tom Hay"]


def test_a_line_names_its_night_and_links_to_it(night, admin_client):
    match = play(a_table(night, "North", "East", "West", rounds=2).match, *WORKED)
    record_change("ann", "Something from before there were facts", match=match)
    move_night(night.pk, datetime.date(2026, 10, 3), None, "ann")
    close_night(night.pk, "ann")
    page = admin_client.get("/admin/history/").text
    assert page.count(f'<a href="/admin/nights/{night.pk}/">Saturday 3 October 2026</a>') == 3
    assert "Something from before there were facts" in page
    assert "Moved the night of 2 Oct 2026 to 3 Oct 2026" in page


@pytest.mark.parametrize("page", ["/admin/history/", "/admin/matches/{}/"])
def test_a_corrected_bet_shows_what_was_and_what_is(night, admin_client, api, page):
    match = play(a_table(night, "North", "East", "West").match, WORKED[0])
    mended = RoundReport.from_json(WORKED[0] | {"bets": [{"AH": 1}, {"QD": 1}, {"JS": 1}]}).to_json()
    api.post(f"/api/v1/matches/{match.pk}/rounds/1/corrections/", mended | {"reason": "misheard"})
    text = " ".join(strip_tags(admin_client.get(page.format(match.pk)).text).split())
    assert "Was Round 1: Bets: North A♥, East A♥, West J♠. North took J♠. East went out." in text
    assert "Now Round 1: Bets: North A♥, East Q♦, West J♠. North took J♠. East went out." in text
