import json
import re
from decimal import Decimal
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from engine.errors import Conflict
from engine.rules import Rules
from league.backups.restoring import restore_backup
from league.models import Player
from league.nights.arrivals import arrive
from league.nights.opening import open_table
from league.nights.reseating import add_latecomer
from league.players.anonymising import anonymise_player
from league.players.merging import merge_players
from league.players.practice import open_practice
from league.players.redacting import Redactor
from league.players.roster import add_player, rename_player, renew_link
from league.seasons.adjusting import add_adjustment
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from tables import matches
from tables.corrections import undo_last
from tables.history import record_change
from tables.models import Change, Seat
from tests import released
from tests.club import WORKED, a_night, a_table, players
from tests.seats import Phone

pytestmark = pytest.mark.django_db


def everything_stored():
    return str([list(model._base_manager.values()) for model in apps.get_models()])


def lines():
    return {change.pk: (change.by, change.what, change.reason) for change in Change.objects.all()}


def anonymise(label):
    (player,) = [player for player in Player.objects.all() if player.label == label]
    return anonymise_player(player.pk, "ann").name


@pytest.mark.django_db(transaction=True)
def test_in_a_released_club_only_their_own_lines_change(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    restore_backup(released.BACKUP, replace=False)
    before = lines()
    _tom, may, georg = anonymise("Tom"), anonymise("May"), anonymise("Georg White")
    assert {new for pk, new in lines().items() if before.get(pk, new) != new} == {
        ("ann", "Reopened the night of Friday 1 May 2026", f"{may} asked"),
        ("ann", f"Renamed {georg} to {georg}", ""),
        ("ann", f"Seat 1 was Wrong Seat, not {georg}", "Misheard"),
        ("tom", f"Added {georg}, Արամ Գալստյան, 欧阳娜娜, Ida Lund, Raj Mehta, Eve Hart, Liv Berg, Max Roth", ""),
    }
    assert [name for name in ("jörg", "weiß", "weiss", "georg") if name in everything_stored().lower()] == []
    assert Seat.objects.filter(label="Tom Baker").exists()


@pytest.mark.parametrize(
    ("name", "typed", "left"),
    [
        ("Tom", "Tom's phone died, said Tom Baker", "X's phone died, said Tom Baker"),
        ("Tom", "tom baker and Tom Jones, tomorrow, asked tom", "tom baker and Tom Jones, tomorrow, asked tom"),
        ("May", "May may play on 1 May, May 8 or in May", "X may play on 1 May, May 8 or in May"),
        ("Jörg Weiß", "JÖRG WEISS: ring 555-0100", "X: ring …"),
        ("Annie O'Hara", "annie o’hara left", "X left"),
        ("欧阳娜娜", "欧阳娜娜走了", "X走了"),
        ("Eve Hart", "Eve Hart, not Eve Hart (2)", "X, not Eve Hart (2)"),
    ],
)
def test_typed_text_loses_their_name_and_nothing_else(name, typed, left):
    assert Redactor(name, [name], ["Tom Baker", "Eve Hart (2)"], "555-0100", "X").free_text(typed) == left


def test_at_their_own_table_a_first_name_is_enough_unless_it_is_shared():
    for table in (["Ida Lund", "Bo", "Cy"], ["Ida Lund", "Ida Moss", "Di"], ["Ed", "Flo", "Gus"]):
        matches.void(a_table(a_night(name=table[2]), *table).match_id, "ann", "Ida saw the dummy")
    name = anonymise("Ida Lund")
    reasons = Change.objects.exclude(reason="").order_by("pk").values_list("reason", flat=True)
    assert list(reasons) == [f"{name} saw the dummy", "Ida saw the dummy", "Ida saw the dummy"]


@pytest.mark.parametrize(("who", "changed"), [("Tom", [3, 4]), ("Thomas", [0, 1, 2])])
def test_a_name_that_two_people_have_had_is_followed_back_through_old_lines(who, changed):
    first = add_player("Tom", "ann")
    rename_player(first.pk, "Thomas", "", "ann")
    players("Tom", "Baker, Tom")
    Change.objects.all().delete()
    old = ["Added Tom", "Tom left the match", "Renamed Tom to Thomas", "Added Baker, Tom, Tom", "Tom joined late"]
    rows = [record_change("tom", what) for what in [*old, "Started Tom"]]
    conversion = import_module("league.migrations.0010_history_as_facts")
    conversion.history_as_facts(apps, SimpleNamespace(connection=connection))
    assert [(each.what, bool(each.what_fact)) for each in Change.objects.reverse()] == [
        (row.what, True) for row in rows
    ]
    name = anonymise(who)
    assert [at for at, row in enumerate(rows) if lines()[row.pk] != ("tom", row.what, "")] == changed
    assert lines()[rows[3].pk][1] == f"Added Baker, Tom, {name if who == 'Tom' else 'Tom'}"


def test_no_name_stays_after_a_rename_a_merge_an_import_or_an_undone_arrival():
    night = a_night()
    person, duplicate = players("Jörg Weiß", "Joerg Weis")
    table = a_table(night, "A", "B", "C")
    add_latecomer(table, person, "ann", "Jörg Weiß missed the bus")
    undo_last(table.match_id, table.match.sheet.last().pk, "ann")
    record = {"format": "newmarket-match/1", "rules": {"rounds": 1}, "players": ["D", "E", "F"], "first_dealer": 0}
    record |= {"date": "2026-01-02", "rounds": WORKED[:1], "substitutes": [None, "jörg weiß", "Someone Else"]}
    import_results(read_file(json.dumps(record).encode(), None), "Autumn", "ann")
    arrive(night.pk, "joerg weis")
    merge_players(duplicate.pk, person.pk, "ann")
    rename_player(person.pk, "Georg White", "", "ann")
    anonymise("Georg White")
    assert re.findall(r"jörg|joerg|\bwei[sß]|georg", everything_stored().lower()) == []  # "wei" may be in a key
    assert Seat.objects.filter(substitute="Someone Else").exists()


@pytest.mark.parametrize("revoke", [renew_link, lambda player, by: anonymise_player(player.pk, by)])
def test_their_practice_seats_stop_opening(revoke, client):
    (player,) = players("Ida")
    match = open_practice(player.pk, Rules(), ["simple"], guests=1).seat.match
    phones = [Phone(match, 0), Phone(match, 1), Phone(match)]
    revoke(player, "ann")
    assert [phone.get().status_code for phone in phones] == [404] * 3
    assert [client.get(phone.link.get_absolute_url()).status_code for phone in phones] == [404] * 3
    assert Phone(match, 0).get().status_code == 200  # by the new link, with no other device in the way


def test_a_seat_that_opens_from_a_page_loaded_earlier_has_the_name_of_now():
    night, people = a_night(), players("Ida Lund", "B", "C", "Twin")
    name = anonymise("Ida Lund")
    assert open_table(night.pk, people[:3], "ann").match.labels == [name, "B", "C"]
    merge_players(people[3].pk, add_player("Other", "ann").pk, "ann")
    with pytest.raises(Conflict, match="Twin has just been merged"):
        open_table(night.pk, [people[3], *players("D", "E")], "ann")


def test_a_seat_link_cannot_fill_the_history_and_a_new_link_frees_the_seat(admin_client):
    match = open_practice(players("Ida")[0].pk, Rules(), ["simple", "simple"]).seat.match
    phone = Phone(match, 0)
    assert [phone.claim(move_here=True).status_code for _move in range(22)] == [200] * 20 + [409] * 2
    assert match.changes.count() == 20
    admin_client.post(f"/admin/matches/{match.pk}/seats/{phone.link.pk}/replace/")
    assert Phone(match, 0, claim=False).claim(move_here=True).status_code == 200


def test_their_first_name_goes_from_the_reason_of_their_own_adjustment():
    season = a_night().season
    for player in players("Ida Lund", "Bo"):
        add_adjustment(season.pk, player, Decimal(1), "Ida dealt all night", "ann")
    name = anonymise("Ida Lund")
    expected = [f"{name} dealt all night", "Ida dealt all night"]
    assert [each.reason for each in season.adjustments.all()] == expected
    assert [each.reason for each in Change.objects.exclude(reason="").reverse()] == expected
