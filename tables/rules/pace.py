"""How long this club takes over a round."""

from itertools import pairwise
from statistics import median
from typing import NamedTuple

from engine.events import RoundReport
from tables.models import Entry

_ASSUMED_MINUTES = 3.0
_RECENT = 1000  # entries
_ENOUGH = 10  # timed rounds
_PLAUSIBLE = (0.5, 20)  # minutes; quicker was typed in afterwards or imported, slower was a tea break


class Pace(NamedTuple):
    minutes: float  # for a round
    measured: bool


def club_pace() -> Pace:
    """The usual time between one round being entered and the next, at recent tables with real cards."""
    recent = Entry.objects.filter(kind=RoundReport.kind, struck_by=None, match__dealt=False).order_by("-pk")
    rounds = sorted(recent.values_list("match", "round", "at")[:_RECENT])
    gaps = [(later[2] - at).total_seconds() / 60 for (match, _n, at), later in pairwise(rounds) if later[0] == match]
    timed = [gap for gap in gaps if _PLAUSIBLE[0] <= gap <= _PLAUSIBLE[1]]
    return Pace(median(timed), True) if len(timed) >= _ENOUGH else Pace(_ASSUMED_MINUTES, False)
