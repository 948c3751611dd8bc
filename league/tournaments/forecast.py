"""How long a whole format will take, by simulation. The same format always gives the same answer."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from statistics import median_low
from typing import Any, NamedTuple

from engine.forecast import LONGEST, play_tables, sample_lengths
from engine.forecast.table import Table
from engine.rules import Rules
from league.formats import Format, Kind, Stage
from league.nights.seating.sizes import table_sizes
from league.tournaments.breaks import carried_pots, reseat

_RUNS = 2000
_ROOMS, _FEWEST_ROOMS, _SEATS_IN_ALL = 400, 40, 6000  # of a freeze-out; the larger the room, the less its length varies
_MOST_LEVELS = 120
_TOO_LONG = 2 * LONGEST

_Room = dict[int, Table]  # by number


class Run(NamedTuple):
    """One playing of a stage."""

    rounds: int
    first_out: int | None = None  # when a freeze-out lost its first player


@dataclass(frozen=True)
class Outlook:
    """In rounds. None is more than LONGEST."""

    median: int | None
    p90: int | None
    first_out: int | None  # what the first player out has usually played
    stages: tuple[int | None, ...]  # the median of each

    def to_json(self) -> dict[str, Any]:
        return {
            "median": self.median,
            "p90": self.p90,
            "first_out": self.first_out,
            "stages": list(self.stages),
            "more_than": LONGEST if self.p90 is None else None,
        }


def forecast_format(format: Format, usual: Rules, entrants: int) -> Outlook:
    table_sizes(entrants, format.stages[0].table_size)  # refuses too few or too many
    format.check_rules(usual)
    rng, fields = Random(0), format.fields_for(entrants)
    totals, first_out, medians = [0] * _RUNS, None, []
    for index, (stage, players) in enumerate(zip(format.stages, fields, strict=True)):
        if first_out is None and index and players < fields[index - 1]:
            first_out = median_low(totals)
        runs = (_freeze_outs if stage.kind == Kind.FREEZE_OUT else _sittings)(stage, usual, players, rng)
        if first_out is None and stage.kind == Kind.FREEZE_OUT:
            first_out = median_low(totals) + median_low(run.first_out or run.rounds for run in runs)
        totals = [total + runs[at % len(runs)].rounds for at, total in enumerate(totals)]
        medians.append(median_low(run.rounds for run in runs))
    totals.sort()
    median, p90 = totals[_RUNS // 2], totals[_RUNS * 9 // 10]
    return Outlook(_bounded(median), _bounded(p90), _bounded(first_out or median), tuple(map(_bounded, medians)))


def _bounded(rounds: int) -> int | None:
    return rounds if rounds <= LONGEST else None


def _sittings(stage: Stage, usual: Rules, players: int, rng: Random) -> list[Run]:
    """A sitting lasts as long as its longest table."""
    rules, sizes = stage.rules_over(usual), Counter(table_sizes(players, stage.table_size))
    samples = [(sample_lengths(rules, size), tables) for size, tables in sizes.items()]

    def longest() -> int:
        # The greatest of n even draws from 0 to 1 is spread as the nth root of one.
        return max(lengths[int((len(lengths) - 0.001) * rng.random() ** (1 / tables))] for lengths, tables in samples)

    return [Run(sum(longest() for _sitting in range(stage.sittings))) for _run in range(_RUNS)]


def _freeze_outs(stage: Stage, usual: Rules, players: int, rng: Random) -> list[Run]:
    """Many rooms play each level together, and are then broken as a real one is."""
    chips, sizes = stage.rules_over(usual).chips, table_sizes(players, stage.table_size)
    first = {number: Table.opening((chips,) * size) for number, size in enumerate(sizes, 1)}
    playing = [(first, Run(0))] * max(_FEWEST_ROOMS, min(_ROOMS, _SEATS_IN_ALL // players))
    ended = []
    for level in range(1, _MOST_LEVELS + 1):
        rules, horizon = stage.rules_over(usual, level), LONGEST + 1 - min(run.rounds for _room, run in playing)
        played = iter(play_tables(rules, [table for room, _run in playing for table in room.values()], horizon, rng))
        before, playing = playing, []
        for room, (rounds, first_out) in before:
            closed = {number: next(played) for number in room}
            first_out = first_out or min((rounds + t.first_out for t in closed.values() if t.first_out), default=None)
            run = Run(rounds + max(table.rounds for table in closed.values()), first_out)
            if run.rounds <= LONGEST and sum(len(table.stacks) for table in closed.values()) > 1:
                playing.append((_broken(closed, stage.table_size, rng), run))
            else:
                ended.append(run)
        if not playing:
            break
    ended += [run._replace(rounds=_TOO_LONG) for _room, run in playing]
    rng.shuffle(ended)
    return ended


def _broken(closed: _Room, table_size: int, rng: Random) -> _Room:
    stacks = reseat({number: table.stacks for number, table in closed.items()}, table_size, rng)
    pots = carried_pots({number: table.pots for number, table in closed.items()}, stacks.keys())
    return {number: Table.opening(tuple(stacks[number]), tuple(pots[number])) for number in stacks}
