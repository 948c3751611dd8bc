"""An undo takes back its own work, and nothing that the club has done since."""

import datetime
from decimal import Decimal

import pytest

from league.models import Alias, Import, Membership, Night, Player, Season
from league.players.merging import merge_players
from league.players.roster import add_player, edit_player, renew_link
from league.seasons.calendar import describe_night, move_night
from league.seasons.members import MemberChange, set_members
from league.sheets.exporting import export_file
from league.sheets.undoing import undo_import

SHEET = "date,player,chips\n2026-03-06,Ann,15\n,Bo,10\n,Cy,5\n"
MENDED = SHEET.replace("15", "14")


def undo():
    undo_import(Import.objects.filter(undone_at=None).first().pk, "ann")


def links():
    return dict(Player.objects.values_list("name", "link_key"))


@pytest.mark.parametrize("change", [{"weight": Decimal(2)}, {"title": "Cup"}, {"venue": "Crown"}, {"note": "Cake"}])
def test_what_was_said_of_a_night_stays(command, change):
    command(SHEET)
    describe_night(Night.objects.get().pk, "ann", **change)
    undo()
    command(MENDED)
    assert Night.objects.values(*change).get() == change


def test_a_night_that_was_moved_stays_and_is_no_longer_over(command):
    command(SHEET)
    move_night(Night.objects.get().pk, datetime.date(2026, 3, 7), None, "ann")
    undo()
    assert list(Night.objects.values_list("date", "over")) == [(datetime.date(2026, 3, 7), False)]


@pytest.mark.parametrize("change", [{"name": "Ann Lee"}, {"name": "ANN"}, {"tag": "senior"}, {"retired": True}])
def test_what_was_said_of_a_player_stays(command, change):
    command(SHEET)
    ann = edit_player(Player.objects.get(name="Ann").pk, "ann", **change)
    undo()
    assert list(Player.objects.all()) == [ann]
    command(MENDED)
    assert (ann.participations.count(), Player.objects.count()) == (1, 3)


def test_a_member_who_was_merged_into_an_imported_player_stays(command):
    annie = add_player("Annie", "ann")
    command(SHEET)
    merge_players(annie.pk, Player.objects.get(name="Ann").pk, "ann")
    undo()
    assert list(links()) == ["Ann"]


@pytest.mark.parametrize("change", [{"published": True}, {"name": "Winter"}])
def test_what_was_said_of_a_season_stays(command, change):
    command(SHEET)
    Season.objects.update(**change)
    undo()
    assert Season.objects.values(*change).get() == change


def test_personal_links_outlast_an_undo_but_a_replaced_one_never_returns(command):
    command(SHEET)
    for _time in range(2):
        renew_link(Player.objects.get(name="Bo"), "ann")
        before = links()
        undo()
        command(MENDED)
        assert links() == before
    assert before["Ann"] not in str(list(Import.objects.values()))


def test_a_spelling_goes_back_to_whom_it_meant_before(command):
    first, _second = add_player("Annie", "ann"), add_player("Anne", "ann")
    command(SHEET, "--player", "Ann=Annie")
    command(SHEET.replace("03-06", "03-13"), "--player", "Ann=Anne")
    undo()
    assert Alias.objects.get().player == first


def test_an_imported_weight_or_group_that_was_changed_since_stays(command):
    command(SHEET)
    season, bo = Season.objects.get(), Player.objects.get(name="Bo")
    describe_night(Night.objects.get().pk, "ann", weight=Decimal(2))
    set_members(season.pk, {bo: MemberChange(group="Red")}, "ann")
    command(export_file(season, "results", "csv"), season="Copy")
    copy = Season.objects.get(name="Copy")
    describe_night(copy.nights.get().pk, "ann", weight=Decimal(3))
    set_members(copy.pk, {bo: MemberChange(group="Blue")}, "ann")
    undo()
    assert (copy.nights.get().weight, Membership.objects.get(season=copy).group) == (3, "Blue")
