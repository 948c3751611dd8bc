"""Sheets that are easy to read wrongly, through the command."""

import pytest

from engine.errors import Refusal
from league.models import Player, Season
from tests.club import SAMPLES, audit_problems
from tests.league.sheets.stored import stored, workbook

FIRST, SECOND = ("2026-03-06", 1, 1), ("2026-03-13", 1, 1)
SHORT, FULL = ("Ines", "Olaf", "Petra"), ("Ines Varga", "Olaf Brandt", "Petra Quill")
LONG = "date,player,chips\n2026-03-06,Ines,15\n,Olaf,10\n,Petra,5\n"


def nets(names, *numbers):
    return dict(zip(names, numbers, strict=True))


USUAL = {FIRST: nets(SHORT, 5, 0, -5)}
RIGHT = {
    "wide-starting-chips-8.csv": {FIRST: nets(SHORT, 4, 0, -4)},
    "wide-starting-chips-20.csv": {FIRST: nets(SHORT, 10, 0, -10)},
    "wide-player-called-chip.csv": {
        FIRST: nets((*SHORT, "Chip"), -1, -3, -6, 10),
        SECOND: nets((*SHORT, "Chip"), -5, -4, -2, 11),
    },
    "wide-initial-p.csv": {FIRST: nets("IOPR", -1, -3, -6, 10), SECOND: nets("IOPR", -5, -4, -2, 11)},
    "wide-extra-number-column.csv": {FIRST: nets(SHORT, 5, -1, -4), SECOND: nets(SHORT, -5, 2, 3)},
    "two-name-columns.csv": {
        ("2026-09-04", 1, 1): {"Alice Brown": 2, "Bob Green": -2, "Carl White": 0},
        ("2026-09-11", 1, 1): {"Dora Brown": 5, "Bob Green": -5, "Carl White": 0},
    },
    "player-number.csv": {FIRST: nets(FULL, 5, 0, -5)},
    "seats-by-compass.csv": USUAL | {SECOND: nets(SHORT, 2, -6, 4)},
    "dates-across.csv": {
        FIRST: nets(FULL, 5, 0, -5),
        SECOND: nets(FULL, -6, -2, 8),
        ("2026-03-20", 1, 1): nets(FULL, -1, -1, 2),
    },
    "year-first-short.csv --yearfirst": {FIRST: nets(FULL, 5, 0, -5), ("2026-04-10", 1, 1): nets(FULL, -6, -2, 8)},
    "after-midnight.csv": {FIRST: nets(FULL, 5, 0, -5), ("2026-03-06", 2, 1): nets(FULL, -6, -2, 8)},
    "net-beyond-ten.csv --chips 20": {FIRST: nets(FULL, 25, -5, -20)},
    "second-worksheet.xlsx": {FIRST: nets(FULL, 5, 0, -5), ("2026-04-03", 1, 1): nets(FULL, -5, 0, 5)},
    "records-array.json": {FIRST: nets(SHORT, -1, 1, -2)},
    "russian.csv": {FIRST: nets(("Ольга Зуева", "Иван Лосев", "Анна Ким"), 5, 0, -5)},
    "armenian.csv": {FIRST: nets(("Անի Սարգսյան", "Արամ Գալստյան", "Դավիթ Մինասյան"), 5, 0, -5)},
    "door-letters.csv": {FIRST: nets(("Søren Løkke", "Łucja Wałek", "Émile Roux"), 5, 0, -5)},
}


