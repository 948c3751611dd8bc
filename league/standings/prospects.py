"""A season so far and the nights to come: all that its title odds rest on, and what is certain. Knows no database."""

from collections import Counter
from collections.abc import Sequence, Set
from fractions import Fraction
from statistics import median_high
from typing import NamedTuple

from engine.rules import MAX_SEATS, MIN_SEATS
from league.standings.decisions import Decisions
from league.standings.points import Outcome, Scheme, Scoring
from league.standings.ranking import Merit, rank_players

_USUAL_MATCHES, _USUAL_TABLE = 3, 5  # until a night has been played


class Coming(NamedTuple):
    """A planned night, or the rest of the one being played."""

    night: int
    sittings: Sequence[Set[int] | None]  # who is in each; None for whoever comes
    most_matches: int
    weight: Fraction = Fraction(1)
    chips: int = 10
    tournament: bool = False
    decides_title: bool = False
    seats: int | None = None  # of a play-off that takes only the season's best


class Prospects:
    def __init__(self, outcomes: Sequence[Outcome], scoring: Scoring, decisions: Decisions, chips: int) -> None:
        self.scoring, self.chips = scoring, chips
        self.coming: list[Coming] = []
        self.standings = rank_players(outcomes, scoring, decisions)
        self.tallies = {each.player: each.tally for each in self.standings}
        counted = [each for each in outcomes if decisions.weights.get(each.night.id, 1) and each.among_people()]
        came = {(finish.player, each.night) for each in counted for finish in each.finishes}
        self.attended = Counter(player for player, _night in came)
        self.held = len({night for _player, night in came})
        self.players = sorted(self.tallies.keys() | self.attended.keys())  # with the guests, who are opponents

        ordinary = [each for each in counted if not each.tournament]
        self.nets = [finish.net for each in ordinary for finish in each.finishes if finish.net is not None]
        self.table_size = max(median_high([len(each.finishes) for each in ordinary] or [_USUAL_TABLE]), MIN_SEATS)
        matches = Counter((finish.player, each.night) for each in ordinary for finish in each.finishes).values()
        self.usual_matches = median_high(matches or [_USUAL_MATCHES])
        self.most_matches = max(matches, default=_USUAL_MATCHES)

    def nights_over(self, player: int) -> list[Merit]:
        going_on = {night.night for night in self.coming}
        tally = self.tallies.get(player)
        return [night.merit for night in tally.nights if night.night.id not in going_on] if tally else []

    def so_far(self, player: int, night: Coming) -> Merit | None:
        tally = self.tallies.get(player)
        return next((each.merit for each in tally.nights if each.night.id == night.night), None) if tally else None

    def extra_points(self, player: int) -> Fraction:
        """For attending the nights that are over, and by adjustment."""
        adjustments = self.tallies[player].adjustments if player in self.tallies else []
        return self.scoring.attendance * len(self.nights_over(player)) + sum(each.points for each in adjustments)

    def certainties(self) -> dict[int, bool]:
        """True for a player who has won, and False for one who can't, however the nights to come may go."""
        unbounded = self.scoring.scheme == Scheme.NET_CHIPS and any(night.tournament for night in self.coming)
        if unbounded or any(night.decides_title for night in self.coming):
            return {}
        nights = [(night, *self._range(night)) for night in self.coming if night.weight]
        loss = sum(worst for _night, worst, _best in nights)

        def ceiling(player: int) -> Fraction:
            own = [merit.points for merit in self.nights_over(player)]
            own += [best + (had.points if (had := self.so_far(player, night)) else 0) for night, _worst, best in nights]
            kept = sorted(own, reverse=True)[: self.scoring.best_nights]
            return self.extra_points(player) + self.scoring.attendance * len(nights) + sum(kept)

        ceilings = {player: ceiling(player) for player in self.tallies}
        leader = self.standings[0]
        floor = leader.tally.merit.points + loss
        certain = {player: False for player, most in ceilings.items() if most < floor}
        newcomer = ceiling(-1)
        if len(certain) == len(ceilings) - 1 and newcomer < floor:
            certain[leader.player] = True
        return certain

    def _range(self, night: Coming) -> tuple[Fraction, Fraction]:
        """The least and the most that its matches can give, to someone who is free to stay away."""
        by_scheme: dict[Scheme, Sequence[Fraction | int]] = {
            Scheme.OPPONENTS_BEATEN: (10,),
            Scheme.BY_PLACE: self.scoring.place_points,
            Scheme.NET_CHIPS: (-night.chips, (MAX_SEATS - 1) * night.chips),
        }
        possible, times = [0, *by_scheme[self.scoring.scheme]], night.weight * night.most_matches
        return times * min(possible), times * max(possible)
