"""Past each limit, a server that is short of memory and time still refuses in words. And the API, fuzzed."""

import io
import json
import os
import resource
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from tests.club import WORKED
from tests.servers import Club

MEGABYTES, CPU_SECONDS = 700, 120


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with closing(Club(tmp_path_factory.mktemp("limits"))) as club:
        club.limit = cap
        club.serve()
        club.open_table("ABC")
        yield club
        assert club.api("PUT", "matches/1/rounds/1/", WORKED[0])["rounds_played"] == 1
        assert "Traceback" not in club.logs()


def three(**rules):
    return json.dumps({"seats": [{"bot": "simple"}] * 3, "rules": rules})


PAST_A_LIMIT = {
    "request": ("players/", json.dumps({"name": "x" * 3_000_000}), 413, "2,621,440 bytes at most"),
    "nesting": ("players/", '{"name":' + "[" * 30 + "]" * 30 + "}", 400, "nested more than 20 deep"),
    "endless nesting": ("players/", "[" * 1_000_000, 400, "not valid JSON"),
    "digits": ("players/", '{"name":' + "9" * 1_000_000 + "}", 400, "not valid JSON"),
    "name": ("players/", json.dumps({"name": "x" * 81}), 400, "80 characters"),
    "seats": ("nights/1/tables/", json.dumps({"seats": [{"player": 1}] * 100_000}), 400, "three to eight"),
    "chips": ("nights/1/tables/", three(chips=1_000_001), 400, "1 to 1,000,000"),
    "stakes": ("nights/1/tables/", three(ante=10**30), 400, "0 to 1,000,000"),
    "rounds": ("nights/1/tables/", three(rounds=20_001), 400, "1 to 20,000"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_the_api_names_the_limit(club, limit):
    path, body, status, words = PAST_A_LIMIT[limit]
    answer = club.submit(f"/api/v1/{path}", body=body.encode(), **{"Content-Type": "application/json"})
    assert answer[0] == status and words in answer[1], answer


def test_an_upload_that_is_too_large_is_refused_unread(club):
    status, _text = club.submit("/admin/import/", body=b"x", **{"Content-Length": str(10**9)})
    assert status == 413


def test_a_page_has_a_thousand_rows_at_most(club):
    for names in (range(600), range(600, 1200)):
        assert club.submit("/admin/league/player/add/", {"names": "\n".join(f"P{name}" for name in names)})[0] == 302
    assert len(club.api("GET", "players/?page_size=5000")["results"]) == 1000


def packed_zeros():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("xl/sharedStrings.xml", "w") as part:
        for _megabyte in range(MEGABYTES + 100):
            part.write(bytes(2**20))
    return file.getvalue()


FILES = {
    "larger than 50 MB": lambda: b"a,b\n" * 13_000_000,
    "more than 250,000 rows": lambda: b"date,table,player,chips\n" + b"2026-01-02,1,A,1\n" * 260_000,
    "unpacks to more than 150 MB": packed_zeros,
    "line far too long": lambda: b"," * 40_000_000,
    "not valid JSON": lambda: b'{"a":' * 5_000_000,
}


@pytest.mark.parametrize("words", FILES)
def test_an_import_names_the_limit(club, words):
    (club.folder / "sheet").write_bytes(FILES[words]())
    assert words in club.run("import_results", "sheet", "--season", "Large", check=False).stderr


@pytest.mark.parametrize("long", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["briefly", "at length"])
def test_schemathesis_finds_no_server_error_and_no_answer_unlike_the_schema(any_club, long):
    any_club.serve()
    any_club.open_table("ABC")
    dealt = any_club.open_table(["Zoë", "simple", "simple"])
    key = any_club.api("GET", f"matches/{dealt}/seat-links/")["results"][1]["key"]
    device = any_club.api("POST", f"seats/{key}/claim/", {})["device"]
    known = f'[parameters]\nmatch_id = 1\nnight_id = 1\nseason_id = 1\nnumber = 1\nkey = "{key}"\n'
    phases, examples = ("coverage,fuzzing", os.environ.get("FUZZ_EXAMPLES", "15")) if long else ("fuzzing", "3")
    for config in (known, "") if long else (known,):  # things that exist, to get past a 404; then any ids
        (any_club.folder / "schemathesis.toml").write_text(config)
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{any_club.url}/api/v1/schema/"),
            *("--checks", "not_a_server_error,response_schema_conformance", "--phases", phases),
            *("--header", f"Authorization: Token {any_club.token}", "--header", f"X-Seat-Device: {device}"),
            *("--max-examples", examples, "--seed", "1", "--no-color"),
        ]
        done = subprocess.run(command, cwd=any_club.folder, capture_output=True, text=True, timeout=1800)
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    assert "Traceback" not in any_club.logs()
    any_club.run("audit")
