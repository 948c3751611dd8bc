import csv
import io
import json

import pytest
from django.core.management import call_command
from django.db import transaction

from engine.errors import Refusal
from engine.events import FinalCounts
from engine.records import Record, RecordedPlayer
from engine.rules import Rules
from league.models import Night, Player, Season, Table
from league.players.roster import add_player, rename_player
from league.seasons.starting import start_season
from league.sheets.exporting import export_file
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.standings.rows import season_standings
from tables import matches
from tables.models import Match, Transfer
from tests.club import SAMPLES, a_night, a_table, audit_problems, settle

pytestmark = pytest.mark.django_db

SMALL = (SAMPLES / "small.csv").read_text(encoding="utf-8")
HEADER = "date,table,player,chips\n"
ONE_TABLE = f"{HEADER}2026-10-02,1,Ann,12\n,,Bo,9\n,,Cy,8\n"


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(*arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def load(data, season="Autumn", **choices):
    data = data if isinstance(data, bytes) else data.encode()
    return import_results(read_file(data, Season.objects.filter(name=season).first()), season, "ann", choices)[1]


def standings(season="Autumn"):
    return run("standings", "--season", season, "--format", "csv")[0]


def nothing_is_stored():
    return not any(model.objects.exists() for model in (Season, Night, Player, Match, Transfer))


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (SAMPLES / "season.csv", "season-standings.csv"),
        (SAMPLES / "season.jsonl", "season-standings.csv"),
        *((path, "small-standings.csv") for path in sorted((SAMPLES / "same-as-small").iterdir())),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_sample_gives_its_standings_and_a_ledger_that_balances(path, expected):
    run("import_results", path, "--season", "Autumn")
    assert standings() == (SAMPLES / expected).read_text(encoding="utf-8")
    assert audit_problems() == []


@pytest.mark.parametrize("path", sorted((SAMPLES / "refused").iterdir()), ids=lambda path: path.name)
def test_a_refused_sample_stores_nothing(path):
    with pytest.raises(Refusal, match=r"Row \d+: "):
        run("import_results", path, "--season", "Autumn")
    assert nothing_is_stored()


@pytest.mark.parametrize(("option", "date"), [("--dayfirst", "2026-04-03"), ("--monthfirst", "2026-03-04")])
def test_an_option_settles_day_or_month(option, date):
    run("import_results", SAMPLES / "refused/day-or-month.csv", "--season", "Autumn", option)
    assert str(Night.objects.get().date) == date


def test_a_dry_run_counts_and_stores_nothing():
    out, err = run("import_results", SAMPLES / "small.csv", "--season", "Autumn", "--dry-run")
    assert (out, "New tables: 8. New players: 11." in err) == ("", True)
    assert nothing_is_stored()


def test_the_same_file_adds_nothing_and_a_longer_one_only_its_new_tables():
    assert len(load(SMALL.partition("2026-01-23")[0]).new) == 4
    assert len(load(SMALL).new) == 4
    transfers = Transfer.objects.count()
    assert load((SAMPLES / "same-as-small/wide.csv").read_bytes()).already_stored == 8
    assert Transfer.objects.count() == transfers
    assert standings() == (SAMPLES / "small-standings.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        (ONE_TABLE.replace("Bo,9", "Bo,7"), "chips of Bo are 7 in the file, but 9"),
        (ONE_TABLE.replace("Bo", "Di"), "without Di"),
        ("date,player,place\n2026-10-02,Ann,2\n,Bo,1\n,Cy,3", "Ann has place 2 in the file, but 1"),
    ],
)
def test_a_file_that_contradicts_a_stored_result_says_where(changed, words):
    load(ONE_TABLE)
    with pytest.raises(Refusal, match=f"Row 2: 2026-10-02, sitting 1, table 1: .*{words}"):
        load(changed)
    assert (Table.objects.count(), Player.objects.count()) == (1, 3)


@pytest.mark.parametrize("bo", [9, 7])
def test_a_void_match_is_replaced_by_the_files(bo):
    load(ONE_TABLE)
    matches.void(Match.objects.get().pk, "ann", "miscounted")
    settle()
    plan = load(ONE_TABLE.replace("Bo,9", f"Bo,{bo}"))
    assert ("was voided, and is imported again" in str(plan.warnings)) == (bo == 9)
    assert {row.player: row.net_chips for row in season_standings(Season.objects.get())}["Bo"] == bo - 10
    assert audit_problems() == []


def test_a_table_that_is_still_playing_is_not_overwritten():
    a_table(a_night(), "Ann", "Bo", "Cy")
    with pytest.raises(Refusal, match="still being played"):
        load(ONE_TABLE)


@pytest.mark.parametrize("model", [Season, Night])
def test_a_closed_season_or_night_takes_no_new_results(model):
    a_night()
    model.objects.update(**{"closed": True} if model is Season else {"status": "closed"})
    with pytest.raises(Refusal, match="closed"):
        load(ONE_TABLE)


def test_places_alone_earn_points_and_have_no_ledger():
    load("date,player,place\n2026-10-02,Ann,1\n,Bo,1\n,Cy,3")
    assert standings().splitlines()[1:] == ["1,Ann,7.50,1,1,0", "1,Bo,7.50,1,1,0", "3,Cy,0.00,1,0,0"]
    assert not Transfer.objects.exists()
    assert audit_problems() == []