@pytest.mark.parametrize("arguments", RIGHT)
def test_a_sample_gives_what_is_right(command, arguments):
    command(*arguments.split())
    assert stored() == RIGHT[arguments]
    assert audit_problems() == []


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("year-first-short.csv", "26-03-06 could have its year first or last.*--dayfirst.*--yearfirst"),
        ("net-beyond-ten.csv", "Row 4: Petra Quill lost 20, but the starting chips are 10.*--chips"),
        ("formula-without-value.xlsx", "Cell F2 has a formula with no saved value. Open the file"),
        ("error-cell.xlsx", "“#N/A” in cell B3 is a spreadsheet's error. Mend"),
        ("player,chips\nInes,15\nOlaf,10\nPetra,5", "No date column.*--date"),
        ("date,player,score\n2026-03-06,Ines,1\n,Olaf,2\n,Petra,3", "score=place.*score=chips"),
        ("date,a,b,chips\n2026-03-06,Al,Ray,15\n,Bo,Li,10\n,Cy,Fox,5", "a=player.*b=player.*b=family_name"),
        ("date,Ines,Olaf,Petra,Zz\n2026-03-06,14,9,5,10\n2026-03-13,5,12,9,10", "Is “Zz” a player"),
        (
            "date,zz,player,chips\n2026-03-06,1,A,9\n,1,B,8\n,1,C,13\n,2,D,1\n,2,E,19\n,2,F,10",
            "zz=table.*zz=ignored",
        ),
        ("Player,2026-03-06,Cup,2026-03-20\nInes,15,4,9\nOlaf,10,8,9\nPetra,5,18,12", "Cell C2: “Cup” is not a date"),
        ("Player,2026-03-06,2026-03-20\nInes,15,9\nOlaf,10,x9\nPetra,5,12", "Cell C3: Final chips of Olaf"),
        ("date,N,E,N chips,E chips,W chips\n2026-03-06,Ines,Olaf,15,10,5", "No player column"),
        ("date,Al,#REF!,Cy\n2026-03-06,17,5,3", "“#REF!” in cell C1"),
        ("date,zz,player,chips\n2026-03-06,8,Al,12\n,8,Bo,8\n,8,Cy,4", "zz=starting_chips.*zz=ignored"),
        (
            "date,player id,player,chips\n2026-03-06,1,A,12\n,2,B,9\n,3,C,8\n2026-03-13,1,D,12\n,2,B,9\n,3,C,8",
            "comes with different names",
        ),
        (workbook(A=LONG, B=LONG), "the worksheet “A” has this table too"),
        ((SAMPLES / "backup-1.zip").read_bytes(), "This is a backup.*Backups page"),
        ((SAMPLES / "backup-1.zip").read_bytes()[:5000], "This is a backup.*Backups page"),
    ],
    ids=range(18),
)
def test_what_is_unclear_or_broken_is_named_and_nothing_is_stored(command, source, words):
    with pytest.raises(Refusal, match=words):
        command(source)
    assert not Season.objects.exists() and not Player.objects.exists()


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        ("date,E,S,W,Rank-W,Rank-S,Rank-E,Chips-S,Chips-E,Chips-W\n2026-03-06,Ines,Olaf,Petra,3,2,1,10,15,5", ""),
        ("date,Ines's net,Olaf's net,Petra's net\n2026-03-06,5,0,-5", ""),
        ("date,North,East,West,W chips,N chips,E chips\n2026-03-06,Ines,Olaf,Petra,5,15,10", ""),
        ("date,E,S,W,Rank-E,Rank-S,Rank-W,Score-E,Score-S,Score-W\n2026-03-06,Ines,Olaf,Petra,1,2,3,15,10,5", ""),
        ("date,player,Chips in,Chips out\n2026-03-06,Ines,8,13\n,Olaf,8,8\n,Petra,8,3", ""),
        ("date,Start,Ines,Olaf,Petra\n2026-03-06,8,13,8,3", ""),
        ("date,North,Chips,East,Chips,West,Chips,Dealer\n2026-03-06,Ines,15,Olaf,10,Petra,5,Olaf", ""),
        ("date,player,buy-in,cash-out\n2026-03-06,Ines,£20,£25\n,Olaf,20,20\n,Petra,20,15", ""),
        ("date,player,Buy in,Cash out\n2026-03-06,Ines,10,15\n,Olaf,30,30\n,Petra,20,15", ""),
        ("date,player,chips,net\n2026-03-06,Ines,13,5\n,Olaf,8,0\n,Petra,3,-5", ""),
        ("date,player,chips\n2026-03-06,Ines,5\n,Olaf,0\n,Petra,-5", ""),
        ("date,player,chips,Final\n2026-03-06,Ines,10,15\n,Olaf,10,10\n,Petra,10,5", ""),
        ("date,Place,player,chips,Rank\n2026-03-06,The Crown,Ines,15,12\n,,Olaf,10,31\n,,Petra,5,7", ""),
        ("2026-03-06,Ines,15\n2026-03-06,Olaf,10\n2026-03-06,Petra,5", ""),
        (",46087,Total\nInes,15,15\nOlaf,10,10\nPetra,5,5\nRounds played,10,\nTotal,30,30", ""),
        ("Имя;пт, 6 марта 2026 г.;Итого\nInes;15;15\nOlaf;10;10\nPetra;5;5\nИтого;30;30", ""),
        (LONG.replace("2026-03-06", '"6 մարտի, 2026 թ."'), ""),
        (LONG.replace("2026-03-06", "07.03.2026 5:59"), "--dayfirst"),
        (LONG.replace("2026-03-06", "2026-03-06 00:00:00"), ""),
        (LONG.replace("2026-03-06", "3/7/2026 12:20 AM"), "--monthfirst"),
        (LONG.replace("2026-03-06", "46088.02"), ""),
        (LONG.replace("2026-03-06", "6 Mar"), "--date 2025-09-01"),
        ("player,chips\nInes,15\nOlaf,10\nPetra,5", "--date 2026-03-06"),
        ("date,player,chips\n2026-03-06,Ines,25\n,Olaf,20\n,Petra,15", "--chips 20"),
        ("date,Ines,Olaf,Petra,Zz\n2026-03-06,15,10,5,10", "--column zz=ignored"),
        ("date,Ines,Olaf,Total\n2026-03-06,15,10,5", "--column Total=player"),
        (LONG + ",Kitty,lots\n", "--leave-out 5"),
        (LONG + "2026-03-13,Ann,15\n,Bo,ten\n,Cy,5\n,Di,0\n", "--skip-faulty"),
        (LONG + "2026-03-13,Ann,9\n2026-03-13,Bo,9\n2026-03-13,Cy,5\n2026-13-13,Di,9\n", "--skip-faulty"),
        (workbook(**{"6 March 2026": "player,chips\nInes,15\nOlaf,10\nPetra,5", "Notes": "Bring cake"}), ""),
    ],
    ids=range(30),
)
def test_the_same_table_written_in_other_ways(command, source, flags):
    command(source, *flags.split())
    expected = nets(("Ines", "Olaf", "Total"), 5, 0, -5) if "Total=" in flags else USUAL[FIRST]
    assert stored() == {FIRST: expected}
    assert Player.objects.count() == 3


