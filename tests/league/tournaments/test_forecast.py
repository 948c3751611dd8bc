import json
from io import StringIO

import pytest
from django.core.management import call_command

from engine.errors import Refusal
from engine.rules import Rules
from engine.simulation import Simulation
from league.formats import Format
from league.tournaments.forecast import forecast_format
from league.tournaments.proposals import PROPOSALS
from tests.league.tournaments.playing import QUALIFYING, freeze_out, knockout


def outlook(players, *stages):
    return forecast_format(Format.from_json({"stages": list(stages)}), Rules(), players)


@pytest.mark.parametrize(
    ("players", "chips", "rounds", "antes", "median", "p90"),
    [
        (12, 20, 5, [1, 2, 3, 5], 37, 41),
        (24, 20, 4, [1, 2, 4], 32, 36),
        (48, 20, 3, [2, 4], 25, 28),
        (48, 10, 5, [1, 2, 3, 4, 5, 6], 51, 56),
    ],
)
def test_a_freeze_out_is_within_a_twentieth_of_full_card_play(players, chips, rounds, antes, median, p90):
    found = outlook(players, freeze_out(antes, 6, chips=chips, rounds=rounds))
    assert (found.median, found.p90) == pytest.approx((median, p90), rel=0.05)
    assert 0 < found.first_out < median / 3


def test_fixed_rounds_add_up_and_the_first_out_has_played_the_qualifying():
    found = outlook(36, QUALIFYING | {"sittings": 2}, knockout(12, 6), knockout(6, 6, rules={"rounds": 5}))
    assert (found.median, found.p90, found.first_out, found.stages) == (35, 35, 20, (20, 10, 5))


def test_a_sitting_lasts_as_long_as_its_longest_table():
    rules = {"rounds": None, "raise_every": 3}
    lengths = [each.rounds for each in Simulation(Rules(**rules), ["random"] * 4, seed=1).run(1200)]
    longest = sorted(max(lengths[at : at + 4]) for at in range(0, 1200, 4))
    found = outlook(16, knockout(rules=rules))
    assert (found.median, found.p90) == pytest.approx((longest[150], longest[270]), rel=0.1)


def test_a_format_too_long_to_simulate_says_so():
    found = outlook(3, freeze_out([1], chips=1_000_000, rounds=3000)).to_json()
    assert (found["median"], found["p90"], found["more_than"]) == (None, None, 2000)


@pytest.mark.parametrize("style", PROPOSALS)
@pytest.mark.parametrize(("players", "rounds"), [(3, 20), (7, 40), (23, 40), (36, 15), (100, 120)])
def test_a_proposal_can_be_played_and_fits(style, players, rounds):
    proposed = PROPOSALS[style](players, rounds, Rules(rounds=None))
    assert Format.from_json(proposed.to_json()) == proposed
    assert forecast_format(proposed, Rules(rounds=None), players).p90 <= rounds


def test_thirty_six_are_cut_to_twelve_and_then_six():
    assert PROPOSALS["championship"](36, 60, Rules()).fields_for(36) == [36, 12, 6]


def test_the_command_forecasts_a_format():
    def run(*options):
        call_command("forecast", "--players=12", *options, stdout=(out := StringIO()))
        return out.getvalue()

    sent = "--tournament=" + json.dumps({"stages": [QUALIFYING, knockout(4)]})
    assert json.loads(run(sent, "--format=json", '--rules={"rounds": 3}')).items() >= {"median": 6, "p90": 6}.items()
    assert "first player out has usually played 10 rounds" in run(sent)
    with pytest.raises(Refusal, match="--tournament: A tournament has from 1"):
        run('--tournament={"stages": []}')
