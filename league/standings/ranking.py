"""From matches to an ordered table: best nights, tie-breaks, shared ranks and movement."""

import heapq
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


class _Total:
    """A player's total as their nights are added, in order of date. Nothing else sums one."""

    def __init__(self, scoring: Scoring) -> None:
        self.merit = Merit(Fraction(0), 0, 0)
        self._scoring = scoring
        self._nights: list[NightScore] = []
        self._kept: list[tuple[Merit, int]] = []  # a heap: the worst first, and of equals the later
        self._dropped: list[NightScore] = []

    def add(self, night: NightScore) -> None:
        points, wins, chips = night.merit
        if self._scoring.attendance:
            points += self._scoring.attendance
        self._nights.append(night)
        if best := self._scoring.best_nights:
            heapq.heappush(self._kept, (night.merit, 1 - len(self._nights)))
            if len(self._kept) > best:
                worst, index = heapq.heappop(self._kept)
                self._dropped.append(self._nights[-index])
                points, wins, chips = points - worst.points, wins - worst.wins, chips - worst.net_chips
        self.merit = Merit(self.merit.points + points, self.merit.wins + wins, self.merit.net_chips + chips)

    def tally(self) -> Tally:
        dropped = frozenset(night.night for night in self._dropped)
        matches = sum(len(night.scores) for night in self._nights if night.night not in dropped)
        return Tally(self._nights, dropped, self._scoring.attendance * len(self._nights), matches, self.merit)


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
    total = _Total(scoring)
    for night in tally.nights:
        total.add(night)
        yield night.night, total.merit.points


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
