"""Runs scorer.test.js on matches that the engine plays, under each way of betting and down to short stacks."""

import json
import os
import subprocess
from itertools import product
from pathlib import Path
from random import Random

from engine.chips import horse_account
from engine.events import RoundReport
from engine.match import judge
from tables.pages.scorer_data import scorer_data
from tests.club import a_match, play
from tests.journeys.browsing import need


def a_round(match, dice):
    """What the phone is told, what is tapped, what it must then send, and what the engine puts on each horse."""
    state, rules = match.state, match.rules
    backs = [dice.choice(rules.horses) for _seat in state.chips]  # also of those who can't bet: the form keeps them
    out = dice.choice(state.order)
    body = {"claims": {dice.choice(rules.horses): dice.choice(state.order)}, "out": out}
    if rules.per_card:
        body["cards_left"] = [
            dice.randint(1, 4) if chips and seat != out else 0 for seat, chips in enumerate(state.chips)
        ]
    bets = [{horse: state.stakes(seat).bet or 1} for seat, horse in enumerate(backs)]
    taps = body | {"bets": bets}
    if rules.betting == "spread":
        body["bets"] = [bet if state.stakes(seat).bet else {} for seat, bet in enumerate(bets)]
    else:
        body["backs"] = backs
    moves = judge(state, RoundReport.from_json(body)).moves
    staked = {horse: sum(move.chips for move in moves if move[1] == horse_account(horse)) for horse in rules.horses}
    return {"table": scorer_data(match), "taps": taps, "body": body, "staked": staked}


def test_the_outbox_and_the_stakes(db, tmp_path):
    dice, cases = Random(1), []
    for betting, more in product(("one_horse", "every_horse", "spread"), ({}, {"dealer_doubles": True, "per_card": 1})):
        match = a_match(dice.randint(4, 6), betting=betting, bet=2, chips=13, rounds=6, raise_every=2, **more)
        cases.append(rounds := [])
        while not match.state.finished:
            rounds.append(a_round(match, dice))
            match = play(match, rounds[-1]["body"])
    assert any(seat["chips"] and not seat["bet"] for each in cases for case in each for seat in case["table"]["seats"])
    (tmp_path / "cases.json").write_text(json.dumps(cases))
    command = [need("node"), "--test", Path(__file__).with_name("scorer.test.js")]
    done = subprocess.run(command, env=os.environ | {"CASES": tmp_path / "cases.json"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
