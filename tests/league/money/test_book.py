"""The book's lines, their guard, and the report."""

import datetime
from decimal import Decimal

import pytest
from django.db import IntegrityError, connection, transaction

from engine.errors import Conflict
from league.backups.restoring import restore_backup
from league.backups.writing import write_backup
from league.models import BookLine, Treasury
from league.money.book import cash_in_hand, reverse_line, write_line
from league.money.report import report_of
from league.money.treasury import kept_currency, set_currency, stop_keeping_money
from league.players.anonymising import anonymise_player
from tests.club import a_night, players
from tests.league.money.treasurer import charge, owed
from tests.league.nights.steps import arrive

pytestmark = pytest.mark.django_db


def write(season, kind, amount, name=None, **more):
    return write_line(kind, Decimal(amount), season, "ann", player=players(name)[0] if name else None, **more)[0]


def check_guarded():
    statements = [f"UPDATE league_bookline SET {change}" for change in ("amount = 1", "kind = 'prize'", "\"by\" = 'x'")]
    statements += ["DELETE FROM league_bookline"]
    if connection.vendor == "sqlite":
        statements += ["INSERT OR REPLACE INTO league_bookline SELECT * FROM league_bookline"]
    for statement in statements:
        with pytest.raises(IntegrityError, match="never changed"), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)


@pytest.mark.parametrize(
    ("kind", "owes", "cash"),
    [("payment", -1, 1), ("refund", 1, -1), ("waiver", -1, 0), ("income", 0, 1), ("expense", 0, -1), ("prize", 0, -1)],
)
def test_what_each_kind_does_and_that_reversing_undoes_it_once(kind, owes, cash):
    line = write(a_night().season, kind, "1", "Ann")
    assert (owed().get("Ann", 0), cash_in_hand()) == (owes, cash)
    reversal = reverse_line(line.pk, "bob")
    assert reverse_line(line.pk, "cy") == reversal
    assert (owed(), cash_in_hand(), [each.by for each in BookLine.objects.all()]) == ({}, 0, ["ann", "bob"])
    with pytest.raises(Conflict):
        reverse_line(reversal.pk, "ann")


def test_sums_are_exact():
    season = a_night().season
    for amount in ("0.1", "0.2", "999999999.99"):
        write(season, "income", amount)
    assert cash_in_hand() == Decimal("1000000000.29")


@pytest.mark.django_db(transaction=True)
def test_the_database_guards_the_lines_also_after_a_restore(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    season = a_night().season
    charge(season, table_money="2.5")
    arrive(season.nights.get(), ["Ann"])
    reverse_line(write(season, "payment", "7", "Ann").pk, "ann")
    write(season, "payment", "0.15", "Ann", key="once")
    check_guarded()
    write_backup(tmp_path / "club.zip")
    write(season, "expense", "40")
    restore_backup(tmp_path / "club.zip", replace=True)
    assert (cash_in_hand(), owed()) == (Decimal("0.15"), {"Ann": Decimal("2.35")})
    check_guarded()


def test_anonymising_keeps_the_amounts_and_forgets_the_name():
    line = write(a_night().season, "payment", "5", "Ida Lund", note="Ida paid by cheque")
    former = anonymise_player(line.player_id, "ann")
    line.refresh_from_db()
    assert (owed(), line.note) == ({former.name: -5}, f"{former.name} paid by cheque")


def test_under_lines_a_currency_can_be_named_but_not_changed():
    season = a_night().season
    write(season, "income", "2.50")
    with pytest.raises(Conflict, match="has lines"):
        set_currency("AMD", "ann")
    set_currency("GBP", "ann")
    with pytest.raises(Conflict, match="has lines"):
        set_currency("EUR", "ann")
    with pytest.raises(Conflict, match="has lines"):
        stop_keeping_money("ann")
    assert Treasury.objects.get().currency == "GBP"


def test_a_club_that_only_tried_it_can_stop():
    night = a_night()
    charge(night.season, table_money="2.5")
    arrive(night, "A")
    with pytest.raises(Conflict, match="coins"):
        set_currency("AMD", "ann")
    stop_keeping_money("ann")
    assert (owed(), kept_currency()) == ({}, None)


def test_the_report_runs_from_the_cash_brought_forward_to_that_carried_forward():
    spring = a_night(date=datetime.date(2027, 2, 5), name="Spring")
    autumn = a_night()  # made later, as an import would
    for night in (autumn, spring):
        charge(night.season, table_money="2", subscription="10")
        arrive(night, "AB")
    write(autumn.season, "income", "100", note="Opening balance")
    write(autumn.season, "payment", "12", "A")
    season = spring.season
    write(season, "payment", "15", "B")
    write(season, "waiver", "2", "A")
    for note in ("Hall", " hall", "Tea", ""):
        write(season, "expense", "10", note=note)
    reverse_line(write(season, "income", "999", note="A slip").pk, "ann")
    write(season, "prize", "3.5", "A", night=spring)
    report = report_of(season)
    assert (report.brought_forward, report.carried_forward) == (112, Decimal("83.5"))
    assert report.income == [("Subscriptions and table money", 15)]
    assert report.spending == [("Hall", 20), ("Tea", 10), ("Other expenses", 10)]
    assert report.prizes == [("Nights and tournaments", Decimal("3.5"))]
    assert report.charged == [("Subscriptions", 20), ("Table money", 4), ("Waived", -2)]
    assert report.outstanding == [("Still owed to the club", 19)]
    last = report_of(autumn.season)
    assert (last.brought_forward, last.carried_forward, last.outstanding[0].amount) == (0, 112, 0)
