"""Enter results, as its form is sent."""

import datetime

import pytest

from engine.counting import other_starting_chips
from league.models import Night, Player
from league.nights.room import Room
from league.nights.sittings import start_on_paper
from league.seasons.current import club_today
from league.seasons.starting import start_season
from tables.models import Match
from tests.club import a_counted_table, a_night, a_table, audit_problems, players, settle, standings
from tests.league.nights.steps import arrive, draft

pytestmark = pytest.mark.django_db

FOUR = {"Ann": 20, "Bob": 9, "Cy": 6, "Di": 2}


def typed(*tables, **more):
    form = {"date": "2026-10-02", "chips": 10, "usual_chips": 10, "key": "k"}
    for index, table in enumerate(tables):
        for row, (name, chips) in enumerate(table.items()):
            form |= {f"new{index}-name{row}": name, f"new{index}-chips{row}": chips}
    return form | more


def counts(table, *chips):
    return {f"{table.match_id}-chips{seat}": count for seat, count in enumerate(chips)}


@pytest.fixture
def send(admin_client):
    start_season("Autumn", "ann")
    return lambda form: admin_client.post("/admin/results/", form)


@pytest.mark.parametrize(
    ("form", "why"),
    [
        (typed(FOUR | {"Di": "two"}), "Type whole numbers only."),
        (typed(FOUR | {"Di": ""}), "How many chips had Di?"),
        (typed(FOUR | {"": 3}), "Whose chips are these?"),
        (typed(FOUR | {"ANN": 3}), "ANN is in two seats"),
        (typed(FOUR, {"Ed": 10, "Flo": 10}), "three to eight players, not 2"),
        (typed(FOUR, date="2199-01-01"), "That date has not come yet."),
        (typed(FOUR, date="Friday"), "Enter a valid date."),
    ],
)
def test_a_slip_is_named_and_what_was_typed_stays(send, form, why):
    page = send(form).text
    assert why in page
    assert 'value="Bob"' in page
    assert (Night.objects.count(), Player.objects.count()) == (0, 0)


def test_too_many_chips_are_asked_about_until_that_very_sum_is_kept(send):
    assert "These come to 41, but the table had 40." in send(typed(FOUR | {"Di": 6})).text
    assert "These come to 42" in send(typed(FOUR | {"Di": 7}, **{"new0-answer": "keep 41/40"})).text
    for _tap in range(2):
        assert send(typed(FOUR | {"Di": 6}, **{"new0-answer": "keep 41/40"})).status_code == 302
    assert (Match.objects.get().state.miscount, audit_problems()) == (1, [])


@pytest.mark.parametrize(("answer", "miscount", "on_horses"), [("keep", -21, 0), ("horses", 0, 21)])
def test_an_unlikely_shortfall_is_a_miscount_or_was_on_the_horses(send, answer, miscount, on_horses):
    form = typed(FOUR | {"Ann": 2}, {"Ed": 10, "Flo": 10, "Gus": 10})
    assert "The rest is on the horses" in send(form).text
    send(form | {"new0-answer": f"{answer} 19/40"})
    state = Match.objects.order_by("pk")[0].state
    assert (state.miscount, state.on_unknown_horses) == (miscount, on_horses)


@pytest.mark.parametrize(
    ("tables", "suggested"),
    [
        ([[30, 28, 20], [40, 20, 15]], 30),
        ([[30, 20, 8, 20]], 20),
        ([[8, 8, 8], [6, 10, 8, 8]], 8),
        ([[8, 8, 8]], None),
        ([[11, 10, 10, 10]], None),
        ([[30, 20, 10], [10, 10, 10]], None),
        ([[0, 0, 0]], None),
    ],
)
def test_other_starting_chips_are_suggested_only_if_every_table_says_so(tables, suggested):
    assert other_starting_chips(tables, 10) == suggested


def test_the_starting_chips_that_are_offered_can_be_taken(send):
    form = typed({"Ann": 30, "Bob": 20, "Cy": 8})
    assert "Yes, 20 each" in send(form).text
    send(form | {"chips": 20})
    assert [seat.net_chips for seat in Match.objects.get().seats.all()] == [10, 0, -12]


