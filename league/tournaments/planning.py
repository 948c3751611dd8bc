"""Where a format that is meant for several evenings should break. Plain Python."""

import math
from itertools import accumulate
from typing import NamedTuple

from engine.forecast import LONGEST
from engine.rules import Rules
from league.formats import Format, Kind
from league.standings.stages import Step
from league.tournaments.forecast import Outlook

MOST_EVENINGS = 12


class Evening(NamedTuple):
    first: Step
    last: Step
    rounds: float  # that it usually takes


def plan_evenings(format: Format, usual: Rules, outlook: Outlook, evenings: int) -> list[Evening]:
    """As even as can be. There are fewer if the format has fewer sittings."""
    sittings: dict[Step, float] = {}
    for index, (stage, median) in enumerate(zip(format.stages, outlook.stages, strict=True)):
        rounds = median or LONGEST
        steps = stage.sittings
        if stage.kind == Kind.FREEZE_OUT:
            steps = math.ceil(rounds / (stage.rules_over(usual).rounds or rounds))
        sittings |= {Step(index, step): rounds / steps for step in range(1, steps + 1)}
    in_turn, played = list(sittings), [0, *accumulate(sittings.values())]
    evenings, starts = min(evenings, len(in_turn)), [0]
    for to_come in range(evenings - 1, 0, -1):
        due = played[starts[-1]] + (played[-1] - played[starts[-1]]) / (to_come + 1)
        possible = range(starts[-1] + 1, len(in_turn) - to_come + 1)
        starts.append(min((round(abs(played[at] - due), 6), in_turn[at].step > 1, at) for at in possible)[-1])
    return [
        Evening(in_turn[start], in_turn[end - 1], played[end] - played[start])
        for start, end in zip(starts, [*starts[1:], len(in_turn)], strict=True)
    ]
