"""From matches to an ordered table: best nights, tie-breaks, shared ranks and movement."""

import datetime
import heapq
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from league.standings.decisions import NOTHING_DECIDED, Adjusted, Decisions
from league.standings.points import NightKey, Outcome, Score, Scoring, score_match


class Merit(NamedTuple):
    """What ranks players, and a player's nights, in the order in which it decides."""

    points: Fraction
    wins: int
    net_chips: int


class NightScore(NamedTuple):
    night: NightKey
    scores: list[Score]
    merit: Merit  # with the weight applied
    weight: Fraction | int = 1


@dataclass(frozen=True)
class Tally:
    """The sum that makes a player's row."""

    nights: list[NightScore]  # in order of date
    dropped: frozenset[NightKey]
    attendance_points: Fraction
    matches: int
    merit: Merit
    adjustments: Sequence[Adjusted] = ()


_NO_MERIT = Merit(Fraction(0), 0, 0)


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
        self.merit = _NO_MERIT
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

    def tally(self, merit: Merit, adjustments: Sequence[Adjusted]) -> Tally:
        dropped = frozenset(night.night for night in self._dropped)
        attending = self._scoring.attendance * len(self._nights)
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
    unplayed = Subtotal(NightKey(date, 0), _NO_MERIT, 0, 0)
    for rank, player, movement in _moves(merits, before, adjustments, last):
        yield rank, player, then.get(player, unplayed)._replace(merit=merits[player]), movement


def _adjusted(merits: Mapping[int, Merit], adjustments: Iterable[Adjusted]) -> dict[int, Merit]:
    adjusted = dict(merits)
    for each in adjustments:
        merit = adjusted.get(each.player, _NO_MERIT)
        adjusted[each.player] = merit._replace(points=merit.points + each.points)
    return adjusted


def _moves(
    merits: Mapping[int, Merit], before: Mapping[int, Merit], adjustments: Iterable[Adjusted], last: NightKey | None
) -> Iterator[tuple[int, int, int | None]]:
    """Rank, player and movement. `before` has what was earned before the `last` night, as yet unadjusted."""
    ranks = _ranks(_adjusted(before, (each for each in adjustments if last and each.date < last.date)))
    return ((rank, who, ranks[who] - rank if who in ranks else None) for who, rank in _ranks(merits).items())


def _subtotals(nights: Iterable[NightScore], scoring: Scoring) -> Iterator[Subtotal]:
    total = _Total(scoring)
    for played, night in enumerate(nights, 1):
        total.add(night)
        yield Subtotal(night.night, total.merit, total.matches, played)


def _nights_played(outcomes: Iterable[Outcome], scoring: Scoring, decisions: Decisions) -> dict[int, list[NightScore]]:
    scores: dict[int, dict[NightKey, list[Score]]] = defaultdict(lambda: defaultdict(list))
    for outcome in sorted(outcomes, key=lambda outcome: (outcome.night, outcome.sitting, outcome.table)):
        if decisions.weights.get(outcome.night.id, 1):
            for score in score_match(outcome, scoring):
                scores[score.player][outcome.night].append(score)
    return {
        player: [_night_score(night, own, decisions.weights.get(night.id, 1)) for night, own in nights.items()]
        for player, nights in scores.items()
        if player not in decisions.guests
    }


def _night_score(night: NightKey, scores: list[Score], weight: Fraction | int) -> NightScore:
    points = sum((score.points for score in scores[1:]), scores[0].points)
    wins, chips = sum(score.place == 1 for score in scores), sum(score.net or 0 for score in scores)
    return NightScore(night, scores, Merit(points if weight == 1 else points * weight, wins, chips), weight)


def _ranks(merits: Mapping[int, Merit]) -> dict[int, int]:
    first_with: dict[Merit, int] = {}
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    return {player: first_with.setdefault(merits[player], at) for at, player in enumerate(best_first, 1)}
