"""Rating models, on simulated players whose skill is known.

python -m benchmarks.ratings [--clubs 20]

A club has 30 players, of whom 20 play two matches on each of 40 nights. Skill plus luck decides a place, and those
who end within a step of each other may tie, as equal stacks do. Two amounts of luck are tried.
"""

import argparse
import datetime
import statistics
from random import Random

from openskill.models import BradleyTerryFull, PlackettLuce, ThurstoneMostellerFull

from league.standings.points import Finish, NightKey, Outcome
from league.standings.ratings import Rating, rate_players, with_luck

LUCK = (200, 400)  # its standard deviation; that of skill is 100
MODELS = {
    "Plackett–Luce, β 200": with_luck(PlackettLuce, 200, by_pairs=False),
    "Bradley–Terry, β 175, pairs as independent": with_luck(BradleyTerryFull, 175, by_pairs=False),
    **{f"Bradley–Terry, β {beta}": with_luck(BradleyTerryFull, beta) for beta in (125, 175, 225)},
    "Thurstone–Mosteller, β 300": with_luck(ThurstoneMostellerFull, 300),
}


def a_match(dice, day, skills, luck):
    stacks = {player: round(dice.gauss(skill, luck) / (luck / 4)) for player, skill in skills.items()}
    finishes = [Finish(who, 1 + sum(other > own for other in stacks.values()), 0) for who, own in stacks.items()]
    return Outcome(0, NightKey(datetime.date(2026, 1, 1) + datetime.timedelta(day), day), 1, 1, finishes)


def a_club(dice, luck):
    skills, matches = [dice.gauss(Rating().mean, Rating().deviation) for _player in range(30)], []
    for day in range(40):
        present = dice.sample(range(30), 20)
        for _sitting in range(2):
            dice.shuffle(present)
            matches += [
                a_match(dice, day, {p: skills[p] for p in present[at : at + 5]}, luck) for at in range(0, 20, 5)
            ]
    return [skill - statistics.mean(skills) + Rating().mean for skill in skills], matches


def misordered(model):
    """The share of matches among five equals in which a worse place gains as much as a better one."""
    dice, wrong = Random(0), 0
    for _match in range(1000):
        match = a_match(dice, 0, dict.fromkeys(range(5), 0), LUCK[0])
        gains = rate_players([match], model)
        pairs = [(a, b) for a in match.finishes for b in match.finishes if a.place < b.place]
        wrong += any(gains[a.player].mean <= gains[b.player].mean for a, b in pairs)
    return wrong / 1000


def accuracy(model, clubs):
    pairs = [(skills[who], rated) for skills, matches in clubs for who, rated in rate_players(matches, model).items()]
    error = statistics.mean((rated.mean - skill) ** 2 for skill, rated in pairs) ** 0.5
    within = statistics.mean(rated.low <= skill <= rated.high for skill, rated in pairs)
    alike = statistics.correlation(*zip(*((skill, rated.mean) for skill, rated in pairs), strict=True))
    return f"{alike:.3f}, {error:.0f}, {within:.0%}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clubs", type=int, default=20)
    count = parser.parse_args().clubs
    worlds = [[a_club(Random(number), luck) for number in range(count)] for luck in LUCK]
    print("For each luck: the correlation with skill, the mean error, and how often skill is in the likely range.")
    for name, model in MODELS.items():
        cells = [name, f"{misordered(model):.1%} misordered", *(accuracy(model, clubs) for clubs in worlds)]
        print("|", " | ".join(cells), "|", flush=True)
