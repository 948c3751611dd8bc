"""From matches to an ordered table: best nights, tie-breaks, shared ranks and movement."""

import datetime
import heapq
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from league.standings.decisions import NOTHING_DECIDED, Adjusted, Decisions
from league.standings.points import NightKey, Outcome, Score, Scoring, score_match


class Merit(NamedTuple):
    """What ranks players, and a player's nights, in the order in which it decides."""

    points: Fraction
    wins: int
    net_chips: int

    def __add__(self, other: "Merit") -> "Merit":  # type: ignore[override]
        return Merit(self.points + other.points, self.wins + other.wins, self.net_chips + other.net_chips)

    def __sub__(self, other: "Merit") -> "Merit":
        return Merit(self.points - other.points, self.wins - other.wins, self.net_chips - other.net_chips)

    @classmethod
    def of_match(cls, points: Fraction, place: int, net: int | None) -> "Merit":
        return cls(points, int(place == 1), net or 0)

    @classmethod
    def of_points(cls, points: Fraction) -> "Merit":
        return cls(points, 0, 0)


NO_MERIT = Merit(Fraction(0), 0, 0)

_Who = TypeVar("_Who")


def ranked(merits: Mapping[_Who, Any]) -> dict[_Who, int]:
    """The greatest comes first, and equals share a rank: 1, 2, 2, 4."""
    first_with: dict[Any, int] = {}
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    return {who: first_with.setdefault(merits[who], at) for at, who in enumerate(best_first, 1)}


class NightScore(NamedTuple):
    night: NightKey
    scores: list[Score]
    merit: Merit  # with the weight applied
    weight: Fraction | int = 1
    attended: int = 1  # evenings; a tournament may bring several to its last, or none


@dataclass(frozen=True)
class Tally:
    """The sum that makes a player's row."""

    nights: list[NightScore]  # in order of date
    dropped: frozenset[NightKey]
    attendance_points: Fraction
    matches: int
    merit: Merit
    adjustments: Sequence[Adjusted] = ()

    @property
    def attended(self) -> int:
        return sum(night.attended for night in self.nights)


class Standing(NamedTuple):
    rank: int
    player: int
    tally: Tally
    movement: int | None  # ranks gained since the night before; None for someone who wasn't ranked then


class Subtotal(NamedTuple):
    """A player's row as it stood after a night that they played."""

    night: NightKey
    merit: Merit
    matches: int
    nights: int


class _Total:
    """A player's total as their nights are added, in order of date. Nothing else sums one."""

    def __init__(self, scoring: Scoring) -> None:
        self.merit = NO_MERIT
        self.matches = self.attended = 0
        self._scoring = scoring
        self._nights: list[NightScore] = []
        self._kept: list[tuple[Merit, int]] = []  # a heap: the worst first, and of equals the later
        self._dropped: list[NightScore] = []

    def add(self, night: NightScore) -> None:
        self.merit += night.merit
        self.attended += night.attended
        if self._scoring.attendance:
            self.merit += Merit.of_points(self._scoring.attendance * night.attended)
        self._nights.append(night)
        self.matches += len(night.scores)
        if (best := self._scoring.best_nights) and night.scores:
            heapq.heappush(self._kept, (night.merit, 1 - len(self._nights)))
            if len(self._kept) > best:
                worst, index = heapq.heappop(self._kept)
                self._dropped.append(self._nights[-index])
                self.matches -= len(self._nights[-index].scores)
                self.merit -= worst

    def tally(self, merit: Merit, adjustments: Sequence[Adjusted]) -> Tally:
        dropped = frozenset(night.night for night in self._dropped)
        attending = self._scoring.attendance * self.attended
        return Tally(self._nights, dropped, attending, self.matches, merit, adjustments)


def rank_players(
    outcomes: Iterable[Outcome], scoring: Scoring, decisions: Decisions = NOTHING_DECIDED
) -> list[Standing]:
    """Best first. Equals share a rank, and their order means nothing."""
    played = _nights_played(outcomes, scoring, decisions)
    last = max((nights[-1].night for nights in played.values()), default=None)
    totals: dict[int, _Total] = defaultdict(lambda: _Total(scoring))
    merits_before = {}
    for player, nights in played.items():
        for night in nights:
            totals[player].add(night)
            if night.night != last:
                merits_before[player] = totals[player].merit
    adjustments = [each for each in decisions.adjustments if each.player not in decisions.guests]
    own = defaultdict(list)
    for each in adjustments:
        own[each.player].append(each)
    merits = _adjusted({player: total.merit for player, total in totals.items()}, adjustments)
    return [
        Standing(rank, player, totals[player].tally(merits[player], own[player]), movement)
        for rank, player, movement in _moves(merits, merits_before, adjustments, last)
    ]


