"""Who is charged what, through all that can happen to a night."""

import datetime
from decimal import Decimal

import pytest

from engine.errors import Conflict
from league.models import Season
from league.money.balances import balance_of, balances
from league.money.book import cash_in_hand, write_line
from league.money.door import everyone_paid, pay_what_is_owed, takings_of
from league.money.fees import change_night_fees, charge_nothing
from league.money.prizes import fund_of
from league.nights.attendance import check_in, check_out, reply, undo_check_in
from league.nights.reseating import substitute, swap_player
from league.nights.room import Room
from league.players.merging import merge_players
from league.seasons.calendar import set_cancelled
from league.seasons.managing import start_next_season
from league.seasons.members import MemberChange, set_members
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.sheets.undoing import undo_import
from league.tournaments.evenings import continue_on
from tests.club import a_counted_table, a_night, a_table, players
from tests.league.money.treasurer import charge, charge_the_usual, owed
from tests.league.nights.steps import arrive
from tests.league.tournaments.playing import a_tournament, count, freeze_out, seat_next

pytestmark = pytest.mark.django_db


def week(number):
    return datetime.date(2026, 10, 2) + datetime.timedelta(weeks=number)


@pytest.fixture
def night():
    night = a_night()
    charge(night.season, table_money="2")
    return night


def test_a_night_keeps_the_fees_that_it_had_when_the_first_person_came():
    free = a_night()
    season, priced, dearer = free.season, a_night(free.season, week(1)), a_night(free.season, week(2))
    arrive(free, "A")
    charge(season, table_money="2", subscription="10")
    arrive(free, "B")
    a_table(priced, *"CDE")
    charge(season, table_money="5", subscription="12")
    arrive(priced, "F")
    arrive(dearer, "AF")
    assert owed() == {"A": 17, "C": 14, "D": 14, "E": 14, "F": 19}


def test_saying_yes_is_not_coming_and_going_home_is(night):
    ann, bob, cy = players("Ann", "Bob", "Cy")
    reply(night.pk, ann, coming=True)
    check_in(night.pk, bob)
    undo_check_in(night.pk, bob)
    charge(night.season, table_money="3")
    check_in(night.pk, cy)
    check_out(night.pk, cy)
    assert owed() == {"Cy": 3}


def test_nobody_came_to_a_cancelled_night_until_it_is_restored(night):
    charge_the_usual(night.season)
    arrive(night, "A")
    set_cancelled(night.pk, True, "ann")
    assert (owed(), fund_of(night).total, fund_of(night.season).total) == ({}, 0, 0)
    set_cancelled(night.pk, False, "ann")
    assert owed() == {"A": 12}


def test_a_substitute_pays_too_and_a_corrected_name_corrects_the_charge(night):
    table = a_table(night, *"ABC")
    substitute(table, 0, *players("S"), "ann")
    swap_player(table, 1, *players("R"), "ann", "Wrong name")
    assert owed() == {"A": 2, "S": 2, "R": 2, "C": 2}


@pytest.mark.parametrize("successor", ["A", "T"], ids=["the owner", "another substitute"])
@pytest.mark.parametrize("said_yes", [False, True])
def test_a_substitute_who_hands_the_seat_on_still_came(night, successor, said_yes):
    table, (stand_in,) = a_table(night, *"ABC"), players("S")
    if said_yes:
        reply(night.pk, stand_in, True)
    substitute(table, 0, stand_in, "ann")
    substitute(table, 0, *players(successor), "ann")
    assert owed() == dict.fromkeys("ABCS" + successor, 2)
    assert stand_in in Room(night).present


def test_someone_whose_substitute_sits_for_a_whole_later_evening_did_not_come_to_it(night):
    a_tournament(night, "ABCD", freeze_out())
    (table,) = seat_next(night)
    substitute(table, table.match.labels.index("A"), *players("S"), "ann")
    count(night, A=10, B=10, C=10, D=10)
    later = continue_on(night.pk, week(1), "ann")
    arrive(later, "BCDS")
    seat_next(later)
    assert owed() == {"A": 2, "B": 4, "C": 4, "D": 4, "S": 4}


