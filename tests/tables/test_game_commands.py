import json

import pytest
from django.core.management import CommandError, call_command

from engine.errors import Refusal
from tests.club import SAMPLES


def test_verify_prints_the_result_of_every_sample(capsys):
    call_command("verify", SAMPLES / "matches.jsonl")
    records = map(json.loads, (SAMPLES / "matches.jsonl").read_text().splitlines())
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == [
        {"chips": each["rounds"][-1]["chips"], "pots": each["rounds"][-1]["pots"], "places": each["places"]}
        for each in records
    ]


def test_verify_answers_for_each_line_and_fails_if_any_is_wrong(tmp_path, capsys):
    good = (SAMPLES / "matches.jsonl").read_bytes().splitlines()[0]
    (tmp_path / "file").write_bytes(b"\xef\xbb\xbf" + good + b"\r\n\n\xff\x00\n[]\n" + good)
    with pytest.raises(CommandError, match="2 of 4"):
        call_command("verify", tmp_path / "file")
    errors = [json.loads(line).get("error", "")[:7] for line in capsys.readouterr().out.splitlines()]
    assert errors == ["", "Line 3:", "Line 4:", ""]


def test_simulate_logs_the_same_records_whatever_the_jobs_and_they_verify(tmp_path, capsys):
    for jobs in (1, 2):
        options = ["--players=3", "--matches=5", "--seed=4", "--rules=michigan", "--bots=random,simple,random"]
        call_command("simulate", *options, jobs=jobs, log=tmp_path / str(jobs))
    assert "Matches: 5." in capsys.readouterr().out
    assert (tmp_path / "1").read_text() == (tmp_path / "2").read_text()
    call_command("verify", tmp_path / "1")
    assert len(capsys.readouterr().out.splitlines()) == 5


def test_forecast_answers_in_json_or_in_words(capsys):
    options = ["--players=6", '--rules={"rounds": null, "raise_every": 5}']
    call_command("forecast", *options, format="json")
    assert json.loads(capsys.readouterr().out).items() >= {"median": 36, "p90": 53}.items()
    call_command("forecast", "--players=3", '--rules={"rounds": null, "chips": 500}')
    assert "Median: more than 2,000 rounds" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate --players=9", "three to eight"),
        ("forecast --players=2", "three to eight"),
        ("simulate --players=3 --bots=random", "each of the 3 seats"),
        ("simulate --players=3 --matches=0", "--matches"),
        ("simulate --players=3 --jobs=0", "--jobs"),
        ("forecast --players=3 --rules={", "--rules: This is not valid JSON"),
        ('forecast --players=3 --rules={"jokers":1}', "no rule called"),
    ],
)
def test_bad_options_get_a_sentence(arguments, cause):
    with pytest.raises((Refusal, CommandError), match=cause):
        call_command(*arguments.split())
