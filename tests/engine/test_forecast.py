import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest

from engine.bots.at_random import parcels
from engine.events import RoundReport
from engine.forecast import forecast, suggest
from engine.forecast.model import Tables, play_matches
from engine.forecast.outcomes import Deals
from engine.forecast.table import Table
from engine.match import judge
from engine.opening import Opening
from engine.play import NOBODY
from engine.rules import PRESETS, Rules
from engine.simulation import Simulation
from engine.stakes import full_bet
from engine.state import MatchState


@pytest.mark.parametrize(
    ("seats", "raise_every", "median", "p90"),
    [(4, None, 110, 285), (6, None, 253, 705), (8, None, 457, 1218), (4, 5, 26, 39), (6, 5, 36, 53), (8, 5, 44, 67)],
)
def test_the_forecast_is_within_a_tenth_of_the_reference_figures(seats, raise_every, median, p90):
    outlook = forecast(Rules(rounds=None, raise_every=raise_every), seats)
    assert (outlook.median, outlook.p90) == pytest.approx((median, p90), rel=0.1)


def from_the_dealer(state):
    return state.order[-1:] + state.order[:-1]


def as_reported(state, backed, out, claimants, cards_left):
    """One column of the model's round, in the judge's terms."""
    rules, seats = state.rules, from_the_dealer(state)
    bets, left = [{} for _seat in state.chips], [0] * state.seats
    for position, seat in enumerate(seats):
        left[seat] = cards_left[position] if rules.per_card else 0
        if rules.betting == "every_horse":
            bets[seat] = state.bet_on(seat, None)
            continue
        due, full = state.stakes(seat).bet, full_bet(rules, seat == state.dealer)
        for turn, parcel in enumerate(parcels(full) if rules.betting == "spread" else [full]):
            if chips := min(parcel, due):
                horse, due = rules.horses[backed[turn][position]], due - chips
                bets[seat][horse] = bets[seat].get(horse, 0) + chips
    claims = {horse: seats[by] for horse, by in zip(rules.horses, claimants, strict=True) if by != NOBODY}
    return RoundReport(tuple(bets), claims, seats[out], tuple(left))


@pytest.mark.parametrize("scale", [1, 5000])
def test_every_chip_moves_as_the_judge_moves_it(any_table, scale):
    """The model's own rounds, at tables of mixed sizes and stacks, are put before the judge one by one."""
    rules, seats = any_table
    rules = replace(rules, **{key: getattr(rules, key) * scale for key in ("chips", "ante", "bet", "per_card")})
    rng, states = Random(repr(any_table)), [MatchState.start(rules, seats)]
    for players in (2, rng.randint(2, seats), seats):
        stacks = tuple(rng.randint(1, 2 * rules.chips) for _seat in range(players))
        pots = {horse: rng.randint(0, 5) for horse in rules.horses}
        states.append(MatchState.start(rules, players, 0, Opening(stacks, pots)))
    tables = Tables(rules, [Table.opening(state.chips, tuple(state.pots.values())) for state in states])
    deals, first_out, biggest = Deals(rules, seats), [0] * len(states), [0] * len(states)
    while len(tables.numbers):
        backed, outcome = tables.back_at_random(rng), deals.draw(tables.players, rng)
        tables.play_round(backed, outcome)
        for column, number in enumerate(tables.numbers):
            before = states[number]
            step = judge(before, as_reported(before, *(each[..., column].tolist() for each in (backed, *outcome))))
            state = states[number] = step.after
            heaps = Counter({f"horse:{horse}": pot for horse, pot in before.pots.items()})
            for move in step.moves:
                heaps[move.target] += move.chips * (move.reason in ("ante", "bet"))
            biggest[number] = max(biggest[number], *heaps.values())
            first_out[number] = first_out[number] or state.rounds_played * (0 in state.chips)
            stacks = [state.chips[seat] for seat in from_the_dealer(state)]
            assert tables.stacks[:, column].tolist() == stacks + [0] * (len(tables.stacks) - len(stacks))
            assert tables.pots[:, column].tolist() == list(state.pots.values())
            assert (tables.first_out[column], tables.biggest_pot[column]) == (first_out[number], biggest[number])
        tables.take_away((tables.players < 2) | (tables.rounds == (rules.rounds or 40)))


def test_numpy_is_loaded_only_when_something_is_forecast():
    script = "import sys, engine.forecast; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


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
def test_the_model_s_matches_end_as_those_of_full_card_play_do(rules):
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
