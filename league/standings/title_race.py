"""A season so far and the nights to come: all that its title odds rest on, and what is certain. Knows no database."""

from collections import Counter
from collections.abc import Sequence, Set
from fractions import Fraction
from statistics import median_high
from typing import NamedTuple

from engine.rules import MAX_SEATS, MIN_SEATS
from league.standings.decisions import Decisions
from league.standings.points import Outcome, Scheme, Scoring
from league.standings.ranking import Merit, NightScore, rank_players

_USUAL_MATCHES, _USUAL_TABLE = 3, 5  # until a night has been played


class CupSoFar(NamedTuple):
    """A tournament that has begun."""

    order: tuple[int, ...]  # of all who have sat, the best first
    still_in: Set[int] | None  # None while anyone may yet enter
    seats: int | None  # of the cut that comes next, if one does
    evenings: tuple[int, ...]  # at how many of the earlier ones each of `order` sat, friendlies aside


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
    cup: CupSoFar | None = None

    def earlier_evenings(self, player: int) -> int:
        """Those for which they are owed attendance, once its tournament is finished."""
        return self.cup.evenings[self.cup.order.index(player)] if self.cup and player in self.cup.order else 0


class TitleRace:
    def __init__(self, outcomes: Sequence[Outcome], scoring: Scoring, decisions: Decisions, chips: int) -> None:
        self.scoring, self.chips = scoring, chips
        self.coming: list[Coming] = []
        self.standings = rank_players(outcomes, scoring, decisions)
        self.tallies = {each.player: each.tally for each in self.standings}
        counted = [each for each in outcomes if decisions.weights.get(each.night.id, 1) and each.among_people()]
        # A tournament over several evenings tells little of who comes to an ordinary night.
        one_evening = [each for each in counted if not each.evenings] or counted
        came = {(finish.player, each.night) for each in one_evening for finish in each.finishes}
        self.attended = Counter(player for player, _night in came)
        self.held = len({night for _player, night in came})
        self.guests = decisions.guests
        self._played = {finish.player for each in counted for finish in each.finishes}

        ordinary = [each for each in counted if not each.tournament]
        self.nets = [finish.net for each in ordinary for finish in each.finishes if finish.net is not None]
        self.table_size = max(median_high([len(each.finishes) for each in ordinary] or [_USUAL_TABLE]), MIN_SEATS)
        matches = Counter((finish.player, each.night) for each in ordinary for finish in each.finishes).values()
        self.usual_matches = median_high(matches or [_USUAL_MATCHES])
        self.most_matches = max(matches, default=_USUAL_MATCHES)

    @property
    def players(self) -> list[int]:
        """With the guests, who are opponents."""
        in_a_cup = (player for night in self.coming if night.cup for player in night.cup.order)
        return sorted({*self.tallies, *self._played, *in_a_cup})

    @property
    def contenders(self) -> list[int]:
        """Those who have a row, or will have once a tournament that has begun is finished."""
        return [player for player in self.players if player in self.tallies or player not in self.guests]

    def nights_over(self, player: int) -> list[Merit]:
        return [night.merit for night in self._over(player) if night.scores]

    def _over(self, player: int) -> list[NightScore]:
        going_on, tally = {night.night for night in self.coming}, self.tallies.get(player)
        return [night for night in tally.nights if night.night.id not in going_on] if tally else []

    def so_far(self, player: int, night: Coming) -> Merit | None:
        tally = self.tallies.get(player)
        return next((each.merit for each in tally.nights if each.night.id == night.night), None) if tally else None

    def extra_points(self, player: int) -> Fraction:
        """For attending the nights that are over, and by adjustment."""
        adjustments = self.tallies[player].adjustments if player in self.tallies else []
        attended = sum(night.attended for night in self._over(player))
        attended += sum(night.earlier_evenings(player) for night in self.coming)
        return self.scoring.attendance * attended + sum(each.points for each in adjustments)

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

        ceilings = {player: ceiling(player) for player in self.contenders}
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
