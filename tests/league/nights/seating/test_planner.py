from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import Refusal
from league.nights.seating.groups import addition, multiplication, prime_factors
from league.nights.seating.mix import plan_mix
from league.nights.seating.ranked import Cut, by_standing, cut_to
from league.nights.seating.repeats import fewest_repeats, meetings, repeat_meetings
from league.nights.seating.sizes import table_sizes


def assert_seats_everyone_once(plan, players, table_size):
    for sitting in plan:
        assert sorted(player for table in sitting for player in table) == sorted(players)
        assert [len(table) for table in sitting] == table_sizes(len(players), table_size)


def short_tables(plan):
    return Counter(p for sitting in plan for table in sitting if len(table) < len(sitting[0]) for p in table)


@pytest.mark.parametrize(
    ("players", "size", "sizes"), [(14, 4, [4, 4, 3, 3]), (5, 4, [5]), (10, 3, [4, 3, 3]), (9, 8, [5, 4]), (3, 8, [3])]
)
def test_tables_are_as_even_as_can_be(players, size, sizes):
    assert table_sizes(players, size) == sizes


def test_every_table_has_three_to_eight_and_they_differ_by_at_most_one():
    for players, size in product(range(3, 401), range(3, 9)):
        sizes = table_sizes(players, size)
        assert sum(sizes) == players
        assert 3 <= min(sizes) <= max(sizes) <= min(8, min(sizes) + 1)


@pytest.mark.parametrize(
    ("players", "size", "sittings", "cause"),
    [
        (2, 4, 1, "at least three"),
        (9, 9, 1, "not 9"),
        (9, 2, 1, "not 2"),
        (401, 4, 1, "up to 400"),
        (9, 3, 0, "1 to 30"),
    ],
)
def test_an_impossible_night_is_refused_with_its_cause(players, size, sittings, cause):
    with pytest.raises(Refusal, match=cause):
        plan_mix(range(players), size, sittings)


def test_three_meetings_of_a_pair_are_three_repeats():
    assert repeat_meetings([[[0, 1, 2]], [[1, 0, 3]], [[4, 0, 1]]]) == 3


@pytest.mark.parametrize("order", [2, 3, 4, 5, 8, 9, 16, 25, 27])
def test_a_prime_power_has_a_field(order):
    add, times = addition(prime_factors(order)), multiplication(order)
    assert all(sorted(row) == list(range(order)) for row in times[1:])
    assert all(times[a][add[b][c]] == add[times[a][b]][times[a][c]] for a, b, c in product(range(order), repeat=3))


@pytest.mark.parametrize(
    ("players", "size", "sittings", "optimum"),
    [
        *[(16, 4, 5, 0), (24, 6, 4, 48), (25, 5, 6, 0), (32, 4, 7, 0), (36, 6, 3, 0), (49, 7, 4, 0), (64, 8, 4, 0)],
        *[(15, 3, 7, 0), (24, 4, 6, 0), (27, 3, 13, 0), (32, 8, 4, 96), (16, 4, 10, 120), (63, 8, 9, 0)],
    ],
)
def test_mix_reaches_the_optimum(players, size, sittings, optimum):
    plan = plan_mix(range(players), size, sittings, seed=1)
    assert len(plan) == sittings
    assert_seats_everyone_once(plan, range(players), size)
    assert repeat_meetings(plan) == optimum


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.sets(st.integers(0, 999), min_size=3, max_size=40), st.integers(3, 8), st.integers(1, 5))
def test_any_plan_seats_everyone_once_and_respects_the_lower_bound(players, size, sittings):
    plan = plan_mix(list(players), size, sittings)
    assert_seats_everyone_once(plan, players, size)
    assert repeat_meetings(plan) >= fewest_repeats(table_sizes(len(players), size), sittings, [])


def test_the_seed_decides_the_plan():
    first, again, other = (plan_mix(range(22), 4, 4, seed=seed) for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize(("players", "size", "sittings"), [(23, 4, 4), (22, 4, 4), (38, 5, 3), (41, 6, 3)])
def test_short_tables_go_round(players, size, sittings):
    shorts = short_tables(plan_mix(range(players), size, sittings))
    assert max(shorts.values()) - min(shorts[player] for player in range(players)) <= 1


def test_last_weeks_pairs_are_kept_apart():
    last_week = plan_mix(range(32), 4, 3, seed=1)
    plan = plan_mix(range(32), 4, 3, seed=1, recent=last_week)
    assert repeat_meetings(last_week + plan) == 0


def test_recent_pairs_never_cost_a_repeat_tonight():
    assert repeat_meetings(plan_mix(range(25), 5, 4, recent=plan_mix(range(25), 5, 2))) == 0


def test_a_perfect_plan_is_kept_while_nobody_comes_or_goes():
    plan = plan_mix(range(25), 5, 6)
    rest = plan_mix(range(25), 5, 4, seed=9, played=plan[:2], planned=plan[2:])
    assert meetings(rest) == meetings(plan[2:])


def test_the_rest_of_the_night_is_planned_around_what_was_played():
    plan = plan_mix(range(23), 4, 4)
    present = [*range(2, 23), 50, 51, 52, 53]
    rest = plan_mix(present, 4, 2, played=plan[:2], planned=plan[2:])
    assert_seats_everyone_once(rest, present, 4)
    assert repeat_meetings(plan[:2] + rest) == 0


def test_by_standing_puts_the_leaders_together():
    sitting, drawn = by_standing({player: 10 - player for player in range(7)}, 4, Random(0))
    assert (sitting, drawn) == ([[6, 5, 4, 3], [2, 1, 0]], set())


def test_a_tie_between_two_tables_is_drawn_by_lot_and_says_so():
    ranks = {1: 1, 2: 1, 3: 3, 4: 3, 5: 5, 6: 5}
    draws = [by_standing(ranks, 3, Random(seed)) for seed in range(20)]
    assert {sitting[0][2] for sitting, _ in draws} == {3, 4}
    assert all(drawn == {3, 4} for _, drawn in draws)


def test_a_tie_at_the_cut_of_a_final_is_left_open():
    assert cut_to({1: 1, 2: 2, 3: 3, 4: 3, 5: 3, 6: 6}, 4) == Cut(through=[1, 2], tied=[3, 4, 5], seats_left=2)


def test_a_tie_on_one_side_of_the_cut_needs_no_decision():
    assert cut_to({1: 1, 2: 2, 3: 2, 4: 4, 5: 4}, 3) == Cut(through=[1, 2, 3], tied=[], seats_left=0)
