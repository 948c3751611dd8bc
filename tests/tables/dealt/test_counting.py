from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from engine.rules import Rules
from league.models import Night
from league.nights import reseating
from league.nights.opening import Bot, open_table, seated_now
from league.sheets.exporting import export_file
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from tables import matches
from tables.dealt import dealing
from tables.models import DealtTable, Seat
from tables.records import record_of
from tests.club import a_night, audit_problems, players, settle, standings
from tests.seats import Phone, play_until, work
from tests.tables.dealt.test_dealing import run_out_the_clock

pytestmark = pytest.mark.django_db


def a_table(*names, **rules):
    seats = [*players(*names), Bot("random"), Bot("random")]
    return open_table(a_night().pk, seats, "ann", rules=Rules(**{"rounds": 2, "chips": 50} | rules))


def scored(table):
    settle()
    assert audit_problems() == []
    return len(standings(table.night.season))


def play_without_the_last(table, phones):
    work(table.match)
    for phone in phones:
        phone.move()
    run_out_the_clock(table.match)
    play_until(table.match, phones, lambda: table.match.status == "finished")


@pytest.mark.parametrize("both_bet", [False, True])
def test_a_match_with_no_rounds_is_void(both_bet):
    table = a_table("Ann", "Ben")
    settle()
    phones = [Phone(table.match, seat) for seat in range(2 * both_bet)]
    work(table.match)
    for phone in phones:
        phone.move()
    matches.call_time(table.match_id, "ann")
    view = Phone(table.match).view
    assert (view["status"], view["counts"], scored(table)) == ("void", False, 0)
    assert "No round was played" in view["counting"]


@pytest.mark.parametrize("ben_sits_down", [False, True])
def test_nobody_scores_against_a_stand_in(ben_sits_down):
    table = a_table("Ann", "Ben")
    ann, _ben = Phone(table.match, 0), Phone(table.match, 1, claim=ben_sits_down)
    assert ann.view["counts"] is None
    play_without_the_last(table, [ann])
    assert (ann.view["counts"], ann.view["counted_places"], scored(table)) == (False, None, 0)


def test_those_who_played_get_the_places_of_the_standings_and_a_record_says_who_did_not():
    table = a_table("Ann", "Ben", "Cat")
    phones = [Phone(table.match, 0), Phone(table.match, 1)]
    play_without_the_last(table, phones)
    view = phones[0].view
    ann, ben = view["chips"][:2]
    assert view["counted_places"] == [1 + (ben > ann), 1 + (ann > ben), None, None, None]
    assert (view["counting"], scored(table)) == ("This match counts, but not for those who made no move: Cat.", 2)
    assert [player.bot for player in record_of(table.match).players] == ["", "", "simple", "random", "random"]


@pytest.mark.parametrize(("what", "extension"), [("results", "csv"), ("matches", "jsonl")])
def test_an_export_gives_no_points_to_someone_who_made_no_move(what, extension):
    table = a_table("Ann", "Ben", "Cat")
    play_without_the_last(table, [Phone(table.match, 0), Phone(table.match, 1)])
    settle()
    season = table.night.season
    exported = export_file(season, what, extension)
    import_results(read_file(exported, None), season.name, "ann")
    assert (Night.objects.get().tables.count(), len(standings(season))) == (1, 2)
    copy, _plan = import_results(read_file(exported, None), "Copy", "ann")
    assert standings(copy) == standings(season)


def test_one_person_with_bots_is_told_from_the_start(admin_client):
    match = a_table("Ann").match
    ann = Phone(match, 0)
    for page in (reverse("match-seats", args=[match.pk]), match.get_absolute_url(), ann.link.get_absolute_url()):
        assert "that takes at least two people" in admin_client.get(page).text
    assert ann.view["counts"] is False


def test_a_friendly_is_not_said_to_count():
    match = a_table("Ann", "Ben").match
    Night.objects.update(weight=0)
    assert "friendly" in Phone(match).view["counting"]


@pytest.mark.parametrize("on_a_break", [True, False])
def test_calling_time_makes_the_last_deal_at_once(on_a_break):
    table = a_table("Ann", "Ben", rounds=200, chips=1000, leftover="deal_off", betting="every_horse")
    match, phones = table.match, [Phone(table.match, 0), Phone(table.match, 1)]
    play_until(match, phones, lambda: any(match.state.pots.values()))
    for phone in phones:
        phone.set_away(on_a_break)
    assert matches.call_time(match.pk, "ann").match.status == "finished"
    assert (seated_now(table.night), sum(phones[0].view["pots"].values())) == ({}, 0)


@pytest.mark.parametrize("change", [reseating.substitute, reseating.swap_player])
def test_a_seat_that_changes_hands_has_a_new_link_and_name(change):
    table = a_table("Ann", "Ben")
    ann, ben = Phone(table.match, 0), Phone(table.match, 1)
    work(table.match)
    change(table, 0, players("Cat")[0], "ann", "Ann went home")
    assert (ann.get().status_code, ann.claim(move_here=True).status_code) == (404, 404)
    Phone(table.match, 0).move()
    seat = ben.view["seats"][0]
    assert (seat["name"], seat["took_part"], seat["moved_in"]) == ("Cat", True, [])


def test_a_claim_whose_answer_was_lost_can_be_made_again():
    phone = Phone(a_table("Ann", "Ben").match, 0, claim=False)
    assert [phone.claim(device=own).status_code for own in ("short", "a" * 20, "b" * 20, "a" * 20)] == [
        400,
        200,
        409,
        200,
    ]
    assert phone.view["seats"][0]["moved_in"] == []


def test_upgrading_takes_a_result_only_from_someone_who_never_opened_their_seat():
    table = a_table("Ann", "Ben", "Cat")
    ann, _ben = Phone(table.match, 0), Phone(table.match, 1)
    play_without_the_last(table, [ann])
    Seat.objects.update(took_part=True)
    assert scored(table) == 3
    migration = import_module("tables.migrations.0006_took_part")
    migration.mark_those_who_cannot_have_moved(apps, SimpleNamespace(connection=connection))
    assert [seat.place is not None for seat in table.match.seats.all()] == [True, True, False, True, True]
    assert audit_problems() == []


def test_someone_alone_with_bots_is_never_timed_out():
    match = a_table("Ann").match
    ann = Phone(match, 0)
    play_until(match, [ann], lambda: ann.view["decision"] == "next" or DealtTable.objects.get().deadline)
    assert (ann.view["alone"], ann.view["seconds_left"], dealing.overdue()) == (True, None, [])