def test_names_under_places_and_a_new_header_for_each_night(command):
    command("date,1st,2nd,3rd\n2026-03-06,Petra,Ines,Olaf")
    command("date,Ann,Bo,Cy\n2026-03-13,15,10,5\n\ndate,Di,Ann,Ed\n2026-03-20,15,10,5")
    assert list(stored("place").values()) == [
        nets(SHORT, 2, 3, 1),
        {"Ann": 1, "Bo": 2, "Cy": 3},
        {"Di": 1, "Ann": 2, "Ed": 3},
    ]


@pytest.mark.parametrize(
    "text",
    [
        "date,time,game,player,chips\n2026-03-06,23:10,1,{0}\n,,,{1}\n,,,{2}\n2026-03-07,00:20,2,{3}\n,,,{1}\n,,,{2}",
        "date,time,game,player,chips\n2026-03-06,23:10,1,{0}\n,,,{1}\n,,,{2}\n2026-03-06,00:20,2,{3}\n,,,{1}\n,,,{2}",
        "when,player,chips\n2026-03-06 23:10,{0}\n,{1}\n,{2}\n2026-03-07 00:20,{3}\n,{1}\n,{2}",
    ],
)
def test_a_game_after_midnight_is_the_second_of_its_night(command, text):
    command(text.format("Al,12", "Bo,9", "Cy,8", "Al,3"))
    assert {at: table["Al"] for at, table in stored("chips").items()} == {FIRST: 12, ("2026-03-06", 2, 1): 3}


