"""Every number, row and letter of a sheet is used, asked about or listed."""

import datetime
import io
from random import Random

import openpyxl
import pytest

from engine.errors import Refusal
from league.models import Import, Night, Player, Season, Table
from league.nights.closing import is_over
from league.nights.room import Room
from league.seasons.habit import Habit, set_habit
from league.sheets.answers import Answers
from league.sheets.exporting import export_file
from league.sheets.reading import read_sheet
from league.sheets.undoing import undo_import
from league.sheets.writing import csv_file, xlsx_file
from tables.models import Match
from tests.club import SAMPLES, audit_problems
from tests.league.sheets.stored import stored
from tests.league.sheets.test_random_sheets import answered

NAMES = ("Ines", "Olaf", "Petra", "Quin")


def sample(name):
    return (SAMPLES / "unread" / name).read_bytes()


def night(date, *counts, header="date,player,chips\n"):
    return header + "".join(f"{date},{name},{count}\n" for name, count in zip(NAMES, counts, strict=False))


def nights(*dates):
    return "date,Ines,Olaf,Petra\n" + "".join(
        f"{date},{20 - 3 * at},{4 + 2 * at},{6 + at}\n" for at, date in enumerate(dates)
    )


def by_date(field="net_chips"):
    return {date: list(seats.values()) for (date, *_numbers), seats in stored(field).items()}


@pytest.mark.parametrize(
    ("source", "flags", "nets"),
    [
        (sample("cashed-out-early.csv"), "--column net=net", [10, 50, -30, -30]),
        (sample("cashed-out-early.csv"), "--column buy_out=added_to_count", [10, 50, -30, -30]),
        (sample("rebuy-ignored.csv"), "--column rebuy=added_to_stake", [-6, 2, -6]),
        (sample("rebuy-ignored.csv"), "--column rebuy=ignored", [4, 2, -6]),
        (sample("rebuy-refused.csv"), "--column rebuy=added_to_stake", [-3, 5, -2]),
        (sample("buy-in-amount-heading.csv"), "", [60, -10, -50]),
        (
            night("2026-03-06", "25,5,5", "10,,-", "5,0,", header="date,player,chips,a,b\n"),
            "--column a=added_to_stake --column b=added_to_stake",
            [5, 0, -5],
        ),
        (
            night("2026-03-06", ",15", "10,", "5,", header="date,player,stack,left with\n"),
            "--column stack=chips --column leftwith=added_to_count",
            [5, 0, -5],
        ),
        (
            "date,N,E,W,N chips,E chips,W chips,W rebuy,N rebuy,E rebuy\n2026-03-06,Ines,Olaf,Petra,15,10,15,10,,",
            "--column Nrebuy=added_to_stake",
            [5, 0, -5],
        ),
        (
            night(
                "2026-03-06",
                "13,2,10,1",
                "10,,10,2",
                "5,,10,3",
                header="date,player,chips,Left on horses,Rounds played,seat\n",
            ),
            "",
            [3, 0, -5],
        ),
    ],
    ids=range(10),
)
def test_chips_that_were_bought_or_taken_off_count(command, source, flags, nets):
    command(source, *flags.split())
    assert (by_date(), audit_problems()) == ({"2026-03-06": nets}, [])


