"""Seating a tournament's next sitting for 400 beside an ordinary draft, and a format's forecast beside full card play.

python -m benchmarks.tournaments [--runs 400]      It fails if a target is missed.
"""

import argparse
import json
import sys
import time
from random import Random

from benchmarks.measuring import percentile, ratio_row, row
from engine.play import Play
from engine.rounds import after_round
from engine.rules import Rules
from engine.state import MatchState
from league.formats import Format
from league.nights.seating.sizes import fill_tables, table_sizes
from league.standings.stages import Played
from league.tournaments import levels
from league.tournaments.breaks import reseat
from league.tournaments.forecast import forecast_format
from tests.servers import ROOT, throwaway_club

# Players, table size, rules and antes.
FREEZE_OUTS = [
    (7, 4, {"chips": 10, "rounds": 6}, [1]),
    (14, 6, {"chips": 20, "rounds": 4}, [1, 2, 4]),
    (30, 8, {"chips": 50, "rounds": 3, "betting": "every_horse"}, [2, 5, 10]),
    (60, 5, {"chips": 15, "rounds": 2, "bet": 2}, [1, 1, 2, 3]),
]

_SEATING = f"""
import datetime, json, sys, time
from random import Random
from statistics import median
sys.path.append({str(ROOT)!r})
from league.nights.attendance import check_in
from league.tournaments.drafting import draft_next
from league.tournaments.setting_up import set_format
from tests.club import a_night, players
from tests.league.nights.steps import draft, start
from tests.league.tournaments.playing import QUALIFYING, freeze_out, knockout, play_sitting, seat_next

season, people, nights = a_night().season, players(*(f"Player {{number}}" for number in range(400))), {{}}
one_round = {{"rules": {{"rounds": 1}}}}
formats = {{"ordinary": [], "stage": [QUALIFYING | one_round, knockout(400, 6)], "level": [freeze_out([4], 6)]}}
for day, (name, stages) in enumerate(formats.items(), 1):
    night = nights[name] = a_night(season, datetime.date(2026, 11, day))
    night.rule_changes = one_round["rules"]
    night.save()
    for player in people:
        check_in(night.pk, player)
    if stages:
        set_format(night.pk, {{"stages": stages}}, "ann")
    seat_next(night) if stages else start(night, size=6)
    play_sitting(night, Random(1))
seatings = {{
    "mix": lambda: draft(nights["ordinary"], size=6),
    "standing": lambda: draft(nights["ordinary"], "night_order", size=6),
    "stage": lambda: draft_next(nights["stage"], "ann"),
    "level": lambda: draft_next(nights["level"], "ann"),
}}
times = {{name: [] for name in seatings}}
for turn in range(21):
    for name, seat in seatings.items():
        began = time.process_time()
        seat()
        times[name].append(time.process_time() - began)
print(json.dumps({{name: median(taken) for name, taken in times.items()}}))
"""


def seating():
    with throwaway_club() as (club, _redis):
        club.run("upgrade")
        took = json.loads(club.shell(_SEATING))
    row("an ordinary draft for 400, by Mix", f"{took['mix'] * 1000:,.0f} ms")
    row("the same by standing", f"{took['standing'] * 1000:,.0f} ms")
    return [
        ratio_row(f"the next {name} for 400, against Mix", took[name], took["mix"], 1) for name in ("stage", "level")
    ]


def rounds_of_full_card_play(stage, players, rng):
    seating = dict(enumerate(fill_tables(range(players), table_sizes(players, stage.table_size)), 1))
    closed, rounds, level = [], 0, 1
    while True:
        rules, played = stage.rules_over(Rules(), level), []
        for number, opening in levels.openings(closed, seating, rules).items():
            seats = seating[number]
            state = MatchState.start(rules, len(seats), levels.first_dealer(closed, number, seats), opening)
            while not state.play_over:
                play = Play.shuffled(rules, state.order, state.seats, False, rng.random)
                out = play.finish_at_random(rng.random)
                bets = [state.bet_on(seat, rng.choice(rules.horses)) for seat in range(state.seats)]
                state = after_round(state, bets, play.claims, out, play.left)
            played.append(Played(0, level, 0, level, number, seats, state))
        closed, rounds, level = played, rounds + max(table.state.rounds_played for table in played), level + 1
        left = {t.number: [who for who, chips in zip(t.players, t.state.chips, strict=True) if chips] for t in closed}
        if sum(map(len, left.values())) < 2:
            return rounds
        seating = reseat(left, stage.table_size, rng)


def accuracy(players, size, rules, antes, runs):
    format = Format.from_json({"stages": [{"kind": "freeze_out", "table_size": size, "rules": rules, "antes": antes}]})
    began = time.process_time()
    outlook = forecast_format(format, Rules(), players)
    took, rng = time.process_time() - began, Random(1)
    lengths = [rounds_of_full_card_play(format.stages[0], players, rng) for _run in range(runs)]
    median, p90 = percentile(lengths, 0.5), percentile(lengths, 0.9)
    error = max(abs(outlook.median / median - 1), abs(outlook.p90 / p90 - 1))
    told = f"{outlook.median} / {outlook.p90} against {median} / {p90}, in {took:.2f} s"
    return row(f"forecast of a freeze-out of {players}", told, error, most=0.1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=400)
    runs = parser.parse_args().runs
    sys.exit(not all([*seating(), *(accuracy(*case, runs) for case in FREEZE_OUTS)]))
