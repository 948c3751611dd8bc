import datetime
import io
import random
import zipfile

import openpyxl
import pytest

from league.sheets import grid
from league.sheets.columns import Role
from league.sheets.reading import read_sheet
from league.sheets.results import first_causes
from league.sheets.writing import csv_file, xlsx_file
from tests.club import SAMPLES

SMALL = (SAMPLES / "small.csv").read_text(encoding="utf-8")
DAY = datetime.date(2026, 1, 16)
HEADER = "date,table,player,chips\n"


def read(text, start=10, **options):
    return read_sheet(text if isinstance(text, bytes) else text.encode(), start, **options)


def results(text, **options):
    sheet = read(text, **options)
    assert sheet.problems == []
    return {
        (table.date, table.sitting, table.number): {
            seat.identity[0]: (seat.chips, place) for seat, place in zip(table.seats, table.places, strict=True)
        }
        for table in sheet.tables
    }


def problems(text, **options):
    return "\n".join(map(str, first_causes(read(text, **options).problems)))


def one_table(date="2026-01-16", chips="12", name="Ann"):
    return f'{HEADER}"{date}",1,{name},"{chips}"\n,,Bo,9\n,,Cy,8\n'


@pytest.mark.parametrize("path", sorted((SAMPLES / "same-as-small").iterdir()), ids=lambda path: path.name)
def test_a_messy_sample_reads_as_the_clean_one(path):
    assert results(path.read_bytes()) == results(SMALL)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("blank-count", ["Row 37", "Núria Vall", "blank"]),
        ("day-or-month", ["Row 2", "--dayfirst", "--monthfirst"]),
        ("player-twice-at-a-table", ["Row 37", "Mei Tan", "twice"]),
        ("too-many-chips", ["2026-01-23, sitting 2, table 2", "50", "79"]),
    ],
)
def test_a_refused_sample_gets_one_problem_naming_cause_and_place(name, words):
    [problem] = read((SAMPLES / "refused" / f"{name}.csv").read_bytes()).problems
    assert all(word in str(problem) for word in words)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_encoding_and_separator_make_no_difference(encoding, separator):
    text = f"sep={separator}\nResults, 2026\n\n" + SMALL.replace(",", separator)
    assert results(text.replace("\n", "\r\n").encode(encoding)) == results(SMALL)


def test_rows_and_columns_may_come_in_any_order_among_others():
    header, *rows = (["note", *reversed(line.split(","))] for line in SMALL.splitlines())
    random.Random(1).shuffle(rows)
    assert results("\n".join(map(",".join, [header, *rows[:9], header, *rows[9:]]))) == results(SMALL)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Game,Name,Score\n2026-01-16,1,Ann,12\n,,Bo,9\n,,Cy,8\n,,,29\n,,Left on horses,1",
        "Date of match,Card table,Surname,Closing stack\n2026-01-16,1,Ann,12\n,,Bo,9\n,,Cy,8\n2026-01-16,1,,29\n,,,29",
        "date,match no.,who,+/-\n2026-01-16,#1,Ann,+2\n,,Bo,−1\n,,Cy,(2)",
        "date,player 1,chips 1,player 2,chips 2,player 3,chips 3,player 4,chips 4\n2026-01-16,Ann,12,Bo,9,Cy,8,,",
        "date,P3,P1,P2,P1 chips,P2 chips,P3 chips\n2026-01-16,Cy,Ann,Bo,12,9,8",
        "date,player,chips,player,chips,player,chips\n2026-01-16,Ann,12,Bo,9,Cy,8",
        "date,table,Ann,Bo,Cy,Di,Total,Notes\n2026-01-16,Red,12,9,8,-,29,2 cakes\nTotal,,12,9,8,,29,",
        "date,table,Ann,Bo,Cy\n2026-01-16,1,2,-1,-2",
        f"{HEADER}16 January 2026\n,Table 1\n,,Ann,12\n,,Bo,9\n,,Cy,8\nGrand total,,,29\nPrinted on Monday",
    ],
)
def test_every_shape_gives_the_same_table(text):
    assert results(text) == {(DAY, 1, 1): {"ann": (12, 1), "bo": (9, 2), "cy": (8, 3)}}


