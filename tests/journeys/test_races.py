"""Two things at once, on PostgreSQL, through the threads of a real server. One wins and the other is told why."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.club import SAMPLES, WORKED
from tests.journeys.browsing import need
from tests.servers import throwaway_club

TRIES = range(15)
OTHER = WORKED[0] | {"out": 2}


@pytest.fixture(scope="module")
def club(postgres):
    need("redis-server")
    with throwaway_club(postgres) as (club, _redis):
        club.serve()
        club.worker()
        club.worker()
        yield club
        club.run("audit")
        assert "Traceback" not in club.logs()


def race(*calls):
    start = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (start.wait(), call())[1], calls))


def put(club, match, path, body):
    return partial(club.request, "PUT", f"matches/{match}/{path}/", body)


def statuses(answers):
    return sorted(status for status, _body in answers)


def told(answers):
    return max(answers, key=lambda answer: answer[0])[1]["detail"]


def test_the_same_round_twice_is_stored_once(club):
    for _try in TRIES:
        match = club.open_table("ABC")
        assert statuses(race(*[put(club, match, "rounds/1", WORKED[0])] * 3)) == [200, 200, 201]
        assert club.settled(match)["chips"] == [9, 11, 8]


def test_of_two_rounds_for_one_number_the_loser_is_told_what_was_stored(club):
    for _try in TRIES:
        match = club.open_table("ABC")
        answers = race(put(club, match, "rounds/1", WORKED[0]), put(club, match, "rounds/1", OTHER))
        assert statuses(answers) == [201, 409] and "something different was entered first" in told(answers)
        assert club.settled(match)["chips"] == ([9, 11, 8] if answers[0][0] == 201 else [9, 8, 11])


def test_final_counts_against_a_round(club):
    for _try in TRIES:
        match, counts = club.open_table("ABC"), {"chips": [20, 6, 4], "left_on_horses": 0}
        answers = race(put(club, match, "final-counts", counts), put(club, match, "rounds/1", WORKED[0]))
        counted = answers[0][0] == 201
        assert statuses(answers) == [201, 409]
        assert ("The match is over" if counted else "Rounds have been entered") in told(answers)
        assert club.settled(match)["chips"] == ([20, 6, 4] if counted else [9, 11, 8])


def test_corrections_against_settlement_and_each_other(club):
    for _try in TRIES:
        match = club.open_table("ABC", rules={"rounds": 2})
        for number, report in enumerate(WORKED, 1):
            club.api("PUT", f"matches/{match}/rounds/{number}/", report)  # the workers are settling these
        correct = partial(
            club.request, "POST", f"matches/{match}/rounds/1/corrections/", OTHER | {"reason": "Misheard"}
        )
        assert statuses(race(correct, correct)) == [200, 201]
        assert club.settled(match)["chips"] == [10, 6, 13]
        ledger = club.api("GET", f"matches/{match}/ledger/")["results"]
        assert sum(each["chips"] * ((each["to"] == "seat:2") - (each["from"] == "seat:2")) for each in ledger) == 13


def test_closing_a_night_against_its_last_report(club):
    for _try in TRIES:
        night = club.new_night()
        match = club.open_table("ABC", night, rules={"rounds": 1})
        close = partial(club.submit, f"/admin/nights/{night}/close/", {"unfinished": match})
        (closed, _page), (reported, answer) = race(close, put(club, match, "rounds/1", WORKED[0]))
        assert closed == 302
        assert reported == 201 or (reported, answer["detail"][:19]) == (409, "The night is closed")
        assert club.settled(match)["status"] == ("finished" if reported == 201 else "playing")


def test_one_player_is_not_seated_at_two_tables(club):
    for _try in TRIES:
        seats = [{"player": club.api("POST", "players/", {"name": name})["id"]} for name in "ABCDE"]
        open_table = partial(club.request, "POST", f"nights/{club.new_night()}/tables/")
        answers = race(partial(open_table, {"seats": seats[:3]}), partial(open_table, {"seats": seats[2:]}))
        assert statuses(answers) == [201, 409] and "can't sit at two tables at once" in told(answers)


def test_one_name_added_twice_at_once_is_never_one_label_for_two_people(club):
    for number in TRIES:
        answers = race(*[partial(club.request, "POST", "players/", {"name": f"Twin {number}"})] * 2)
        labels = [body["label"] for status, body in answers if status == 201]
        assert statuses(answers) in ([201, 201], [201, 409]) and len(set(labels)) == len(labels)


def test_two_imports_of_one_file_at_once_store_it_once(any_club):
    any_club.run("audit")  # makes the database
    command = ("import_results", SAMPLES / "season.csv", "--season", "Winter")
    with ThreadPoolExecutor() as pool:
        reports = [run.result().stderr for run in [pool.submit(any_club.run, *command) for _ in range(2)]]
    assert sorted("New tables: 0." in report for report in reports) == [False, True]
    printed = any_club.run("standings", "--season", "Winter", "--format", "csv").stdout
    assert printed == (SAMPLES / "season-standings.csv").read_text(encoding="utf-8")


def test_namesakes_added_at_once_are_each_a_new_person(club):
    for number in TRIES:
        answers = race(*[partial(club.request, "POST", "players/", {"name": f"Namesake {number}"})] * 4)
        assert statuses(answers) == [201] * 4
        assert sorted(player["tag"] for _status, player in answers) == ["", "2", "3", "4"]


@pytest.mark.parametrize("change", ["merge", "anonymise"])
def test_a_table_opened_while_a_player_is_merged_or_anonymised_never_keeps_the_old_name(club, change):
    for number in TRIES:
        names = [f"{name} {change} {number}" for name in ("Old", "Kept", "B", "C")]
        old, kept, *others = (club.api("POST", "players/", {"name": name})["id"] for name in names)
        seats = {"seats": [{"player": player} for player in (old, *others)]}
        (status, table), (changed, _page) = race(
            partial(club.request, "POST", f"nights/{club.new_night()}/tables/", seats),
            partial(club.submit, f"/admin/players/{old}/{change}/", {"kept": kept, "confirmed": kept}),
        )
        assert changed == 302 and status in ((201, 400, 409) if change == "merge" else (201,))
        if status == 201:
            assert names[0] not in club.api("GET", f"matches/{table['match']}/record/")["players"]


def test_a_level_starts_once_and_never_from_stacks_that_a_correction_has_replaced(club, tmp_path):
    night, people = club.new_night(), [club.api("POST", "players/", {"name": "Level"})["id"] for _player in range(3)]
    for player in people:
        club.api("PUT", f"nights/{night}/attendance/{player}/", {"here": True})
    club.api("PUT", f"nights/{night}/format/", {"stages": [{"kind": "freeze_out", "antes": [1] * 9}]})
    (table,) = club.api("POST", f"nights/{night}/sittings/", {"number": 1})["tables"]
    for number in range(2, 8):
        counts = f"matches/{table['match']}/final-counts/"
        club.api("PUT", counts, {"chips": [10, 10, 10], "pots": {}})
        start = partial(club.request, "POST", f"nights/{night}/sittings/", {"number": number})
        mended = {"chips": [12, 9, 8], "pots": {"AH": 1}, "reason": "Misread"}
        corrected, *starts = race(partial(club.request, "POST", f"{counts}corrections/", mended), start, start)
        assert statuses(starts) in ([200, 201], [201, 409]) and corrected[0] in (201, 409)
        (table,) = start()[1]["tables"]
        assert club.api("GET", f"matches/{table['match']}/")["chips"] == (
            [12, 9, 8] if corrected[0] == 201 else [10] * 3
        )
    club.run("backup", tmp_path / "club.zip")
    with throwaway_club() as (copy, _redis):
        copy.run("restore", tmp_path / "club.zip")
        copy.serve()
        for route in ("format", "results"):
            assert copy.api("GET", f"nights/{night}/{route}/") == club.api("GET", f"nights/{night}/{route}/")


def test_an_import_that_is_undone_twice_at_once_is_undone_once(club):
    for _try in range(3):
        said = club.run("import_results", SAMPLES / "small.csv", "--season", "Undone twice").stderr
        undo = partial(club.submit, f"/admin/imports/{said.partition('undo_import ')[2].split()[0]}/undo/")
        assert club.session and statuses(race(undo, undo, undo)) == [302] * 3
    assert club.run("undo_import", "--list").stdout.count("undone\n") == 3
