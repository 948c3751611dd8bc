"""Line charts. templates/tables/_charts.html shows one as a table of numbers, from which charts.js draws it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from engine.cards import face
from engine.events import RoundReport
from engine.state import MatchState
from tables.models import Match

_MOST_POINTS = 120  # a phone can't show more, and a match can run to thousands of rounds


@dataclass(frozen=True)
class Chart:
    title: str
    across: str  # what the horizontal axis counts
    lines: Sequence[str]
    rows: Sequence[tuple[object, Sequence[int | Decimal | None]]]  # a point on that axis, and each line's value there


def thinned(count: int) -> list[int]:
    """Evenly spaced indexes of so many points, always with the last."""
    return sorted({*range(0, count, -(-count // _MOST_POINTS)), count - 1}) if count else []


def match_charts(match: Match) -> list[Chart]:
    """The stacks and the pots after each round; nothing for a table whose rounds nobody kept."""
    if not match.state.rounds_played:
        return []
    states = list(_states(match))
    labels, horses = match.labels, match.rules.horses
    stacks = [(state.rounds_played, (*state.chips, *[None] * (len(labels) - state.seats))) for state in states]
    pots = [(state.rounds_played, [state.pots[horse] for horse in horses]) for state in states]
    return [
        Chart(_("Stacks by round"), _("Round"), labels, stacks),
        Chart(_("Chips on the horses by round"), _("Round"), [face(horse) for horse in horses], pots),
    ]


def _states(match: Match) -> Iterator[MatchState]:
    following = [played + 1 for played in thinned(match.state.rounds_played + 1)]
    for entry in match.sheet.filter(kind=RoundReport.kind, round__in=following).only("match", "before_json"):
        yield entry.before(match.rules)
    yield match.state