def test_todays_guests_apply_to_the_whole_season(night):
    charge_the_usual(night.season)
    (guest,) = arrive(night, "G")
    arrive(a_night(night.season, week(1)), "G")
    assert owed() == {"G": 14}
    set_members(night.season_id, {guest: MemberChange(guest=True)}, "ann")
    assert owed() == {"G": 6}


def test_a_nights_own_fees_stay_and_a_free_night_makes_no_subscription_due(night):
    charge(night.season, subscription="10")
    free = a_night(night.season, week(1))
    change_night_fees(night.pk, "ann", table_money=Decimal(5))
    charge_nothing(free.pk, "ann")
    charge(night.season, table_money="3")
    arrive(night, "A")
    arrive(free, "B")
    assert owed() == {"A": 15}


def test_an_imported_night_is_free_and_undoing_it_keeps_a_player_who_has_paid(night):
    charge_the_usual(night.season)
    sheet = b"date,table,player,chips\n2026-09-04,1,A,12\n2026-09-04,1,B,10\n2026-09-04,1,C,8"
    number = import_results(read_file(sheet, night.season), night.season.name, "ann")[1].number
    arrive(night.season.nights.get(date="2026-09-04"), "L")
    assert owed() == {}
    write_line("payment", Decimal(5), night.season, "ann", player=players("A")[0])
    undo_import(number, "ann")
    assert owed() == {"A": -5}


def test_merging_moves_the_lines_and_charges_one_person_once(night):
    charge(night.season, subscription="10")
    tom, twin = arrive(night, ["Tom", "Thomas"])
    pay_what_is_owed(night, twin, Decimal(12), "ann")
    merge_players(twin.pk, tom.pk, "ann")
    assert (balances(), cash_in_hand()) == ([(tom, 0)], 12)


def test_one_balance_runs_over_all_seasons_and_the_next_has_the_same_fees(night):
    charge(night.season, subscription="10")
    (ann,) = arrive(night, ["Ann"])
    write_line("payment", Decimal(20), night.season, "ann", player=ann)
    arrive(a_night(start_next_season(night.season, "Spring", "ann"), week(20)), ["Ann"])
    assert balance_of(ann) == 4


def test_paid_takes_what_was_shown_once(night):
    (ann,) = arrive(night, ["Ann"])
    with pytest.raises(Conflict, match=r"Ann now owes 2\.00"):
        pay_what_is_owed(night, ann, Decimal(12), "ann")
    for _tap in range(2):
        pay_what_is_owed(night, ann, Decimal(2), "ann")
    assert (owed(), cash_in_hand()) == ({}, 2)


def test_everyone_paid_covers_the_night_and_neither_old_debts_nor_what_is_paid_already(night):
    arrive(night, ["Debtor", "Absent"])
    tonight = a_night(night.season, week(1))
    _debtor, ahead, half, _new = arrive(tonight, ["Debtor", "Ahead", "Half", "New"])
    write_line("payment", Decimal(10), night.season, "ann", player=ahead)
    write_line("waiver", Decimal(1), night.season, "ann", player=half, night=tonight)
    assert [everyone_paid(tonight, "ann") for _tap in range(2)] == [5, 0]
    assert owed() == {"Debtor": 2, "Absent": 2, "Ahead": -8}
    takings = takings_of(tonight)
    assert (takings.in_the_tin, len(takings.paid_together)) == (5, 3)
    assert [each.player.name for each in takings.unpaid] == ["Debtor"]


@pytest.mark.parametrize("seasons", [1, 10])
def test_balances_take_as_many_queries_in_an_old_club_as_in_a_new_one(seasons, django_assert_num_queries):
    for year in range(seasons):
        season = Season.objects.create(name=f"Year {year}")
        charge_the_usual(season)
        a_counted_table(night := a_night(season, week(52 * year)), A=12, B=10, C=8)
        pay_what_is_owed(night, *players("A"), Decimal(12), "ann")
    with django_assert_num_queries(6):
        assert owed() == {"B": 12 * seasons, "C": 12 * seasons}
