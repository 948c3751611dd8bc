import datetime
import io

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.errors import Refusal
from league.models import Alias, Import, Night, Player, Season
from league.nights.closing import close_night
from league.players.anonymising import anonymise_player
from league.players.roster import add_player
from league.seasons.calendar import move_night
from league.sheets import importing
from league.sheets.planning import read_file
from tables.models import Change, Match, Seat
from tests.club import SAMPLES, a_counted_table, a_night, a_table, audit_problems, held
from tests.league.sheets.stored import stored

HEADER = "date,table,player,chips\n"
MARCH = f"{HEADER}2026-03-06,1,Maggie,15\n,,Bo,10\n,,Cy,5\n"
GROWN = f"{MARCH}2026-03-13,1,Maggie,2\n,,Bo,20\n,,Di,8\n"


def undo(*arguments):
    said = io.StringIO()
    call_command("undo_import", *arguments, stdout=said, stderr=said)
    return said.getvalue()


def names():
    return [player.name for player in Player.objects.all()]


@pytest.mark.parametrize(("answer", "tables"), [("skip", 1), ("keep", 2)])
def test_the_same_table_under_another_date_is_a_question(command, answer, tables):
    command("reimport-1.csv")
    with pytest.raises(Refusal, match=r"2026-03-13.* same players and counts .*2026-03-06.*--repeats skip.*keep"):
        command("reimport-2.csv")
    command("reimport-2.csv", "--repeats", answer)
    assert len(stored()) == tables


def test_a_file_that_has_both_is_not_asked_about(command):
    command(MARCH)
    command(MARCH + MARCH.replace("03-06", "03-13"))
    assert len(stored()) == 2


def test_a_night_that_was_moved_is_asked_about_once(command):
    command(MARCH)
    move_night(Night.objects.get().pk, datetime.date(2026, 3, 7), None, "ann")
    with pytest.raises(Refusal, match="--repeats"):
        command(GROWN)
    command(GROWN, "--repeats", "skip")
    assert "New tables: 0." in command(GROWN)
    assert [date for date, *_numbers in stored()] == ["2026-03-07", "2026-03-13"]


def test_the_same_table_in_another_season_is_a_warning(command):
    command(MARCH)
    assert "the season Autumn has a table with the same players" in command(MARCH, season="Winter")


def test_a_night_may_gain_a_named_table_but_a_named_one_cannot_change(command):
    command("named-tables-1.csv")
    assert "New tables: 1. New players: 3. Tables already stored: 1." in command("named-tables-2.csv")
    assert ["May" in table for table in stored().values()] == [True, False]
    assert "New tables: 0." in command("named-tables-2.csv")
    with pytest.raises(Refusal, match="May are 9 in the file, but 10"):
        command((SAMPLES / "misread/named-tables-2.csv").read_text().replace("May,10", "May,9"))


def test_a_row_put_above_the_others_of_its_night_is_the_only_new_table(command):
    command("date,Al,Bo,Cy\n2026-03-06,15,10,5")
    assert "New tables: 1." in command("date,Al,Bo,Cy\n2026-03-06,1,9,20\n2026-03-06,15,10,5")
    assert [table["Al"] for table in stored("chips").values()] == [15, 1]


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_anonymised_player_is_matched_without_their_name_being_stored(command, by_hand):
    command(MARCH)
    former = anonymise_player(Player.objects.get(name="Maggie").pk, "ann")
    assert "New tables: 1. New players: 1." in command(GROWN, *["--player", f"Maggie={former.name}"] * by_hand)
    assert former.participations.count() == 2
    rows = [list(model.objects.values()) for model in (Player, Alias, Seat, Change, Import)]
    assert "maggie" not in str(rows).lower()


def test_a_newcomer_may_have_an_anonymised_players_name(command):
    command(MARCH)
    anonymise_player(Player.objects.get(name="Maggie").pk, "ann")
    newcomer = add_player("Maggie", "ann")
    assert "New tables: 1." in command(GROWN)
    assert newcomer.participations.count() == 1


def test_answers_are_remembered_for_the_next_file_with_those_headings(command):
    margaret = add_player("Margaret", "ann")
    sheet = "when,who,rest\n0{}/02/2026,Maggie,{}\n,Bo,4\n,Cy,0"
    command(sheet.format(1, 5), "--column=rest=chips", "--monthfirst", "--chips=30", "--player=maggie=Margaret")
    command(sheet.format(1, 8).replace("/02/", "/20/"))
    assert "as you chose before: rest" in command(sheet.format(3, 6))
    assert stored()["2026-03-02", 1, 1]["Margaret"] == -24
    assert margaret.participations.count() == 3
    with pytest.raises(Refusal, match="No column of results"):
        command(sheet.format(4, 7).replace("when", "date"))