def test_namesakes_are_told_apart_by_their_membership_numbers(command):
    command("date,Member no,Name,chips\n2026-03-06,7,Tom,15\n,8,Al,10\n,9,Bo,5\n2026-03-13,4,Tom,15\n,8,Al,10\n,9,Bo,5")
    assert [player.label for player in Player.objects.all()] == ["Al", "Bo", "Tom", "Tom (2)"]


def test_the_command_accounts_for_everything(command):
    def hide(book):
        book["March"].row_dimensions[4].hidden = True
        book["Old"].sheet_state = "hidden"

    march = "Our club\ndate,player,chips,Player no,Paid\n"
    march += "2026-03-06,Ines,15,7,yes\n,Olaf,10,8\n,Petra,5,9\n,Total,30\n,,,,all"
    standings = "Rank,Player,Points\n1,Ines,10\n2,Olaf,5\n3,Petra,0"
    said = command(workbook(hide, March=march, Standings=standings, Old=LONG))
    assert stored() == USUAL
    for words in (
        "Player no (it holds numbers, not names), Paid (the tables are complete without it)",
        "Worksheets with no results: Standings.",
        "Row 1 is above the header",
        "Row 6 is a total",
        "Row 7 has no result in it.",
        "Hidden rows, which are read like the others: 4.",
        "Hidden worksheets, which are not read: Old.",
        "Dates: 2026-03-06 to 2026-03-06.",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("position-against-chips.csv", "places contradict the chips: Ines Varga is placed above Olaf Brandt"),
        (LONG.replace("2026", "2126"), "in the future"),
        ("date,player,chips\n2026-03-06,Ines,7\n,Olaf,3\n,Petra,0", "fewer chips than they started with"),
        (LONG.replace("Ines", "InÃ¨s"), "InÃ¨s looks garbled"),
    ],
)
def test_what_is_unlikely_is_imported_with_a_warning(command, source, words):
    assert words in command(source).partition("Warning: ")[2]
    assert len(stored()) == 1


def test_a_worksheet_that_is_not_understood_stops_the_import_until_it_is_mapped_or_left_out(command):
    book = workbook(March=LONG, April="date,player,rest\n2026-04-03,Ines,5\n,Olaf,2\n,Petra,0")
    with pytest.raises(Refusal, match=r"Sheet “April”: No column of results.*--leave-out April"):
        command(book)
    assert "“April” is left out" in command(book, "--leave-out", "April")
    assert "“April” is left out" in command(book)
    command(book, "--column", "rest=chips")
    assert len(stored()) == 2


@pytest.mark.parametrize(
    ("encoding", "name", "flags"),
    [("cp1251", "Ольга Зуева", []), ("cp1252", "Þór", []), ("cp1250", "Łucja Wałek", ["--encoding", "cp1250"])],
)
def test_names_in_a_code_page(command, encoding, name, flags):
    said = command(LONG.replace("Ines", name).encode(encoding), *flags)
    assert name in stored()[FIRST]
    assert (f"Read as {encoding}" in said) == (not flags)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--encoding klingon", "no encoding called"),
        ("--encoding utf-32", "not in the encoding"),
        ("--column chips=money", "the role is one of"),
        ("--column cash=chips", "No column is headed “cash”"),
        ("--leave-out May", "no worksheet or row “May”"),
        ("--player Ines=Nobody", "No one member is called"),
        ("--player Maggie=1", "a name that is in the file"),
    ],
)
def test_an_answer_that_fits_nothing_is_refused(command, flags, words):
    with pytest.raises(Refusal, match=words):
        command(LONG, *flags.split())
