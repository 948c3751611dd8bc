import datetime
import json
from random import Random

import pytest

from league.models import Season, Tournament
from league.nights import attendance
from league.sheets.exporting import export_file
from league.sheets.importing import ImportRefused, import_results
from league.sheets.planning import read_file
from league.sheets.undoing import undo_import
from league.standings.titles import titles_in
from league.tournaments.deciding import call_time
from tests.club import a_counted_table, a_night, standings
from tests.league.nights.steps import arrive
from tests.league.tournaments.playing import (
    QUALIFYING,
    a_tournament,
    all_problems,
    count,
    freeze_out,
    knockout,
    play_sitting,
    play_to_the_end,
    progress,
    seat_next,
)

PRIZES = ["=The cup, 'ours'", "Մի շիշ " * 20]


def night_of(season, day):
    return a_night(season, datetime.date(2026, 11, day))


@pytest.fixture
def season(night, monkeypatch):
    """An ordinary night, a seeded championship, a freeze-out on which time was called, and one still being played."""
    season, dice = night.season, Random(1)
    monkeypatch.setattr("league.nights.draws.lot", dice)
    a_counted_table(night, A=20, B=12, C=6, D=2)
    short = {"rules": {"rounds": 1}}
    stages = QUALIFYING | short, knockout(6, 3, **short), knockout(3, **short)
    a_tournament(
        championship := night_of(season, 1), "ABCDEFG", *stages, seeding="season", decides_title=True, prizes=PRIZES
    )
    play_to_the_end(championship, dice)
    people = a_tournament(called := night_of(season, 2), "ABCDEFGH", freeze_out([2, 4]))
    for _level in range(2):
        seat_next(called)
        arrive(called, ["Late"])
        play_sitting(called, dice)
    leader = next(iter(progress(called).order))
    attendance.check_out(
        called.pk, next(player for player in (*people.values(), *arrive(called, ["Late"])) if player.pk == leader)
    )
    call_time(called.pk, "ann")
    a_tournament(unfinished := night_of(season, 3), "ABCD", QUALIFYING, knockout(3))
    seat_next(unfinished)
    count(unfinished, A=40)
    return season


def imported(data, name="Copy"):
    return import_results(read_file(data, Season.objects.filter(name=name).first()), name, "ann")


@pytest.mark.parametrize(("what", "extension"), [("matches", "jsonl"), ("results", "csv"), ("results", "xlsx")])
def test_a_season_with_tournaments_imports_back_to_the_same_standings(season, what, extension):
    data = export_file(season, what, extension)
    copy, plan = imported(data)
    assert standings(copy) == standings(season)
    assert [title[1:4] for title in titles_in((copy.pk,))] == [title[1:4] for title in titles_in((season.pk,))]
    championship = copy.nights.get(date__day=1)
    assert (championship.tables.last().match.title, championship.tournament.format_json["prizes"]) == ("Final", PRIZES)
    assert all_problems() == []
    assert imported(data)[1].new == imported(data, season.name)[1].new == []
    undo_import(plan.number, "ann")
    assert (Tournament.objects.count(), Season.objects.count()) == (3, 1)


def test_a_sheet_of_nothing_but_a_tournament_imports_however_it_was_saved_and_is_shown(night, admin_client):
    a_tournament(night, "ABCD", QUALIFYING, knockout(3))
    play_to_the_end(night, Random(1))
    header, rows = export_file(night.season, "results", "csv").decode("utf-8-sig").split("\n", 1)
    copy = imported(f"Our results\n{header.title().replace('_', ' ')}\n{rows}".replace(",", ";").encode())[0]
    assert standings(copy) == standings(night.season) != []
    assert "3 go through" in admin_client.get(copy.nights.get().get_absolute_url()).text


def test_a_tournament_is_imported_whole_and_unaltered_or_not_at_all(season):
    lines = export_file(season, "matches", "jsonl").decode().splitlines()
    last = json.loads(lines[-1])
    last["opening"]["pots"]["AH"] += 1
    last["rounds"] = [{key: each[key] for key in ("bets", "claims", "out")} for each in last["rounds"]]
    del last["places"]
    rows = export_file(season, "results", "csv").decode().splitlines()
    cells = rows[-1].split(",")
    ordinary = b"date,table,player,chips\n2026-11-03,9,A,10\n2026-11-03,9,B,10\n2026-11-03,9,C,10\n"
    for changed, name, message in (
        (lines[:-1], "Copy", "needs all of its tables"),
        ([*lines[:-1], json.dumps(last)], "Copy", "doesn't open with what the one before closed with"),
        ([rows[0].replace("stage", "round"), *rows[1:]], "Copy", "needs the headings that it was exported with"),
        ([row.replace("record:e", "record:") for row in rows], "Copy", "missing, or have been changed"),
        (rows[:-1], "Copy", "other players than its record"),
        ([*rows[:-1], ",".join([*cells[:4], "999", *cells[5:]])], "Copy", "can't be changed in the sheet"),
        ([ordinary.decode()], season.name, "this night is a tournament"),
    ):
        with pytest.raises(ImportRefused, match=message):
            imported("\n".join(changed).encode(), name)
    assert Season.objects.count() == 1
