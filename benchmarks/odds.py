"""How well the title odds are calibrated. It fails if any tenth is out by more than 3 points.

python -m benchmarks.odds [--seasons 1200] [--cup]

A season is stopped after some night, its odds are taken, and it is then played to its end several times. Its matches
are full card play by the engine, and it is ranked by the standings' own code. The odds know neither that, nor how
often each player really comes. With --cup, the last night is the final of a cup whose heats have been played.
"""

import argparse
import datetime
import os
import sys
from fractions import Fraction
from random import Random

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.project.settings")
django.setup()

from engine.rules import Rules  # noqa: E402
from engine.simulation import Simulation  # noqa: E402
from league.nights.seating.sizes import fill_tables, table_sizes  # noqa: E402
from league.standings.decisions import Decisions  # noqa: E402
from league.standings.odds import chances_of  # noqa: E402
from league.standings.points import Finish, NightKey, Outcome, Scheme, Scoring  # noqa: E402
from league.standings.ranking import rank_players  # noqa: E402
from league.standings.title_race import Coming, CupSoFar, TitleRace  # noqa: E402

ENDINGS, TOLERANCE, FINALISTS = 12, 0.03, 5
RULES = Rules()
FIRST_SEED = 100_000  # the attendance model was fitted to the seasons of seeds 0 to 1,199


def a_night(dice, played, day, habits, sittings):
    present, night = [who for who, habit in enumerate(habits) if dice.random() < habit], []
    key = NightKey(datetime.date(2026, 1, 1) + datetime.timedelta(day), day)
    for sitting in range(sittings if len(present) >= 3 else 0):
        dice.shuffle(present)
        for table in fill_tables(present, table_sizes(len(present), 5)):
            result = dice.choice(played[len(table)])
            finishes = [Finish(who, result.places[at], result.chips[at] - RULES.chips) for at, who in enumerate(table)]
            night.append(Outcome(0, key, sitting, 1, finishes))
    return night


def a_final(dice, played, day, habits, heats):
    """The best of the heats who come play it, and the whole cup counts as one match."""
    finalists = [who for who in heats if dice.random() < habits[who]][:FINALISTS]
    chips = dice.choice(played[max(len(finalists), 3)]).chips
    order = sorted(finalists, key=lambda who: -chips[finalists.index(who)]) + [
        who for who in heats if who not in finalists
    ]
    finishes = [
        Finish(who, place, dice.choice(dice.choice(played[5]).chips) - RULES.chips)
        for place, who in enumerate(order, 1)
    ]
    key = NightKey(datetime.date(2026, 1, 1) + datetime.timedelta(day), day)
    return Outcome(0, key, 1, 1, finishes, True, {who: 1 + (who in finalists) for who in heats})


def a_season(dice, played, with_cup):
    """Each player's odds, with the share of the titles that they went on to win, and whether it was called certain."""
    habits = [dice.uniform(0.4, 1) for _player in range(dice.randint(6, 20))]
    nights, sittings = dice.randint(5, 12), dice.randint(1, 3)
    stop = dice.choice([dice.randint(1, nights - 1), nights - dice.randint(1, 2)])  # or few odds would be high
    best = dice.choice([None, nights * 2 // 3])
    scoring = Scoring(dice.choice(list(Scheme)), tuple(map(Fraction, (7, 5, 3, 1))), Fraction(dice.randint(0, 1)), best)
    decisions = Decisions({nights - 1: Fraction(dice.choice([1, 1, 2]))})
    so_far = [match for day in range(stop) for match in a_night(dice, played, day, habits, sittings)]
    race = TitleRace(so_far, scoring, decisions, RULES.chips)
    if not race.tallies:
        return []
    usual, most = [None] * race.usual_matches, race.most_matches
    race.coming = [Coming(day, usual, most, decisions.weights.get(day, 1)) for day in range(stop, nights)]
    heats = (
        [who for who in dice.sample(range(len(habits)), len(habits)) if dice.random() < habits[who]] if with_cup else []
    )
    if len(heats) > FINALISTS:
        cup = CupSoFar(tuple(heats), frozenset(heats), FINALISTS, (1,) * len(heats))
        race.coming[-1] = race.coming[-1]._replace(sittings=[None], most_matches=1, tournament=True, cup=cup)
    ordinary = [night.night for night in race.coming if not night.cup]
    certain = race.certainties()
    odds, won = chances_of(race, certain), dict.fromkeys(range(len(habits)), 0)
    for _ending in range(ENDINGS):
        rest = [match for day in ordinary for match in a_night(dice, played, day, habits, sittings)]
        rest += [a_final(dice, played, nights - 1, habits, heats)] if race.coming[-1].cup else []
        champions = [each.player for each in rank_players(so_far + rest, scoring, decisions) if each.rank == 1]
        for champion in champions:
            won[champion] += Fraction(1, len(champions) * ENDINGS)
    return [(chance, won[who], certain.get(who)) for who, chance in odds.items()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=1200)
    parser.add_argument("--cup", action="store_true")
    asked = parser.parse_args()
    played = {size: list(Simulation(RULES, ["random"] * size, size).run(400)) for size in range(3, 6)}
    seeds = range(FIRST_SEED, FIRST_SEED + asked.seasons)
    forecasts = [each for seed in seeds for each in a_season(Random(seed), played, asked.cup)]
    worst = 0
    for tenth in range(10):
        own = [(chance, won) for chance, won, _certain in forecasts if min(int(chance * 10), 9) == tenth]
        said, happened = (float(sum(column)) / len(own) for column in zip(*own, strict=True))
        worst = max(worst, abs(said - happened))
        print(f"| {tenth * 10}–{tenth * 10 + 10}% | {len(own)} | {said:.1%} | {happened:.1%} |")
    called = [won == certain for _chance, won, certain in forecasts if certain is not None]
    print(f"Out by {worst * 100:.1f} points at most. Called certain: {len(called)}, wrongly: {called.count(False)}.")
    sys.exit(worst > TOLERANCE or not all(called))
