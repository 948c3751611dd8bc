"""A tournament's order, from its tables. Knows no database: players are just keys.

There is one rule. Each stage orders its players by its own merit and parts equals by the order before it, and whoever
reached a later stage is above all who didn't. So the order is worked out stage by stage, and never stored.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from engine.state import MatchState
from league.formats import Format, Kind
from league.standings.points import Finish, opponents_beaten
from league.standings.ranking import NO_MERIT, Merit, ranked

Ranks = dict[int, int]  # best first; equals share a rank

_UNRANKED = math.inf


class Played(NamedTuple):
    """One table of a tournament, finished or not."""

    match: int
    sitting: int  # of its night
    stage: int  # from 0
    step: int  # the stage's own sitting or level, from 1
    number: int
    players: Sequence[int]  # by seat
    state: MatchState
    void: bool = False
    settled: bool = True
    name: str = ""
    night: int = 0

    @property
    def counts(self) -> bool:
        return self.state.finished and not self.void

    def net(self, seat: int) -> int:
        return self.state.chips[seat] - self.state.starting_chips(seat)


class Survival(NamedTuple):
    """A freeze-out's merit, in the order in which it decides."""

    chips: int
    level: int
    last_round: int
    stack_at_start: int


class Step(NamedTuple):
    stage: int
    step: int


@dataclass(frozen=True)
class Progress:
    format: Format
    tables: Sequence[Played] = ()  # in the order they were played, without any that was replaced
    seeds: Mapping[int, int] = field(default_factory=dict)
    time_called: bool = False
    forfeited: Collection[int] = ()

    def tables_of(self, stage: int) -> list[Played]:
        return [table for table in self.tables if table.stage == stage]

    def seated_in(self, stage: int) -> set[int]:
        """Also those whose only match was void, and who so have no rank."""
        return {player for table in self.tables_of(stage) for player in table.players}

    def entitled_to(self, stage: int) -> Ranks:
        """All whom a later stage is seated from, in their order. A cut may reach back, to fill an absentee's seat."""
        order = self.order_after(stage - 1)
        pool = {*self.seated_in(stage - 1), *(order if self.format.stages[stage].players else ())}
        return with_the_unranked_last(order, pool)

    @cached_property
    def latest(self) -> list[Played]:
        """The tables of the last sitting that has begun."""
        return [table for table in self.tables if (table.stage, table.step) == self.current]

    @property
    def current(self) -> Step | None:
        return Step(self.tables[-1].stage, self.tables[-1].step) if self.tables else None

    @cached_property
    def missing(self) -> list[Played]:
        """Tables whose result is not in. Only qualifying can do without that of a void match."""
        return [table for table in self.tables if not (self._is_qualifying(table) if table.void else table.counts)]

    @property
    def upcoming(self) -> Step | None:
        """What follows the sitting that began last, if anything does."""
        if not (current := self.current):
            return Step(0, 1)
        stage = self.format.stages[current.stage]
        if self.time_called:
            return None
        if stage.kind == Kind.FREEZE_OUT:
            return Step(current.stage, current.step + 1) if self.missing or len(self.stacks) > 1 else None
        if current.step < stage.sittings:
            return Step(current.stage, current.step + 1)
        return Step(current.stage + 1, 1) if current.stage + 1 < len(self.format.stages) else None

    @property
    def finished(self) -> bool:
        return not self.missing and not self.upcoming

    @cached_property
    def stacks(self) -> dict[int, int]:
        """The chips of those who are left in a freeze-out."""
        return {
            player: chips
            for table in self.latest
            for player, chips in zip(table.players, table.state.chips, strict=True)
            if chips and player not in self.forfeited
        }

    @property
    def order(self) -> Ranks:
        """Of everyone who has played: the finishing order, once it is finished."""
        return self._orders[-1] if self._orders else {}

    def order_before(self, stage: int) -> Mapping[int, int]:
        return self._orders[stage - 1] if stage else self.seeds

    def order_after(self, stage: int) -> Ranks:
        return self._orders[stage]

    def merits(self, stage: int) -> Mapping[int, Any]:
        """Of the players of a stage that has begun. Greater is better."""
        return self._merits_and_orders[stage][0]

    def finishes(self) -> list[Finish]:
        """As one match of all its players."""
        net: dict[int, int] = defaultdict(int)
        for table in self.tables:
            for seat, player in enumerate(table.players if table.counts else ()):
                net[player] += table.net(seat)
        return [Finish(player, place, net[player]) for player, place in self.order.items()]

    @cached_property
    def _orders(self) -> list[Ranks]:
        return [order for _merits, order in self._merits_and_orders]

    @cached_property
    def _merits_and_orders(self) -> list[tuple[Mapping[int, Any], Ranks]]:
        done: list[tuple[Mapping[int, Any], Ranks]] = []
        for index, stage in enumerate(self.format.stages[: self.tables[-1].stage + 1] if self.tables else ()):
            earlier = done[-1][1] if done else {}
            before, tables = earlier or self.seeds, self.tables_of(index)
            merits: Mapping[int, Any]
            if stage.kind == Kind.QUALIFYING:
                merits = _qualifying_merits(tables)
            elif stage.kind == Kind.KNOCKOUT:
                merits = {who: -position for table in tables for who, position in positions(table, before).items()}
            else:
                merits = _survivals(tables, self.forfeited)
            keys: dict[int, tuple[Any, ...]] = {player: (False, -rank) for player, rank in earlier.items()}
            keys |= {player: (True, merit, -before.get(player, _UNRANKED)) for player, merit in merits.items()}
            done.append((merits, ranked(keys)))
        return done

    def _is_qualifying(self, table: Played) -> bool:
        return self.format.stages[table.stage].kind == Kind.QUALIFYING


def with_the_unranked_last(order: Mapping[int, int], players: Collection[int]) -> Ranks:
    unranked = max(order.values(), default=0) + 1
    return {player: order.get(player, unranked) for player in sorted(players)}


def positions(table: Played, before: Mapping[int, int]) -> Ranks:
    """At a knockout table: by place, and equals by the order before. While it plays, chips stand in for places."""
    state = table.state
    merits = [-place for place in state.places] if state.places else state.chips
    return ranked({who: (merit, -before.get(who, _UNRANKED)) for who, merit in zip(table.players, merits, strict=True)})


def _qualifying_merits(tables: Sequence[Played]) -> dict[int, Merit]:
    merits = {player: NO_MERIT for table in tables if not table.void for player in table.players}
    for table in tables:
        places = (table.counts and table.state.places) or ()
        for seat, place in enumerate(places):
            beaten = opponents_beaten(place, places.count(place), len(places))
            merits[table.players[seat]] += Merit.of_match(beaten, place, table.net(seat))
    return merits


def _survivals(tables: Sequence[Played], forfeited: Collection[int]) -> dict[int, Survival]:
    """Each player's is that of the last level they sat in. Chips that weren't carried on went back to the bank."""
    survivals = {}
    for table in tables:
        state, is_latest = table.state, table.step == tables[-1].step
        for seat, player in enumerate(table.players):
            chips = state.chips[seat] if is_latest and player not in forfeited else 0
            last_round = (state.rules.rounds or 0) if state.counted else state.last_round[seat]
            survivals[player] = Survival(chips, table.step, last_round, state.starting_chips(seat))
    return survivals
