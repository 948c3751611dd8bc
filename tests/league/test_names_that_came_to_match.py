"""Սևակ and ՍԵՎԱԿ are one name, but a club that stored them as two players keeps both."""

import importlib
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from league.models import Alias, Player
from league.names import name_key, plain_words
from league.players.lookup import find_player, look_up, member_called
from league.players.roster import add_player, rename_player
from league.sheets.importing import import_results
from league.sheets.planning import read_file

pytestmark = pytest.mark.django_db


def stored_earlier(*names):
    """With the keys that they had, and then upgraded."""
    players = [Player.objects.create(name=name, key=name.casefold()) for name in names]
    Alias.objects.create(player=players[0], key="Արև".casefold())
    migration = importlib.import_module("league.migrations.0008_armenian_names")
    migration.respell_keys(apps, SimpleNamespace(connection=connection))
    return [Player.objects.get(pk=player.pk) for player in players]


def imported(*names):
    sheet = f"date,{','.join(names)}\n2026-03-06,15,10,5"
    return import_results(read_file(sheet.encode(), None), "Autumn", "ann")[1]


def test_they_are_one_name_at_the_door_and_in_a_sheet():
    [sevak] = stored_earlier("Սևակ")
    assert (sevak.key, plain_words("Սևակ")) == (name_key("ՍԵՎԱԿ"), plain_words("ՍԵՎԱԿ"))
    assert look_up("ՍԵՎԱԿ", [sevak]).certain == look_up("սեվ", [sevak]).certain == member_called("ԱՐԵՎ") == sevak
    assert len(imported("ՍԵՎԱԿ", "Անի", "Արամ").people.new) == 2
    assert add_player("ՍԵՎԱԿ", "ann").tag == "2"


def test_two_who_were_stored_stay_two_and_each_is_found_by_their_own_spelling():
    both = stored_earlier("Սևակ", "ՍԵՎԱԿ")
    assert [player.label for player in both] == ["Սևակ", "ՍԵՎԱԿ"]
    assert look_up("սևակ", both)[:2] == (None, both)
    assert [find_player(each.name, both) for each in both] == [member_called(each.name) for each in both] == both
    imported("Սևակ", "ՍԵՎԱԿ", "Անի")
    assert [player.participations.get().seat.chips for player in both] == [15, 10]
    assert imported("Սևակ", "ՍԵՎԱԿ", "Անի").already_stored == 1


def test_either_can_be_edited_and_renamed(admin_client):
    both = stored_earlier("Սևակ", "ՍԵՎԱԿ")
    for player in both:
        url = reverse("admin:league_player_change", args=[player.pk])
        assert admin_client.post(url, {"name": player.name, "contact": "555"}).status_code == 302
    assert [rename_player(each.pk, f"Սևակ {each.pk}", "", "ann").contact for each in both] == ["555", "555"]