def test_a_near_name_and_a_table_entered_twice_each_stop_the_saving_once(send):
    players("Annabel")
    assert 'data-member="Annabel"' in send(typed(FOUR)).text
    assert send(typed(FOUR, warned="name ann")).status_code == 302
    assert "already has these players with these chips" in send(typed(FOUR, key="again")).text
    assert send(typed(FOUR, key="again", warned="again new0")).status_code == 302
    assert (Match.objects.count(), Player.objects.count()) == (2, 5)


def test_a_date_finds_its_own_season(send):
    spring = start_season("Spring", "ann")
    for day in (1, 20):
        a_night(spring, datetime.date(2025, 3, day))
    a_night(start_season("Now", "ann"), club_today())
    send(typed(FOUR, date="2025-03-10"))
    assert len(standings(spring)) == 4


def test_a_seated_table_takes_a_latecomer_and_loses_someone_who_did_not_play(admin_client):
    night = a_night()
    table, waiting = a_table(night, *FOUR), a_table(night, "Ed", "Flo", "Gus")
    form = counts(table, 20, "", 6, 2, 12) | {f"{table.match_id}-absent1": "on", f"{table.match_id}-name4": "Hal"}
    assert admin_client.post(f"/admin/nights/{night.pk}/counts/", form).status_code == 302
    seats = Match.objects.get(pk=table.match_id).seats.values_list("label", "chips")
    assert list(seats) == [("Ann", 20), ("Cy", 6), ("Di", 2), ("Hal", 12)]
    assert (Room(night).unfinished, audit_problems()) == ([waiting], [])


def test_chips_typed_for_seats_that_have_since_changed_are_not_stored(admin_client):
    night = a_night()
    table = a_table(night, *FOUR)
    form = counts(table, 10, 10, 10, 10) | {f"{table.match_id}-seats": "7,8,9,10"}
    assert "have changed meanwhile" in admin_client.post(f"/admin/nights/{night.pk}/counts/", form).text
    assert Room(night).unfinished == [table]


def test_final_chips_are_corrected_on_the_same_form(admin_client):
    table = a_counted_table(a_night(), **FOUR)
    old_address = f"/admin/matches/{table.match_id}/entries/{table.match.sheet.last().pk}/correct/"
    page = admin_client.get(old_address).url
    assert 'value="20"' in admin_client.get(page).text
    assert "Keep it as written" in admin_client.post(page, counts(table, 2, 29, 6, 4)).text
    admin_client.post(page, counts(table, 2, 29, 6, 2))
    assert (standings(table.night.season)[0]["player"], audit_problems()) == ("Bob", [])


def test_someone_who_goes_home_from_a_night_on_paper_is_taken_off_their_later_tables(admin_client, client):
    night = a_night(date=club_today())
    ann, *_others = arrive(night, list(FOUR))
    start_on_paper(night.pk, draft(night).pk, "ann")
    assert client.get(f"/me/{ann.link_key}/").text.count("felt own-seat") == 3
    for page, each in (("seating", "Sitting 1, by name"), ("score-sheets", "Table 1, sitting 1")):
        assert each in admin_client.get(f"/admin/nights/{night.pk}/{page}/").text
    seat = ann.participations.get(table__sitting=2)
    for _click in range(2):
        admin_client.post(f"/admin/matches/{seat.table.match_id}/absent/", {"seat": seat.pk, "later": "on"})
    settle()
    assert [len(table.match.labels) for table in Room(night).tables] == [4, 3, 3]
    assert (Room(night).gone, audit_problems()) == ([ann], [])


def test_a_table_that_really_had_twenty_each_has_its_rules_corrected(admin_client):
    table = a_table(a_night(), *FOUR)
    form = {"chips": 20, "ante": 1, "bet": 1, "rounds": 10, "reason": "They took twenty"}
    admin_client.post(f"/admin/matches/{table.match_id}/rules/correct/", form)
    assert Match.objects.get().state.chips == (20,) * 4