@pytest.mark.parametrize(
    ("source", "flags", "words"),
    [
        (sample("cashed-out-early.csv"), "", "“net” may hold chips.*net=net.*net=ignored"),
        (sample("rebuy-ignored.csv"), "", "“rebuy” may hold chips.*rebuy=added_to_stake"),
        (sample("rebuy-refused.csv"), "", "“rebuy” may hold chips.*rebuy=added_to_stake"),
        (night("2026-03-06", "14,yes", "10,no", "5,", header="date,player,chips,Re-buy?\n"), "", "“Re-buy.” may hold"),
        ("date,Ines,Olaf,Petra,Olaf borrowed\n2026-03-06,14,10,5,3", "", "“Olaf borrowed” may hold"),
        (sample("yearless-out-of-order.csv"), "", "^Row 2: “13/03” has no year.*rows 3–7.*--date[^“]*1 problem"),
        (sample("lost-letters.csv"), "", "^Row 2: .*lost its letters.*XLSX or CSV UTF-8[^“]*1 problem"),
        (sample("lost-letters.csv").replace(b"?", b"_"), "", "lost its letters[^“]*1 problem"),
        ("date,???,????,????\n2026-03-06,14,10,6", "", "lost its letters"),
        ("date,Ines,Olaf,Petra,*****\n2026-03-06,14,10,3,2", "", "lost its letters"),
        ("Player,2026-03-06\nInes,14\nOlaf,10\nPetra,3\n??? ????,2", "", "lost its letters"),
        (sample("re-entry-row.csv"), "--column sat_down_at=date", "Ines is at this table twice[^“]*1 problem"),
        (sample("row-per-hand.csv"), "--date 2026-03-06", "each player has several rows in this game[^“]*1 problem"),
        (sample("row-per-hand.csv").replace(b"hand_id", b"round"), "--date 2026-03-06", "each player has several rows"),
        ("date,game,seat,Zz\n2026-03-06,1,1,14\n2026-03-06,1,2,10\n2026-03-06,1,3,6", "", "no column has names"),
        ("Player,2026-03-06,2026-03-13\nAl,14,10\nBo,10,10\nCy,6,10\nRebuys,5,", "", "Is “Rebuys” a player"),
        (sample("no-name-column.csv"), "", "no column has names[^“]*1 problem"),
        (
            nights(*(f"2026-03-1{day}" for day in range(6))),
            "--chips 2",
            "started with 6.*rows 3–7.*--chips.*1 problem",
        ),
    ],
    ids=range(18),
)
def test_a_refusal_names_its_cause_once(command, source, flags, words):
    with pytest.raises(Refusal, match=f"(?s){words}"):
        command(source, *flags.split())
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("source", "flags", "dates"),
    [
        (sample("yearless-out-of-order.csv"), "--date 2025-03-13", "2025-03-06 2025-03-13"),
        (nights("20/12", "10/01", "13/12"), "--date 2024-12-20", "2024-12-13 2024-12-20 2025-01-10"),
        (nights("17/01", "10/01", "20/12"), "--date 2025-01-17", "2024-12-20 2025-01-10 2025-01-17"),
        (
            nights("13/09", "20/11", "20/04", "30/08"),
            "--date 2024-09-13",
            "2024-09-13 2024-11-20 2025-04-20 2025-08-30",
        ),
        (sample("short-months.csv"), "", "2026-02-13 2026-09-11 2026-11-13"),
        (nights("13-Սպտ-26", "13-Հկտ-26", "13-Նյմ-26", "13-Դկտ-26"), "", "2026-09-13 2026-10-13 2026-11-13 2026-12-13"),
        (sample("one-heading-is-a-date.xlsx"), "", "2026-03-06 2026-03-13"),
    ],
    ids=range(7),
)
def test_dates(command, source, flags, dates):
    command(source, *flags.split())
    assert list(by_date()) == dates.split()


def test_a_game_in_the_small_hours_before_an_evening_one_is_of_the_night_before(command):
    command(sample("small-hours-then-evening.csv"))
    assert by_date("chips") == {"2026-03-05": [14, 10, 6], "2026-03-06": [5, 16, 9]}


@pytest.mark.parametrize(
    "source", [sample("shared-place-as-half.csv"), 'date,Ines,Olaf,Petra,Quin\n2026-03-06,1,"2,5","2,5",4']
)
def test_a_shared_place_may_be_a_half(command, source):
    command(source, *["--column", "Ines=own_place"] * isinstance(source, str))
    assert by_date("place") == {"2026-03-06": [1, 2, 2, 4]}


def test_every_row_that_is_left_out_is_listed(command):
    said = command(sample("repeated-bad-date.csv"), "--skip-faulty")
    assert [f"Left out: Row {row}:" in said for row in range(2, 6)] == [False, True, True, True]
    said = command(night("2026-03-13", 14, "ten", 6, 0) + night("2026-03-20", 4, 10, 16, header=""), "--skip-faulty")
    assert "Left out: Row 3:" in said and "(rows 2, 4–5)" in said


@pytest.mark.parametrize(("answer", "dates"), [("replace", "06 20 27"), ("keep", "06 13 20 27")])
def test_a_table_that_vanished_from_the_sheet_is_asked_about_once(command, answer, dates):
    command(sample("mended-twice-1.csv"))
    with pytest.raises(Refusal, match=r"no longer in it: 2026-03-13.*--missing replace.*--missing keep"):
        command(sample("mended-twice-2.csv"))
    command(sample("mended-twice-2.csv"), "--missing", answer)
    assert ([date[-2:] for date in by_date()], audit_problems()) == (dates.split(), [])
    assert "New tables: 1." in command(sample("mended-twice-2.csv") + b"\n2026-04-03,1,2,27")


def test_a_sheet_is_known_again_by_tables_that_an_earlier_import_stored(command):
    command(nights("2026-03-06"))
    command(nights("2026-03-06", "2026-03-13"))
    with pytest.raises(Refusal, match="no longer in it: 2026-03-13"):
        command(nights("2026-03-06") + "2026-03-20,1,2,27")
    assert "New tables: 1." in command("date,Ines,Olaf,Petra\n2026-03-20,1,2,27")


