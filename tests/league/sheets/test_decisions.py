from decimal import Decimal

import pytest

from league.models import Adjustment, Membership, Player, Season
from league.seasons.adjusting import add_adjustment
from league.seasons.members import MemberChange, set_members
from league.seasons.starting import start_season
from league.sheets.exporting import export_file
from league.sheets.importing import ImportRefused, import_results
from league.sheets.planning import read_file
from league.sheets.undoing import undo_import
from tests.club import a_counted_table, a_night, players, standings

pytestmark = pytest.mark.django_db


@pytest.fixture
def sheet():
    night = a_night()
    a_counted_table(night, Ann=15, Bo=10, Cy=5)
    add_adjustment(night.season_id, players("Di")[0], Decimal(7), "Washed up", "ann")
    set_members(night.season_id, {players("Cy")[0]: MemberChange(guest=True)}, "ann")
    Season.objects.update(scheme="net_chips")
    return export_file(Season.objects.get(), "results", "csv").decode()


def imported(sheet):
    return import_results(read_file(sheet.encode(), None), "Again", "ann")


def test_someone_with_only_an_adjustment_joins_another_club_and_an_undo_takes_it_all_back(sheet):
    season, plan = imported(sheet.replace('""Di""', '""Dot""'))
    assert [(row["player"], row["points"]) for row in standings(season)] == [("Dot", 7), ("Ann", 5), ("Bo", 0)]
    undo_import(plan.number, "ann")
    assert (Adjustment.objects.count(), Membership.objects.count(), Player.objects.count()) == (1, 1, 4)


def test_a_season_that_is_there_already_keeps_its_own_scoring(sheet):
    start_season("Again", "ann")
    assert [row["points"] for row in standings(imported(sheet)[0])] == [10, 7, 5]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [('""7.00""', '""seven""', "Row 4: Enter a number"), ('""count"": 3', '""count"": 4', "cells are missing")],
)
def test_damaged_decisions_are_refused(sheet, old, new, words):
    with pytest.raises(ImportRefused, match=words):
        imported(sheet.replace(old, new))
