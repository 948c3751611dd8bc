from random import Random

import pytest

from engine.cards import DECK
from engine.rules import CHOICES, Rules


@pytest.fixture(params=range(72))
def any_table(request):
    """Random rules and a table size. The seeds go through every size and both kinds of match in turn."""
    rng, seats, to_the_last = Random(request.param), 3 + request.param % 6, request.param // 6 % 2
    rules = {key: rng.choice(choices) for key, choices in CHOICES.items()} | {
        "horses": rng.sample(DECK, 4),
        "chips": rng.randint(1, 8 if to_the_last else 40),
        "ante": (ante := rng.randint(0, 3)),
        "bet": rng.randint(0 if ante else 1, 3),
        "rounds": None if to_the_last else rng.randint(1, 12),
        "raise_every": rng.choice([None, 1, 4]),
        "per_card": rng.choice([0, 0, 1, 2]),
        "dealer_doubles": rng.random() < 0.5,
        "dummy_swap": rng.random() < 0.5,
    }
    assert rules.keys() == Rules().to_json().keys(), "Draw the new rule here too."
    return Rules.from_json(rules), seats
