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


def rank_players(outcomes: Iterable[Outcome], scoring: Scoring) -> list[Standing]:
    """Best first. Equals share a rank, and their order means nothing."""
    played = _nights_played(outcomes, scoring)
    last = max((nights[-1].night for nights in played.values()), default=None)
    now = {player: _tally(nights, scoring) for player, nights in played.items()}
    before = _ranks(
        {
            player: _tally(nights[:-1], scoring) if nights[-1].night == last else now[player]
            for player, nights in played.items()
            if nights[0].night != last
        }
    )
    return [
        Standing(rank, player, now[player], before[player] - rank if player in before else None)
        for player, rank in _ranks(now).items()
    ]


def running_points(tally: Tally, scoring: Scoring) -> Iterator[tuple[NightKey, Fraction]]:
    """A player's points as they stood after each night they played."""
    kept: list[Fraction] = []
    total = Fraction(0)
    for night in tally.nights:
        heapq.heappush(kept, night.merit.points)
        total += night.merit.points + scoring.attendance
        if scoring.best_nights and len(kept) > scoring.best_nights:
            total -= heapq.heappop(kept)
        yield night.night, total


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


def _tally(nights: list[NightScore], scoring: Scoring) -> Tally:
    kept = nights
    if scoring.best_nights:
        kept = sorted(nights, key=lambda night: night.merit, reverse=True)[: scoring.best_nights]
    attendance = scoring.attendance * len(nights)
    merit = Merit(
        sum((night.merit.points for night in kept), attendance),
        sum(night.merit.wins for night in kept),
        sum(night.merit.net_chips for night in kept),
    )
    dropped = frozenset(night.night for night in nights) - {night.night for night in kept}
    return Tally(nights, dropped, attendance, sum(len(night.scores) for night in kept), merit)


def _ranks(tallies: Mapping[int, Tally]) -> dict[int, int]:
    first_with: dict[Merit, int] = {}
    best_first = sorted(tallies, key=lambda player: tallies[player].merit, reverse=True)
    return {player: first_with.setdefault(tallies[player].merit, at) for at, player in enumerate(best_first, 1)}