@pytest.mark.parametrize(
    "text",
    [
        "date,player,place\n2026-01-16,Ann,1st\n,Bo,=1\n,Cy,2",
        "date,Ann,Bo,Cy\n2026-01-16,1,1,3",
        "date,p1,place 1,p2,place 2,p3,place 3,p4,place 4\n2026-01-16,Ann,1,Bo,1,Cy,3",
    ],
)
def test_places_with_ties_need_no_chips(text):
    assert results(text) == {(DAY, 1, 1): {"ann": (None, 1), "bo": (None, 1), "cy": (None, 3)}}


def test_a_given_place_decides_over_chips():
    [table] = read("date,player,chips,place\n2026-01-16,Ann,30,1\n,Bo,0,3\n,Cy,0,2").tables
    assert table.places == [1, 3, 2]


@pytest.mark.parametrize(
    "text",
    [
        *("16/01/2026", "1/16/26", "16.1.2026", "2026/1/16", "20260116", "46038", "16-Jan-26", "Fri 16/01/2026"),
        *("Friday, January 16th, 2026", "2026-01-16T19:30:00+01:00", "1/16/2026 7:30 PM"),
    ],
)
def test_the_usual_date_spellings_are_read(text):
    assert list(results(one_table(date=text))) == [(DAY, 1, 1)]


@pytest.mark.parametrize("text", ["January 2026", "2026-02-30", "31/31/2026", "soon", "0026-01-16"])
def test_a_date_is_never_completed_by_guessing(text):
    assert problems(one_table(date=text)) == (
        f"Row 2: “{text}” is not a date. Write it like 2026-01-16. The same goes for rows 3–4."
    )


def test_the_order_of_day_and_month_comes_from_the_option_or_from_the_other_dates():
    text = one_table(date="03/04/2026")
    assert read(text, dayfirst=True).tables[0].date == datetime.date(2026, 4, 3)
    assert read(text, dayfirst=False).tables[0].date == datetime.date(2026, 3, 4)
    assert read(text + one_table(date="04/17/2026")).tables[0].date == datetime.date(2026, 3, 4)


@pytest.mark.parametrize("text", ["1200", "1200.0", "1200,00", "1,200", "1.200", "1 200", "1.2E+03", "1200 chips"])
def test_the_usual_number_spellings_are_read(text):
    assert read(one_table(chips=text), start=1000).tables[0].seats[0].chips == 1200


@pytest.mark.parametrize("text", ["12.5", "-1", "twelve", "NaN", "1e999", "#REF!", "9" * 400])
def test_a_count_that_is_no_count_is_the_only_problem_of_its_table(text):
    [problem] = read(one_table(chips=text)).problems
    assert str(problem).startswith("Row 2: Final chips of Ann")


def test_a_spreadsheet_error_among_table_numbers_is_not_taken_for_a_name():
    assert "Row 5: “#REF!”" in problems(one_table() + "2026-01-16,#REF!,Di,1\n,,Ed,1\n,,Flo,1")


def test_a_header_alone_is_said_to_have_no_results():
    assert "no results" in problems(HEADER)


def test_a_last_row_of_bare_sums_is_no_table():
    assert len(results("date,Ann,Bo,Cy\n2026-01-16,12,9,8\n2026-01-23,1,2,6\n,13,11,14")) == 2


def test_a_forgotten_name_is_not_taken_for_a_total():
    assert "Row 3: A name can't be empty" in problems(f"{HEADER}2026-01-16,1,Ann,9\n,,,9\n,,Bo,9\n,,Cy,9")


def test_one_endless_line_is_refused_before_it_is_split():
    assert "too long" in problems("a," * 200_000)


