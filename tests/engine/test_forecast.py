from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest

from engine.forecast import forecast, suggest
from engine.forecast.model import play_matches
from engine.rules import PRESETS, Rules
from engine.simulation import Simulation


@pytest.mark.parametrize(
    ("seats", "raise_every", "median", "p90"),
    [(4, None, 110, 285), (6, None, 253, 705), (8, None, 432, 1133), (4, 5, 26, 39), (6, 5, 36, 53), (8, 5, 44, 67)],
)
def test_the_forecast_is_within_a_tenth_of_the_reference_figures(seats, raise_every, median, p90):
    outlook = forecast(Rules(rounds=None, raise_every=raise_every), seats)
    assert (outlook.median, outlook.p90) == pytest.approx((median, p90), rel=0.1)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(chips=5, ante=2, bet=3),
        Rules(chips=12, betting="spread", bet=5, dealer_doubles=True),
        Rules(chips=40_000, ante=9000, bet=4000, raise_every=2, per_card=500),
        Rules(chips=12, ante=0, bet=0, raise_every=1),
        replace(PRESETS["British"], chips=9),
        replace(PRESETS["Michigan"], chips=15),
    ],
)
def test_the_model_moves_chips_as_the_engine_does(rules):
    rules = replace(rules, rounds=12)
    real = list(Simulation(rules, ["random"] * 4, seed=1).run(1000))
    modelled, _work = play_matches(rules, 4, 3000, 100, Random(1))
    assert {sum(table.stacks) + sum(table.pots) for table in modelled} == {4 * rules.chips}
    for truth, guess in (
        ([match.rounds for match in real], [table.rounds for table in modelled]),
        ([max(match.chips) for match in real], [max(table.stacks, default=0) for table in modelled]),
        ([sum(match.chips) for match in real], [sum(table.stacks) for table in modelled]),
    ):
        assert fmean(guess) == pytest.approx(fmean(truth), abs=0.2 * stdev(truth))


def test_a_match_too_long_to_simulate_says_so():
    outlook = forecast(Rules(chips=10_000, rounds=None), 3).to_json()
    assert (outlook["median"], outlook["p90"], outlook["more_than"], outlook["longer"]) == (None, None, 2000, 1)


def test_ten_rounds_take_ten_rounds_and_usually_leave_someone_idle():
    outlook = forecast(Rules(), 6)
    assert (outlook.median, outlook.p90) == (10, 10)
    assert 0.85 < outlook.out_early < 0.97
    assert outlook.first_out + outlook.idle == pytest.approx(10, abs=1)
    assert sum(bar.share for bar in outlook.chart) == pytest.approx(1, abs=0.01)


def test_a_rising_ante_is_offered_when_it_would_fit_and_fixed_rounds_otherwise():
    flat = Rules(rounds=None)
    assert suggest(flat, 6, 60) == ({"raise_every": 5}, pytest.approx(36, abs=1))
    assert suggest(flat, 6, 8).changes == {"rounds": 8}
    assert suggest(Rules(rounds=30), 6, 20).changes == {"rounds": 20}