@pytest.mark.parametrize(("what", "extension"), [("results", "csv"), ("results", "xlsx"), ("matches", "jsonl")])
def test_miscounts_can_be_kept_and_an_export_carries_them(command, what, extension):
    sheet = "date,Ines,Olaf,Petra\n2026-03-06,15,10,6\n2026-03-13,5,4,3\n2026-03-20,14,9,5\n2026-03-27,20,5,5"
    with pytest.raises(Refusal, match=r"add up to 31.*--keep-miscounts"):
        command(sheet)
    said = command(sheet, "--keep-miscounts")
    assert "out by +1" in said and "fewer chips" not in said
    command(export_file(Season.objects.get(), what, extension), season="Copy")
    assert [match.state.miscount for match in Match.objects.order_by("pk")] == [1, -18, 0, 0] * 2
    assert (by_date()["2026-03-06"], audit_problems()) == ([5, 0, -4], [])


def test_past_nights_are_over_and_can_still_be_undone(command):
    set_habit(Habit(one_match=True, final_chips=True), 10, "opponents_beaten", [], "ann")
    command(nights("2020-03-06", "2126-03-06"))
    assert [is_over(Room(each)) for each in Night.objects.order_by("date")] == [True, False]
    assert {(str(table.title), str(table.match.title)) for table in Table.objects.all()} == {("Table 1", "Table 1")}
    undo_import(Import.objects.filter(undone_at=None).first().pk, "ann")
    assert not Night.objects.exists()


def test_a_workbook_hides_what_is_not_for_people_and_has_only_characters_that_xml_allows():
    rows = [["name", "record_1", "decisions"], ["a\x0bb\uffff", "record:AAAA", "{}"]]
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_file(rows, hidden=("record_", "decisions")))).active
    assert [sheet.column_dimensions[letter].hidden for letter in "ABC"] == [False, True, True]
    assert sheet["A2"].value == "a b "


HEADINGS = ["rebuy", "Borrowed", "cashed out", "Zz", "Докупка", "notes", "x2", "Total", "chips out", "", "bonus", "pot"]


def sheet_with_chips_moved(dice):
    """One that balanced, until some players bought chips or took some off the table. Also everyone's gain."""
    ways = dice.choice([[1], [-1], [1, -1], [1, 1]])  # a column for each: bought, or taken off
    headings, buy_in = dice.sample(HEADINGS, len(ways)), ["buy-in"] * (dice.random() < 0.5)
    rows, gains, blank = [["date", "player", *buy_in, "stack", *headings]], [], dice.choice([None, 0, "-"])
    weeks = dice.choice([1, 2, 5, 12, 150] if dice.random() < 0.1 else [1, 2, 5, 12])
    moved_on = dice.sample(range(weeks), dice.randint(1, min(weeks, 3)))
    for week in range(weeks):
        names = dice.sample([*NAMES, "Rosa", "Sam"], dice.randint(3, 6))
        moved = {name: [0] * len(ways) for name in names}
        for at in range(len(ways)) if week in moved_on else ():
            for name in dice.sample(names, dice.randint(1, 2)):
                moved[name][at] = dice.choice([1, 3, 5, 10])
        bought = {name: sum(way * chips for way, chips in zip(ways, own, strict=True)) for name, own in moved.items()}
        won = dice.choices(names, k=10 * len(names) + sum(bought.values()))
        for name in names:
            date = datetime.date(2020, 1, 1) + datetime.timedelta(weeks=week)
            rows.append([date, name, *[10] * len(buy_in), won.count(name), *(each or blank for each in moved[name])])
            gains.append(won.count(name) - 10 - bought[name])
    return csv_file(rows), gains


def outcomes(data, gains, answers=Answers(), depth=0):  # noqa: B008
    """Whether it is read right, for each way of answering what is asked."""
    found = read_sheet(data, 10, answers=answers)
    if found.questions and depth < 3:
        for option in found.questions[0].question.options:
            yield from outcomes(data, gains, answered(answers, option), depth + 1)
    else:
        seats = [seat for table in found.tables for seat in table.seats]
        yield not found.problems and [seat.chips - seat.starting_chips for seat in seats] == gains


@pytest.mark.thorough
def test_chips_moved_under_any_heading_are_read_right_or_asked_about():
    sheets = [sheet_with_chips_moved(Random(seed)) for seed in range(200)]
    assert [seed for seed, sheet in enumerate(sheets) if not any(outcomes(*sheet))] == []