def test_every_problem_is_reported_at_once():
    text = one_table(chips="") + "2026-01-16,2,Di,x\n,,,4\n2026-01-16,3,Ed,1\n,,Flo,1\n"
    assert [problem.source.row for problem in read(text).problems] == [2, 5, 6, 7]


def test_columns_that_were_not_understood_can_be_chosen():
    text = "a,b,c\n2026-01-16,Ann,5\n,Bo,4\n,Cy,0"
    assert "No column of results" in problems(text)
    assert results(text, roles={"c": Role.CHIPS}) == {(DAY, 1, 1): {"ann": (5, 1), "bo": (4, 2), "cy": (0, 3)}}


def test_an_unclosed_quote_is_refused_rather_than_swallowing_rows():
    assert "Row 3" in problems(f'{HEADER}2026-01-16,1,Ann,12\n,,Bo,9,"late\n,,Cy,8\n')


@pytest.mark.parametrize("write", [csv_file, xlsx_file])
def test_awkward_names_come_back_unchanged(write):
    names = ["=1+1", "@home", "'=x", "-", "Լուսինե", "Ольга", 'Zoë "Z", Jr', "Total"]
    rows = [["date", "player", "chips", "player_id"], *([DAY, name, 10, at] for at, name in enumerate(names))]
    assert [seat.name for seat in read(write(rows)).tables[0].seats] == names


def test_a_name_is_never_written_as_a_formula():
    assert csv_file([["=1+1", "@home", -2]]) == b"\xef\xbb\xbf'=1+1,'@home,-2\n"
    cell = openpyxl.load_workbook(io.BytesIO(xlsx_file([["=1+1"]]))).active["A1"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def saved(workbook):
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def test_every_worksheet_of_results_is_read_and_the_others_are_named():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    header, *rows = (line.split(",") for line in SMALL.splitlines())
    for date in ("2026-01-16", "2026-01-23"):
        page = workbook.create_sheet(date)
        for row in [header, *(row for row in rows if row[0] == date)]:
            page.append(row)
    assert results(saved(workbook)) == results(SMALL)
    assert read(saved(workbook)).skipped_pages == ["Sheet"]


def test_two_cells_far_apart_do_not_fill_the_memory():
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = "x"
    assert "columns" in problems(saved(workbook))


@pytest.mark.parametrize(
    ("limit", "write", "words"),
    [
        ("MAX_FILE_BYTES", csv_file, "larger than"),
        ("MAX_ROWS", csv_file, "more than 20 rows"),
        ("MAX_ROWS", xlsx_file, "more than 20 rows"),
        ("MAX_UNPACKED_BYTES", xlsx_file, "unpacks to more"),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, write, words):
    monkeypatch.setattr(grid, limit, 20)
    assert words in problems(write(line.split(",") for line in SMALL.splitlines()))


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data))
        junk = rng.choice([b"", b",", b'"', b"\n", b"\0", b"-", b"9" * 30, b"\xff", "²".encode(), rng.randbytes(3)])
        data[at : at + rng.randint(0, 8)] = junk
    return bytes(data)


def damaged_inside(workbook, rng):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(out, "w") as target:
        victim = rng.choice(source.namelist())
        for name in source.namelist():
            target.writestr(name, damaged(source.read(name), rng) if name == victim else source.read(name))
    return out.getvalue()


@pytest.mark.thorough
def test_a_damaged_file_gives_tables_or_problems_and_never_an_exception():
    rng = random.Random(4)
    texts = [path.read_bytes() for path in sorted((SAMPLES / "same-as-small").iterdir())]
    workbook = xlsx_file(line.split(",") for line in SMALL.splitlines())
    files = [b"", b"PK\x03\x04", b"\xff\xfe\x00", HEADER.encode(), *(rng.randbytes(200) for _ in range(30))]
    files += [damaged(rng.choice(texts), rng) for _ in range(300)]
    files += [damage(workbook, rng) for damage in (damaged, damaged_inside) for _ in range(30)]
    for data in files:
        sheet = read(data)
        assert sheet.tables or sheet.problems