def test_answers_about_a_wide_sheet_outlast_a_new_player_and_store_no_heading(command):
    command("date,Al,Bo,Cy,Zz\n2026-03-06,15,10,5,10", "--column", "Zz=ignored")
    command("date,Al,Bo,Cy,Di,Zz\n2026-03-13,15,10,5,9,8")
    assert names() == ["Al", "Bo", "Cy", "Di"]
    assert "Zz" not in str(list(Import.objects.values()))


def test_undoing_voids_the_matches_clears_away_what_was_made_and_allows_a_fresh_import(command):
    command((SAMPLES / "season.jsonl").read_bytes())
    before = stored()
    assert "98 matches are void" in undo()
    assert not any(model.objects.exists() for model in (Season, Night, Player))
    assert {(match.status, match.settled, bool(held(match))) for match in Match.objects.all()} == {
        ("void", True, False)
    }
    assert not Seat.objects.filter(label__contains=" ").exists()
    assert Change.objects.first().what.endswith("of 98 tables into Autumn")
    assert "into Autumn" in Change.objects.last().what
    command((SAMPLES / "season.jsonl").read_bytes())
    assert (stored(), audit_problems()) == (before, [])


def test_undoing_leaves_what_the_club_had_or_has_used_since(command):
    add_player("Margaret", "ann")
    command(GROWN, "--player", "Maggie=Margaret")
    a_counted_table(Night.objects.get(date="2026-03-13"), Bo=10, Ed=10, Flo=10)
    undo()
    assert names() == ["Bo", "Ed", "Flo", "Margaret"]
    assert (list(stored()), Night.objects.count(), Alias.objects.count()) == ([("2026-03-13", 2, 1)], 1, 0)


def test_imports_can_be_undone_in_any_order_but_only_once(command):
    command(MARCH)
    command(GROWN)
    first, second = Import.objects.order_by("pk")
    undo(first.pk)
    assert (names(), list(stored())) == (["Bo", "Di", "Maggie"], [("2026-03-13", 1, 1)])
    assert [line.endswith("undone") for line in undo("--list").splitlines()] == [False, True]
    with pytest.raises(Refusal, match="undone already"):
        undo(first.pk)
    assert f"Import {second.pk} " in undo()
    assert (names(), Season.objects.count()) == ([], 0)
    for arguments in ([], [10**30]):
        with pytest.raises(Refusal, match="There is no import"):
            undo(*arguments)


def test_a_closed_night_stops_the_whole_undoing(command):
    command(GROWN)
    close_night(Night.objects.get(date="2026-03-13").pk, "ann")
    with pytest.raises(Refusal, match=r"is closed\. Reopen it"):
        undo()
    assert len(stored()) == 2


def test_a_season_whose_scoring_was_set_outlasts_the_undoing(command):
    command(MARCH)
    Season.objects.update(best_nights=5)
    undo()
    assert (Season.objects.count(), Night.objects.count()) == (1, 0)


@pytest.mark.parametrize("meanwhile", ["player", "table"])
def test_what_changes_between_the_plan_and_the_lock_is_planned_for(db, meanwhile):
    night, changed = a_night(date=datetime.date(2026, 3, 6)), []

    def progress(batches):
        if not changed:
            changed.append(add_player("Bo", "ann") if meanwhile == "player" else a_table(night, "Ed", "Flo", "Gus"))
        return batches

    found = read_file(MARCH.encode(), night.season)
    if meanwhile == "player":
        importing.import_results(found, "Autumn", "ann", progress=progress)
        assert changed[0].participations.count() == 1
    else:
        with pytest.raises(Refusal, match="still being played"):
            importing.import_results(found, "Autumn", "ann", progress=progress)


def test_the_queries_of_an_import_do_not_grow_with_its_tables(db):
    counts = []
    for name in ("small.csv", "small.csv", "season.csv"):  # the first has no personal links to give back
        found = read_file((SAMPLES / name).read_bytes(), None)
        with CaptureQueriesContext(connection) as queries:
            importing.import_results(found, name, "ann")
        counts.append(len(queries))
        undo()
    assert counts[1] == counts[2]
