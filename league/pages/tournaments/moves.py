"""Between a freeze-out's levels: who moves where with how many chips, and which chips go onto which horse."""

from typing import NamedTuple

from engine.cards import Card
from league.models import Player, Sitting
from league.names import sort_key
from league.nights.draws import out_of_date
from league.standings.stages import Step
from league.tournaments import levels
from league.tournaments.drafting import StageDraw
from league.tournaments.room import TournamentRoom


class Mover(NamedTuple):
    player: Player
    chips: int
    source: int | None
    target: int
    seat: int  # from 1, as on screen


class Pot(NamedTuple):
    horse: Card
    chips: int
    source: int
    target: int


class Slip(NamedTuple):
    """All that leaves one table."""

    number: int | None  # None for latecomers
    broken: bool
    movers: list[Mover]
    pots: list[Pot]


class Moves(NamedTuple):
    level: int
    ante: int
    slips: list[Slip]


def latest_moves(cup: TournamentRoom) -> Moves | None:
    """Into the level that is drafted or, with no draft, the one that began last."""
    draft = cup.room.draft
    if draft and out_of_date(StageDraw(cup), draft):
        return None
    sitting = draft or cup.room.sitting
    return _moves(cup, sitting, Step(sitting.stage, sitting.step)) if sitting and sitting.stage is not None else None


def _moves(cup: TournamentRoom, sitting: Sitting, step: Step) -> Moves | None:
    if not cup.carries_over(step):
        return None
    rules, seating = cup.rules_for(step), sitting.seating.by_number
    people, pots = levels.moves(cup.closed_before(step), seating, rules)
    movers = [Mover(cup.players[move.player], move.chips, move.source, move.target, move.seat + 1) for move in people]
    movers.sort(key=lambda mover: sort_key(mover.player.label))
    sources = {move.source for move in people} | {move.source for move in pots}
    slips = [
        Slip(
            source,
            source is not None and source not in seating,
            [mover for mover in movers if mover.source == source],
            [Pot(rules.horses[pot.horse], pot.chips, pot.source, pot.target) for pot in pots if pot.source == source],
        )
        for source in sorted(sources, key=lambda source: source or 0)
    ]
    return Moves(step.step, rules.ante, slips)
