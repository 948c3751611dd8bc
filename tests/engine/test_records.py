import json
from pathlib import Path
from random import Random

import pytest

from engine.cards import DECK
from engine.errors import Refusal
from engine.fields import parse_json
from engine.records import read_record

LINES = (Path(__file__).parents[1] / "samples" / "matches.jsonl").read_text().splitlines()
each_sample = pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))


@each_sample
def test_a_sample_replays_to_its_results_and_is_written_back_the_same(line):
    data = json.loads(line)
    record, state = read_record(data)
    assert (list(state.chips), list(state.places)) == (data["rounds"][-1]["chips"], data["places"])
    assert record.to_json()["rounds"] == data["rounds"]


def impossible_changes(round_, seats, rng):
    """Each as (container, key, wrong value)."""
    for cards in (*round_.get("hands", ()), round_.get("dummy", ()), round_.get("plays", ())):
        for index, card in enumerate(cards):
            yield cards, index, rng.choice([other for other in DECK if other != card])
    for counts in (round_["pots"], *round_["bets"]):
        yield from ((counts, horse, chips + 1) for horse, chips in counts.items())
    yield from ((round_["chips"], seat, chips + 1) for seat, chips in enumerate(round_["chips"]))
    for horse, seat in round_["claims"].items():
        yield round_["claims"], horse, (seat + 1) % seats if "plays" in round_ else seats
    yield round_, "claims", round_["claims"] | {"2C": round_["out"]}
    yield round_, "out", (round_["out"] + 1) % seats


@each_sample
def test_a_sample_is_refused_after_any_one_impossible_change(line):
    data, rng = json.loads(line), Random(1)
    for number, round_ in enumerate(data["rounds"], 1):
        so_far = {**data, "rounds": data["rounds"][:number]}
        del so_far["places"]
        changes = list(impossible_changes(round_, len(data["players"]), rng))
        for container, key, wrong in changes if number <= 2 else rng.sample(changes, 8):
            right, container[key] = container[key], wrong
            with pytest.raises(Refusal, match=f"^Round {number}:"):
                read_record(so_far)
            container[key] = right


@each_sample
def test_wrong_places_are_refused(line):
    data = json.loads(line)
    data["places"][0] += 1
    with pytest.raises(Refusal, match="places"):
        read_record(data)


def slots(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from slots(inner)


def test_nonsense_anywhere_in_a_record_is_a_refusal_and_never_a_crash():
    data = json.loads(LINES[0])
    data |= {"rounds": data["rounds"][:1], "places": None, "date": "2026-10-02", "bots": [None, None, "simple"]}
    data["events"] = [{"after": 1, "type": "leave", "seat": 0}, {"after": 1, "type": "time_called"}]
    data["places"] = [3, 1, 2]
    read_record(data)
    refused = 0
    for container, key in list(slots(data)):
        right = container[key]
        for container[key] in (None, -1, 1.5, "", "%(x)s\ud800", [], [[]], {}, {"a": {}}, 10**30):
            try:
                read_record(data)
            except Refusal as refusal:
                refused += bool(str(refusal).encode())
        container[key] = right
    assert refused > 1000


@pytest.mark.parametrize("text", ["", "{", "[" * 100_000, "[" * 30 + "]" * 30, b"\xff\xfe\xfd", "9" * 5000])
def test_what_is_not_reasonable_json_is_refused(text):
    with pytest.raises(Refusal, match="JSON"):
        parse_json(text)
