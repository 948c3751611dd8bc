import json
from collections import Counter
from statistics import fmean

import pytest

from engine.chips import balances, net_effect
from engine.errors import Refusal
from engine.records import read_record
from engine.rules import Rules
from engine.simulation import Simulation


@pytest.mark.parametrize("first_bot", ["random", "simple"])
def test_under_any_rules_chips_are_conserved_and_never_negative_and_the_record_verifies(any_table, first_bot):
    rules, seats = any_table
    result = Simulation(rules, [first_bot] + ["random"] * (seats - 1), seed=1, keep_records=True).play(0)
    record, end = read_record(json.loads(result.record))
    assert (end.chips, end.places, end.rounds_played) == (result.chips, result.places, result.rounds)
    ledger = []
    for _before, _event, state, moves in record.steps():
        ledger += moves
        assert sum(state.chips) + sum(state.pots.values()) == seats * rules.chips
        assert min(*state.chips, *state.pots.values()) >= 0
        assert all(move.chips > 0 for move in moves)
    assert net_effect(ledger) == balances(end)


def test_a_seed_gives_the_same_matches_however_many_jobs_play_them():
    simulation = Simulation(Rules(), ["random"] * 4, seed=7, keep_records=True)
    matches = list(simulation.run(30))
    assert list(simulation.run(30, jobs=2)) == matches
    assert len({match.record for match in matches}) == 30
    assert Simulation(Rules(), ["random"] * 4, seed=8, keep_records=True).play(0) != matches[0]


def test_keeping_records_does_not_change_the_matches():
    with_records, without = (Simulation(Rules(), ["random"] * 5, 1, keep).play(0) for keep in (True, False))
    assert with_records[:3] == without[:3]


def test_two_thirds_of_four_player_matches_lose_someone_within_ten_rounds():
    results = list(Simulation(Rules(), ["random"] * 4, seed=1).run(1500))
    assert fmean(0 in result.chips for result in results) == pytest.approx(0.67, abs=0.04)
    wins = Counter(seat for result in results for seat in range(4) if result.places[seat] == 1)
    assert max(wins.values()) < 1.25 * min(wins.values())


def test_an_unknown_bot_is_refused():
    with pytest.raises(Refusal, match="random, simple, strong"):
        Simulation(Rules(), ["random", "random", "clever"], seed=1)
