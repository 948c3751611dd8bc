"""Formats, the order, cuts and table breaks, with no database."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.events import FinalCounts, Leave
from engine.match import judge
from engine.opening import Opening
from engine.rules import Rules
from engine.state import MatchState
from league.formats import Format
from league.nights.seating.sizes import table_sizes
from league.standings.stages import Played, Progress
from league.tournaments.breaks import carried_pots, reseat
from league.tournaments.cuts import deal_seeds, doubt
from league.tournaments.drafting import name_of
from league.tournaments.levels import first_dealer
from tests.league.tournaments.playing import QUALIFYING, freeze_out, knockout


def a_format(*stages, **more):
    return Format.from_json({"stages": list(stages), **more})


def counted(stage, number, **chips):
    state = MatchState.start(Rules(), len(chips))
    state = judge(state, FinalCounts(tuple(chips.values()), state.handed_out - sum(chips.values()))).after
    return Played(0, stage + 1, stage, 1, number, list(chips), state)


def level(step, number, **seats):
    """Each seat is its stack at the start, its chips at the end and its last round."""
    start, chips, last_round = zip(*seats.values(), strict=True)
    state = MatchState.start(Rules(rounds=4), len(seats), 0, Opening(start, {}))
    state = replace(state, chips=chips, last_round=last_round, rounds_played=4)
    return Played(0, step, 0, step, number, list(seats), state)


def test_the_worked_case():
    seeds = {name: rank for rank, name in enumerate("ABCDEFGH", 1)}
    assert deal_seeds(seeds, 4, Random(0)) == ([list("ADEH"), list("BCFG")], set())
    semis = [counted(0, 1, A=9, D=4, E=9, H=15), counted(0, 2, B=8, C=14, F=6, G=12)]
    progress = Progress(a_format(knockout(8), knockout(4)), semis, seeds)
    assert ("".join(progress.order), progress.finished) == ("CHAGBEDF", False)
    progress = replace(progress, tables=[*semis, counted(1, 1, A=10, C=2, G=16, H=10)])
    assert progress.order == {name: rank for rank, name in enumerate("GHACBEDF", 1)}
    assert progress.finished
    assert progress.finishes()[0] == ("G", 1, 2 + 6)


def test_of_three_tables_the_better_seeds_of_the_thirds_go_through():
    seeds = {name: rank for rank, name in enumerate("ABCDEFGHIJKL", 1)}
    tables = [counted(0, 1, A=1, F=5, G=12, L=20), counted(0, 2, B=5, E=1, H=12, K=20)]
    progress = Progress(a_format(knockout(), knockout(8)), [*tables, counted(0, 3, C=20, D=12, I=5, J=1)], seeds)
    assert "".join(progress.order)[:9] == "CKLDGHBFI"


def test_those_whom_nothing_parts_share_a_rank():
    progress = Progress(a_format(knockout()), [counted(0, 1, A=12, B=12, C=3, D=3)])
    assert progress.order == {"A": 1, "B": 1, "C": 3, "D": 3}


def test_qualifying_goes_by_points_then_wins_then_chips_then_the_seeds():
    tables = [counted(0, 1, A=20, B=6, C=4), counted(0, 2, D=15, E=6, F=4)]
    assert "".join(Progress(a_format(QUALIFYING), tables, {"E": 1, "F": 2, "C": 3}).order) == "ADEBFC"


def test_a_freeze_out_goes_by_chips_then_level_then_round_then_stack():
    tables = [
        level(1, 1, A=(10, 25, 4), B=(10, 5, 4), C=(10, 0, 4), D=(10, 0, 2)),
        level(1, 2, E=(10, 12, 4), F=(10, 8, 4), G=(10, 11, 4), H=(10, 9, 4)),
        level(2, 2, A=(25, 1, 4), B=(5, 0, 3), E=(12, 0, 1), F=(8, 0, 3), G=(11, 60, 4)),
    ]
    progress = Progress(a_format(freeze_out()), tables)
    assert progress.order == {"G": 1, "A": 2, "F": 3, "B": 4, "E": 5, "C": 6, "H": 6, "D": 8}
    assert (progress.finished, replace(progress, time_called=True).finished) == (False, True)


def test_at_a_counted_table_everyone_lasted_to_the_level_s_last_round():
    state = judge(MatchState.start(Rules(rounds=4), 3, 0, Opening((10, 10, 10), {})), Leave(2)).after
    paper = Played(0, 1, 0, 1, 1, list("ABC"), judge(state, FinalCounts((20, 0, 10), pots={})).after)
    phone = level(1, 2, D=(10, 30, 4), E=(10, 0, 3), F=(10, 0, 4))
    assert Progress(a_format(freeze_out()), [paper, phone]).order == {"D": 1, "A": 2, "B": 3, "C": 3, "F": 3, "E": 6}


def test_equal_seeds_are_dealt_by_lot():
    ranks = {"A": 1, "B": 2, "C": 2, "D": 4, "E": 4, "F": 6}
    draws = [deal_seeds(ranks, 3, Random(seed)) for seed in range(20)]
    assert {"".join(sorted(tables[0])) for tables, _drawn in draws} == {"ADE"}
    assert all(drawn == set() for _tables, drawn in draws)
    draws = [deal_seeds(ranks | {"B": 1, "C": 3}, 3, Random(seed)) for seed in range(20)]
    assert {(tables[0][0], frozenset(drawn)) for tables, drawn in draws} == {(each, frozenset("AB")) for each in "AB"}


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ("ABCDE", None),
        ("CBAED", None),
        ("DABCE", (["D"], ["C"], [], 0)),
        ("DEABC", (["D", "E"], ["B", "C"], [], 0)),
        ({"A": 1, "B": 2, "C": 3, "D": 3, "E": 5}, ([], [], ["C", "D"], 1)),
        ("ANCDE", (["N"], ["B"], [], 0)),  # a name was corrected to someone new
        ("ABCNE", None),
        (dict.fromkeys("ABCDE", 1), ([], [], list("ABCDE"), 3)),  # the only table is void
    ],
)
def test_a_correction_is_an_upset_only_if_it_crosses_the_cut(now, expected):
    ranks = now if isinstance(now, dict) else {name: rank for rank, name in enumerate(now, 1)}
    assert doubt({name: rank for rank, name in enumerate("ABCDE", 1)}, ranks, "ABC", 3) == expected


@given(*[st.lists(st.integers(1, 5), min_size=8, max_size=8)] * 2, st.sets(st.integers(0, 7), min_size=3, max_size=6))
def test_a_notice_adds_up_whatever_was_let_stand_before(then, now, seated):
    if found := doubt(dict(enumerate(then)), dict(enumerate(now)), seated, len(seated)):
        assert len(found.due) + found.level_for == len(found.undue) + len(seated & {*found.level})
    assert doubt(dict(enumerate(now)), dict(enumerate(now)), seated, len(seated)) is None


@pytest.mark.parametrize("seed", range(60))
def test_a_break_keeps_the_fullest_tables_and_moves_as_few_as_it_can(seed):
    dice = Random(seed)
    people, size = iter(range(1000)), dice.randint(3, 8)
    numbers = dice.sample(range(1, 20), dice.randint(1, 12))
    tables = {number: [next(people) for _seat in range(dice.randint(0, size))] for number in numbers}
    tables[numbers[0]] = [next(people), next(people)]
    everyone = sorted(player for table in tables.values() for player in table)
    seated = reseat(tables, size, dice)
    sizes = table_sizes(len(everyone), size) if len(everyone) > 2 else [2]
    assert sorted(player for table in seated.values() for player in table) == everyone
    assert sorted(map(len, seated.values()), reverse=True) == sizes
    for broken in tables.keys() - seated.keys():
        assert all((len(tables[kept]), -kept) > (len(tables[broken]), -broken) for kept in seated)
    fullest = sorted(map(len, tables.values()), reverse=True)
    stayed = {number: [each for each in table if each in tables[number]] for number, table in seated.items()}
    assert sum(map(len, stayed.values())) == sum(map(min, fullest, sizes))
    assert all(table == sorted(table) for table in stayed.values()), "those who stay keep their order"


def test_latecomers_may_need_a_new_table():
    seated = reseat({1: "ABCD", 2: "EFGH"}, 4, Random(0), newcomers="I")
    assert {number: len(table) for number, table in seated.items()} == {1: 3, 2: 3, 3: 3}


def test_a_broken_table_s_pots_are_dealt_a_chip_at_a_time_from_the_lowest_number():
    pots = {1: [5, 1, 0, 3], 2: [1, 0, 0, 0], 4: [0, 0, 2, 0], 7: [0, 0, 0, 0]}
    assert carried_pots(pots, [7, 2, 4]) == {2: [3, 1, 0, 1], 4: [2, 0, 2, 1], 7: [1, 0, 0, 1]}


def test_the_deal_passes_to_the_next_who_stays():
    closed = level(1, 3, A=(10, 9, 4), B=(10, 9, 4), C=(10, 0, 4), D=(10, 9, 4))
    closed = [closed._replace(state=replace(closed.state, deal_from=2))]
    assert [first_dealer(closed, 3, list(seats)) for seats in ("ABDX", "ABX")] == [2, 0]


def test_past_its_list_the_ante_doubles():
    stage = a_format(freeze_out([1, 2, 5], chips=20)).stages[0]
    assert [stage.ante_at(level) for level in range(1, 7)] == [1, 2, 5, 10, 20, 40]
    rules = stage.rules_over(Rules(raise_every=3, leftover="deal_off"), 99)
    assert rules == Rules(chips=20, rounds=2, ante=1_000_000)


def test_knockouts_are_named_back_from_the_final():
    format = a_format(QUALIFYING, knockout(32), knockout(16), knockout(8), knockout(4))
    assert [name_of(format, index, 40) for index in range(5)] == ["", "heat", "quarter_final", "semi_final", "final"]
    assert name_of(a_format(knockout(8)), 0, 8) == "heat"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"stages": []}, "from 1 to 10 stages"),
        ({}, "stages is missing"),
        ({"stages": [knockout(8), QUALIFYING, knockout(12)]}, "Stage 3: A cut can't grow"),
        ({"stages": [freeze_out(), knockout(4)]}, "Stage 2: Nothing can follow a freeze-out"),
        ({"stages": [QUALIFYING, knockout(2)]}, "Stage 2: A stage needs at least three players, not 2"),
        ({"stages": [knockout(table_size=9)]}, "table_size must be a whole number from 3 to 8"),
        ({"stages": [knockout(sittings=2)]}, 'no key "sittings"'),
        ({"stages": [{"kind": "swiss"}]}, "kind must be one of qualifying, knockout, freeze_out"),
        ({"stages": [freeze_out([])]}, "from 1 to 50 antes"),
        ({"stages": [freeze_out([1, 0])]}, "the last must be at least 1"),
        ({"stages": [freeze_out(raise_every=2)]}, "can't use raise_every"),
        ({"stages": [freeze_out(rounds=None)]}, "Stage 1: A freeze-out is played in levels"),
        ({"stages": [knockout(rules={"jokers": 1})]}, "Stage 1: There is no rule called"),
        ({"stages": [QUALIFYING], "seeding": "rating"}, "seeding must be one of season"),
        ({"stages": [QUALIFYING], "prizes": ["a\0b"]}, "plain text"),
    ],
)
def test_a_format_that_cannot_work_is_refused_with_the_reason(data, message):
    with pytest.raises(Refusal, match=message):
        Format.from_json(data).check_rules(Rules())
