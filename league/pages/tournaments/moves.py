"""Between a freeze-out's levels: who moves where with how many chips, and which chips go onto which horse."""

from typing import NamedTuple

from engine.cards import Card
from league.models import Night, Player, Sitting
from league.names import sort_key
from league.nights.draws import out_of_date
from league.nights.room import Room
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
    to_the_bank: list[tuple[Player, int]]  # the stacks of those who have gone home


class Moves(NamedTuple):
    level: int
    ante: int
    slips: list[Slip]
    tables: dict[int, list[tuple[Player, int, bool]]]  # by seat, with their chips and whether they are new there


class Bag(NamedTuple):
    """A player's stack or a horse's pot, to be kept until another evening."""

    table: int
    chips: int
    player: Player | None = None
    seat: int = 0
    horse: Card | None = None


def stack_at_stake(night: Night, player: Player) -> int:
    """The chips that would go to the bank if they went home now, before a freeze-out's next level."""
    cup = TournamentRoom.find(Room(night))
    step = cup and not cup.goes_on_at and cup.progress.upcoming
    if not (cup and step and cup.carries_over(step)):
        return 0
    owner = next((who for who, stand_in in cup.stand_ins.items() if stand_in == player), player.pk)
    return 0 if player.pk in cup.stand_ins else cup.progress.stacks.get(owner, 0)


def bags_of(cup: TournamentRoom) -> list[Bag]:
    step, bags = cup.progress.upcoming, []
    for table in cup.closed_before(step) if step and not cup.progress.missing else ():
        stacks = enumerate(zip(table.players, table.state.chips, strict=True), 1)
        bags += [Bag(table.number, chips, cup.players[who], seat) for seat, (who, chips) in stacks if chips]
        bags += [Bag(table.number, pot, horse=horse) for horse, pot in table.state.pots.items() if pot]
    return bags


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
    closed, seated = cup.closed_before(step), {who for players in seating.values() for who in players}
    people, pots = levels.moves(closed, seating, rules)
    abandoned = [
        (table.number, cup.players[who], chips)
        for table in closed
        for who, chips in zip(table.players, table.state.chips, strict=True)
        if chips and who not in seated
    ]
    movers = [Mover(cup.players[move.player], move.chips, move.source, move.target, move.seat + 1) for move in people]
    movers.sort(key=lambda mover: sort_key(mover.player.label))
    sources = {move.source for move in people} | {move.source for move in pots} | {each[0] for each in abandoned}
    slips = [
        Slip(
            source,
            source is not None and source not in seating,
            [mover for mover in movers if mover.source == source],
            [Pot(rules.horses[pot.horse], pot.chips, pot.source, pot.target) for pot in pots if pot.source == source],
            [(player, chips) for number, player, chips in abandoned if number == source],
        )
        for source in sorted(sources, key=lambda source: source or 0)
    ]
    moved, openings = {move.player for move in people}, levels.openings(closed, seating, rules)
    tables = {
        number: [(cup.players[who], chips, who in moved) for who, chips in zip(at, openings[number].chips, strict=True)]
        for number, at in seating.items()
        if moved.intersection(at)
        or closed[0].night != sitting.night_id  # on a new evening, everyone has to find a seat
    }
    return Moves(step.step, rules.ante, slips, tables)
