"""From matches to an ordered table: best nights, tie-breaks, shared ranks and movement."""

import datetime
import heapq
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from league.standings.points import NightKey, Outcome, Score, Scoring, score_match


class Merit(NamedTuple):
    """What ranks players, and a player's nights, in the order in which it decides."""

    points: Fraction
    wins: int
    net_chips: int


class NightScore(NamedTuple):
    night: NightKey
    scores: list[Score]
    merit: Merit


@dataclass(frozen=True)
class Tally:
    """The sum that makes a player's row."""

    nights: list[NightScore]  # in order of date
    dropped: frozenset[NightKey]
    attendance_points: Fraction
    matches: int
    merit: Merit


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
        self.merit = Merit(Fraction(0), 0, 0)
        self.matches = 0
        self._scoring = scoring
        self._nights: list[NightScore] = []
        self._kept: list[tuple[Merit, int]] = []  # a heap: the worst first, and of equals the later
        self._dropped: list[NightScore] = []

    def add(self, night: NightScore) -> None:
        points, wins, chips = night.merit
        if self._scoring.attendance:
            points += self._scoring.attendance
        self._nights.append(night)
        self.matches += len(night.scores)
        if best := self._scoring.best_nights:
            heapq.heappush(self._kept, (night.merit, 1 - len(self._nights)))
            if len(self._kept) > best:
                worst, index = heapq.heappop(self._kept)
                self._dropped.append(self._nights[-index])
                self.matches -= len(self._nights[-index].scores)
                points, wins, chips = points - worst.points, wins - worst.wins, chips - worst.net_chips
        self.merit = Merit(self.merit.points + points, self.merit.wins + wins, self.merit.net_chips + chips)

    def tally(self) -> Tally:
        dropped = frozenset(night.night for night in self._dropped)
        return Tally(self._nights, dropped, self._scoring.attendance * len(self._nights), self.matches, self.merit)


def rank_players(outcomes: Iterable[Outcome], scoring: Scoring) -> list[Standing]:
    """Best first. Equals share a rank, and their order means nothing."""
    played = _nights_played(outcomes, scoring)
    last = max((nights[-1].night for nights in played.values()), default=None)
    totals, merits_before = {player: _Total(scoring) for player in played}, {}
    for player, nights in played.items():
        for night in nights:
            totals[player].add(night)
            if night.night != last:
                merits_before[player] = totals[player].merit
    before = _ranks(merits_before)
    return [
        Standing(rank, player, totals[player].tally(), before[player] - rank if player in before else None)
        for player, rank in _ranks({player: total.merit for player, total in totals.items()}).items()
    ]


def running_points(tally: Tally, scoring: Scoring) -> Iterator[tuple[NightKey, Fraction]]:
    """A player's points as they stood after each night they played."""
    return ((subtotal.night, subtotal.merit.points) for subtotal in _subtotals(tally.nights, scoring))


def subtotals_by_player(outcomes: Iterable[Outcome], scoring: Scoring) -> dict[int, list[Subtotal]]:
    return {player: list(_subtotals(nights, scoring)) for player, nights in _nights_played(outcomes, scoring).items()}


def rank_after(
    subtotals: Mapping[int, list[Subtotal]], date: datetime.date
) -> Iterator[tuple[int, int, Subtotal, int | None]]:
    """The rank, player, row and movement that `rank_players` would give for the nights up to that date."""
    until = {
        player: own[: bisect_right(own, date, key=lambda each: each.night.date)] for player, own in subtotals.items()
    }
    then = {player: own[-1] for player, own in until.items() if own}
    last = max((each.night for each in then.values()), default=None)
    earlier = {player: until[player][: -1 if each.night == last else None] for player, each in then.items()}
    before = _ranks({player: own[-1].merit for player, own in earlier.items() if own})
    for player, rank in _ranks({player: each.merit for player, each in then.items()}).items():
        yield rank, player, then[player], before[player] - rank if player in before else None


def _subtotals(nights: Iterable[NightScore], scoring: Scoring) -> Iterator[Subtotal]:
    total = _Total(scoring)
    for played, night in enumerate(nights, 1):
        total.add(night)
        yield Subtotal(night.night, total.merit, total.matches, played)


def _nights_played(outcomes: Iterable[Outcome], scoring: Scoring) -> dict[int, list[NightScore]]:
    scores: dict[int, dict[NightKey, list[Score]]] = defaultdict(lambda: defaultdict(list))
    for outcome in sorted(outcomes, key=lambda outcome: (outcome.night, outcome.sitting, outcome.table)):
        for score in score_match(outcome, scoring):
            scores[score.player][outcome.night].append(score)
    return {
        player: [NightScore(night, own, _night_merit(own)) for night, own in nights.items()]
        for player, nights in scores.items()
    }


def _night_merit(scores: list[Score]) -> Merit:
    return Merit(
        sum((score.points for score in scores[1:]), scores[0].points),
        sum(score.place == 1 for score in scores),
        sum(score.net or 0 for score in scores),
    )


def _ranks(merits: Mapping[int, Merit]) -> dict[int, int]:
    first_with: dict[Merit, int] = {}
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    return {player: first_with.setdefault(merits[player], at) for at, player in enumerate(best_first, 1)}