@pytest.mark.parametrize("rules", [{"rounds": None}, {"leftover": "deal_off"}])
def test_the_seasons_rules_give_the_starting_chips(rules):
    start_season("Autumn", "ann", Rules.from_json(rules | {"chips": 10_000}))
    load("date,player,net\n2026-10-02,Ann,5000\n,Bo,0\n,Cy,-10000")
    assert standings().splitlines()[1:] == ["1,Ann,10.00,1,1,5000", "2,Bo,5.00,1,0,0", "3,Cy,0.00,1,0,-10000"]


def test_a_near_match_is_a_new_player_unless_chosen_and_a_choice_is_remembered():
    anne = add_player("Anne", "ann")
    load(ONE_TABLE, ann=anne.pk)
    load(ONE_TABLE.replace(",1,Ann,12", ",2,Ann,13"))
    assert anne.participations.count() == 2
    load(ONE_TABLE.replace(",1,Ann", ",3,Annee"))
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Anne", "Annee", "Bo", "Cy"]


def test_an_old_sheet_still_matches_a_player_who_was_renamed():
    load(ONE_TABLE)
    rename_player(Player.objects.get(name="Ann").pk, "Ann Lee", "", "ann")
    assert load(ONE_TABLE).already_stored == 1


def test_two_spellings_of_one_player_cannot_share_a_table():
    with pytest.raises(Refusal, match="“Ann” and “Bo” are the same player"):
        load(ONE_TABLE, bo=add_player("Ann", "ann").pk)


def test_a_name_that_two_players_share_is_never_guessed():
    add_player("Ann", "ann"), add_player("Ann", "ann", "junior")
    with pytest.raises(Refusal, match=r"“Ann” could be Ann \(ID \d+\), Ann \(junior\)"):
        load(ONE_TABLE)


def test_namesakes_told_apart_only_by_id_stay_apart_on_a_second_import():
    text = "date,player,chips,player_id\n2026-10-02,Ann,12,a\n,Ann,9,b\n,Cy,8,c"
    load(text)
    assert [row.player for row in season_standings(Season.objects.get())] == ["Ann", "Ann (2)", "Cy"]
    assert load(text).already_stored == 1


def record_line(names=("Ann", "Bo", "Cy"), **changes):
    record = Record(Rules(), tuple(map(RecordedPlayer, names)), 0, (FinalCounts((12, 9, 9)),))
    return json.dumps(record.to_json() | {"date": "2026-10-02"} | changes) + "\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{oops\n", "not valid JSON"),
        ('{"format": 1}\n', "not a match record"),
        (record_line(date=None), "needs a date"),
        (record_line(table=2, events=[], places=None), "not finished"),
        (record_line(table=2, places=[3, 2, 1]), "places"),
        (record_line(("Ann", "ann", "Cy"), table=2), "twice"),
        (record_line(("Ann", "", "Cy"), table=2), "empty"),
        (record_line(), "line 1 has the same"),
    ],
)
def test_a_bad_record_is_refused_by_its_line(line, words):
    with pytest.raises(Refusal, match=f"Line 2: .*{words}"):
        load(record_line() + line)
    assert nothing_is_stored()


AWKWARD = """date,table,player,chips,place,player_id,starting_chips,bot
2026-10-02,1,=1+1,70,1,a,50,
,,@home,0,4,b,50,
,,Լուսինե,0,3,c,50,
,,Robot,60,2,,50,strong
2026-10-02,2,Ольга,,1,d,,
,,Ольга,,2,e,,
,,Total,,2,f,,
"""


@pytest.mark.parametrize("new_club", [False, True])
@pytest.mark.parametrize(("what", "extension"), [("results", "csv"), ("results", "xlsx"), ("matches", "jsonl")])
def test_an_export_imports_back_to_the_same_standings(what, extension, new_club):
    with transaction.atomic():
        load(AWKWARD)
        expected, exported = standings(), export_file(Season.objects.get(), what, extension)
        assert load(exported).already_stored == 2
        transaction.set_rollback(new_club)
    load(exported, "Copy")
    assert standings("Copy") == expected
    assert {"'=1+1", "'@home", "Լուսինե", "Ольга", "Ольга (2)", "Total"} == {
        row["player"] for row in csv.DictReader(io.StringIO(expected))
    }
    assert Player.objects.count() == 6


def test_the_export_command_goes_by_the_files_ending(tmp_path):
    load(SMALL)
    run("export", "standings", tmp_path / "out.CSV", "--season", "autumn")
    assert (tmp_path / "out.CSV").read_text(encoding="utf-8-sig") == standings()
    with pytest.raises(Refusal, match=r"ends in \.jsonl"):
        run("export", "matches", tmp_path / "out.csv", "--season", "Autumn")


def test_standings_of_an_unknown_season_name_the_known_ones():
    load(ONE_TABLE)
    with pytest.raises(Refusal, match=r"no season called Spring\. The club has: Autumn"):
        standings("Spring")


@pytest.mark.parametrize(("what", "extension"), [("results", "csv"), ("matches", "jsonl")])
def test_an_export_leaves_out_a_latecomer_who_never_got_a_round(what, extension):
    load(ONE_TABLE)
    Match.objects.get().seats.create(number=3, label="Di")
    assert load(export_file(Season.objects.get(), what, extension)).already_stored == 1