def running_points(
    tally: Tally, scoring: Scoring, nights: Sequence[NightKey] = ()
) -> Iterator[tuple[NightKey, Fraction]]:
    """A player's points after each of these nights, by default their own. The last are those of their row."""
    earned = {subtotal.night: subtotal.merit.points for subtotal in _subtotals(tally.nights, scoring)}
    nights, points = nights or list(earned), Fraction(0)
    for night in nights:
        points = earned.get(night, points)
        adjusted = (each.points for each in tally.adjustments if each.date <= night.date or night == nights[-1])
        yield night, sum(adjusted, points)


def subtotals_by_player(
    outcomes: Iterable[Outcome], scoring: Scoring, decisions: Decisions = NOTHING_DECIDED
) -> dict[int, list[Subtotal]]:
    """Without adjustments, which `rank_after` adds."""
    played = _nights_played(outcomes, scoring, decisions)
    return {player: list(_subtotals(nights, scoring)) for player, nights in played.items()}


def rank_after(
    subtotals: Mapping[int, list[Subtotal]], date: datetime.date, decisions: Decisions = NOTHING_DECIDED
) -> Iterator[tuple[int, int, Subtotal, int | None]]:
    """The rank, player, row and movement that `rank_players` would give for the nights up to that date."""
    until = {
        player: own[: bisect_right(own, date, key=lambda each: each.night.date)] for player, own in subtotals.items()
    }
    then = {player: own[-1] for player, own in until.items() if own}
    last = max((each.night for each in then.values()), default=None)
    earlier = {player: until[player][: -1 if each.night == last else None] for player, each in then.items()}
    before = {player: own[-1].merit for player, own in earlier.items() if own}
    adjustments = [each for each in decisions.adjustments if each.date <= date and each.player not in decisions.guests]
    merits = _adjusted({player: each.merit for player, each in then.items()}, adjustments)
    unplayed = Subtotal(NightKey(date, 0), NO_MERIT, 0, 0)
    for rank, player, movement in _moves(merits, before, adjustments, last):
        yield rank, player, then.get(player, unplayed)._replace(merit=merits[player]), movement


def _adjusted(merits: Mapping[int, Merit], adjustments: Iterable[Adjusted]) -> dict[int, Merit]:
    adjusted = dict(merits)
    for each in adjustments:
        adjusted[each.player] = adjusted.get(each.player, NO_MERIT) + Merit.of_points(each.points)
    return adjusted


def _moves(
    merits: Mapping[int, Merit], before: Mapping[int, Merit], adjustments: Iterable[Adjusted], last: NightKey | None
) -> Iterator[tuple[int, int, int | None]]:
    """Rank, player and movement. `before` has what was earned before the `last` night, as yet unadjusted."""
    ranks = ranked(_adjusted(before, (each for each in adjustments if last and each.date < last.date)))
    return ((rank, who, ranks[who] - rank if who in ranks else None) for who, rank in ranked(merits).items())


def _subtotals(nights: Iterable[NightScore], scoring: Scoring) -> Iterator[Subtotal]:
    total = _Total(scoring)
    for night in nights:
        total.add(night)
        yield Subtotal(night.night, total.merit, total.matches, total.attended)


def _nights_played(outcomes: Iterable[Outcome], scoring: Scoring, decisions: Decisions) -> dict[int, list[NightScore]]:
    scores: dict[int, dict[NightKey, list[Score]]] = defaultdict(lambda: defaultdict(list))
    evenings: dict[tuple[int, NightKey], int] = {}
    for outcome in sorted(outcomes, key=lambda outcome: (outcome.night, outcome.sitting, outcome.table)):
        if decisions.weights.get(outcome.night.id, 1):
            for score in score_match(outcome, scoring):
                scores[score.player][outcome.night].append(score)
        for player, attended in outcome.evenings.items():
            evenings[player, outcome.night] = attended
            if attended:  # also if the last was a friendly, and the match counts for nothing
                scores[player].setdefault(outcome.night, [])
    return {
        player: [
            _night_score(night, own, decisions.weights.get(night.id, 1), evenings.get((player, night), 1))
            for night, own in nights.items()
        ]
        for player, nights in scores.items()
        if player not in decisions.guests
    }


def _night_score(night: NightKey, scores: list[Score], weight: Fraction | int, attended: int) -> NightScore:
    first, *rest = [Merit.of_match(score.points, score.place, score.net) for score in scores] or [NO_MERIT]
    merit = sum(rest, first)
    weighted = merit if weight == 1 else merit._replace(points=merit.points * weight)
    return NightScore(night, scores, weighted, weight, attended)
