"""Random formats, played with ties, leavers, latecomers, corrections and stages taken back."""

from itertools import count
from random import Random

import pytest

from engine.errors import Conflict
from engine.events import FinalCounts
from league.models import Player
from league.nights import attendance, reseating
from league.nights.room import Room
from league.tournaments import deciding
from league.tournaments.room import TournamentRoom
from tables import corrections
from tables.models import Match
from tables.reporting import report_final_counts
from tests.club import standings
from tests.league.nights.steps import arrive
from tests.league.tournaments.playing import a_tournament, all_problems, freeze_out, play_match, progress, seat_next

FIELDS = [3, 3, 4, 4, 5, 5, 6, 7, 7, 8, 9, 10, 11, 13, 14, 17, 19, 23, 26, 41, 100]


def random_stages(dice, players, ends_in_a_freeze_out):
    stages = []
    for index in range(dice.randint(0 if ends_in_a_freeze_out else 1, 2 if ends_in_a_freeze_out else 3)):
        stage = {"kind": dice.choice(["qualifying", "knockout"]), "table_size": dice.randint(3, 8)}
        if stage["kind"] == "qualifying":
            stage |= {"sittings": dice.randint(1, 2), "seating": dice.choice(["mix", "standing"])}
        if dice.random() < (0.8 if index else 0.2):
            stage["players"] = players = dice.randint(3, players)
        stages.append(stage | {"rules": {"rounds": 2}})
    if ends_in_a_freeze_out:
        stages.append(freeze_out([2, 6], dice.randint(4, 8), chips=dice.randint(3, 9)))
        stages[-1]["players"] = dice.choice([None, dice.randint(3, players)])
    return stages


def random_counts(state, dice):
    """In a few large heaps, so that ties and empty stacks are common."""
    holders = [seat for seat in range(state.seats) if seat not in state.leavers]
    chips, left = [0] * state.seats, state.handed_out
    while left > 3 and holders:
        chips[dice.choice(holders[: len(holders) // 2 + 1])] += (heap := min(left - 3, state.rules.chips))
        left -= heap
    return FinalCounts(tuple(chips), pots={dice.choice(state.rules.horses): left})


def play(night, table, dice, names):
    if (
        dice.random() < 0.1
        and len(table.match.labels) < 8
        and progress(night).format.admits_latecomers(table.stage, table.step)
    ):
        reseating.add_latecomer(table, *arrive(night, [next(names)]), "ann")
    if dice.random() < 0.1 and len(table.match.labels) > 2:
        attendance.leave_match(night.pk, Player.objects.get(name=dice.choice(table.match.labels)), "ann")
    match = Match.objects.get(pk=table.match_id)
    if dice.random() < 0.3:
        play_match(match, dice)
    else:
        report_final_counts(match.pk, random_counts(match.state, dice), "ann")


def correct_something(night, dice):
    match = Match.objects.get(pk=dice.choice(progress(night).tables).match)
    if not match.state.counted:
        return
    try:
        corrections.correct_final_counts(match.pk, random_counts(match.state, dice), "ann", "Misread")
    except Conflict:
        assert match.carried_on
    for upset in TournamentRoom.of(night).upsets[:1]:
        if dice.random() < 0.5:
            deciding.take_back(night.pk, upset.sitting.pk, "ann", "Misread")
        else:
            deciding.let_stand(night.pk, upset.sitting.pk, "ann")


def check_seating(before, tables, present):
    """Nobody who is out or gone is seated, and a level has all the chips of the last but those that went home."""
    seated = [each.player_id for table in tables for each in table.participations.all()]
    stage, step = before.format.stages[tables[0].stage], tables[0].step
    assert len(seated) == len(set(seated)) and set(seated) <= present
    if stage.kind == "freeze_out" and step > 1:
        late = set(seated) - before.order.keys()
        assert set(seated) - late == before.stacks.keys() & present and (step == 2 or not late)
        gone_home = sum(chips for player, chips in before.stacks.items() if player not in present)
        closed = sum(sum(table.state.chips) + table.state.on_horses for table in before.latest)
        opened = sum(table.match.state.handed_out for table in tables)
        assert opened == closed - gone_home + len(late) * tables[0].match.rules.chips
    elif before.tables and step == 1 and stage.players:
        left_out = (present & before.order.keys()) - set(seated)
        assert len(seated) == min(stage.players, len(present & before.order.keys()))
        assert all(before.order[out] >= before.order[player] for out in left_out for player in seated)
    elif before.tables and not before.format.admits_latecomers(tables[0].stage, step):
        assert set(seated) == present & before.merits(before.current.stage).keys()


@pytest.mark.parametrize(
    ("seed", "players"),
    [pytest.param(seed, field, marks=[pytest.mark.slow] * (field > 50)) for seed, field in enumerate(FIELDS)],
)
def test_any_tournament_places_everyone_once_and_loses_no_chip(night, seed, players, monkeypatch):
    dice, names = Random(seed), (f"P{number}" for number in count())
    monkeypatch.setattr("league.nights.draws.lot", dice)
    a_tournament(night, [next(names) for _player in range(players)], *random_stages(dice, players, seed % 2))
    while not (before := progress(night)).finished:
        present = {player.pk for player in Room(night).present}
        try:
            tables = seat_next(night, draw=True)
        except Conflict as conflict:
            assert "Too few are here" in str(conflict)
            deciding.call_time(night.pk, "ann")
            continue
        check_seating(before, tables, present)
        if dice.random() < 0.3:
            arrive(night, [next(names)])
        for table in tables:
            play(night, table, dice, names)
        if dice.random() < 0.4:
            correct_something(night, dice)
        if dice.random() < 0.2 and (here := Room(night).present):
            attendance.check_out(night.pk, dice.choice(here))

    assert all_problems() == []
    furthest = {player: table.stage for table in before.tables for player in table.players}
    sat = set(Player.objects.filter(participations__table__replaced=False).values_list("pk", flat=True))
    assert before.order.keys() == sat
    ranks = list(before.order.values())
    assert ranks == [1 + sum(other < rank for other in ranks) for rank in sorted(ranks)]
    assert all(before.order[a] < before.order[b] for a in sat for b in sat if furthest[a] > furthest[b])
    rows = standings(night.season)
    assert sorted((row["player_id"], row["matches"]) for row in rows) == [(player, 1) for player in sorted(sat)]
    assert sum(row["points"] for row in rows) == pytest.approx(5 * len(sat), abs=0.005 * len(sat))
