import datetime
import itertools
import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from league.standings.points import Finish, NightKey, Outcome
from league.standings.ratings import Rating, rate_players


def match(day, places, sitting=1):
    night = NightKey(datetime.date(2026, 1, 1) + datetime.timedelta(day), day)
    return Outcome(0, night, sitting, 1, [Finish(player, place, 0) for player, place in places])


@pytest.mark.parametrize("seed", range(5))
def test_ratings_are_the_same_under_any_permutation_of_seats_entry_and_ids(seed):
    rng = random.Random(seed)
    history = [
        (day, [(player, rng.randint(1, 4)) for player in rng.sample(range(9), rng.randint(3, 8))])
        for day in range(6)
        for _ in range(4)
    ]
    expected = rate_players(match(day, places) for day, places in history)
    ids = rng.sample(range(9), 9)
    shuffled = [
        match(day, [(ids[player], place) for player, place in rng.sample(places, len(places))], sitting)
        for sitting, (day, places) in enumerate(rng.sample(history, len(history)))
    ]
    assert rate_players(shuffled) == {ids[player]: rating for player, rating in expected.items()}


def test_tied_newcomers_get_one_rating_between_the_winners_and_the_losers():
    ratings = rate_players([match(0, [(1, 1), (2, 2), (3, 2), (4, 4)])])
    assert ratings[2] == ratings[3]
    assert ratings[1].mean > ratings[2].mean > ratings[4].mean


def test_one_win_proves_little_and_a_hundred_prove_much():
    wins = [match(day, [(1, 1), (2, 2), (3, 3), (4, 4)]) for day in range(100)]
    once, often = rate_players(wins[:1])[1], rate_players(wins)[1]
    assert once.mean - once.margin < Rating().mean < often.mean - often.margin


def test_beating_only_bots_earns_no_rating():
    assert rate_players([match(0, [(1, 1)])]) == {}


@given(st.lists(st.integers(1, 8), min_size=2, max_size=8), st.integers(0, 3))
@example([1, 1, 3, 4, 5], 0)
def test_among_equals_a_better_place_always_gains_more(places, level_days):
    level = [match(day, [(player, 1) for player in range(len(places))]) for day in range(level_days)]
    ratings = rate_players([*level, match(9, enumerate(places))])
    for (one, own), (other, theirs) in itertools.permutations(enumerate(places), 2):
        assert (ratings[one].mean > ratings[other].mean) == (own < theirs)
