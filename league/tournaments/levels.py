"""What a freeze-out's level opens with, given how the one before closed and who sits where now. Plain Python."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.opening import Opening
from engine.rules import Rules
from league.standings.stages import Played
from league.tournaments.breaks import PotMove, carried_pots, pot_moves

Seating = Mapping[int, Sequence[int]]  # players by seat, at each table's number


class PlayerMove(NamedTuple):
    player: int
    chips: int
    source: int | None  # None for a latecomer
    target: int
    seat: int


def openings(closed: Sequence[Played], seating: Seating, rules: Rules) -> dict[int, Opening]:
    """Whoever didn't play in the level before starts with the rules' chips."""
    stacks, pots = _stacks(closed), carried_pots(_pots(closed), seating.keys())
    return {
        number: Opening(
            tuple(stacks.get(player, rules.chips) for player in players),
            dict(zip(rules.horses, pots[number], strict=True)),
        )
        for number, players in seating.items()
    }


def first_dealer(closed: Sequence[Played], number: int, players: Sequence[int]) -> int:
    """At a table that is kept, the deal passes to the next of those who stay."""
    for table in closed:
        if table.number == number:
            state = table.state
            due = state.deal_from + (state.rules.rounds or 0) * state.counted  # final counts keep no rounds
            in_turn = (table.players[(due + turn) % state.seats] for turn in range(state.seats))
            return next((players.index(player) for player in in_turn if player in players), 0)
    return 0


def moves(closed: Sequence[Played], seating: Seating, rules: Rules) -> tuple[list[PlayerMove], list[PotMove]]:
    stacks, was_at = _stacks(closed), {player: table.number for table in closed for player in table.players}
    people = [
        PlayerMove(player, stacks.get(player, rules.chips), was_at.get(player), number, seat)
        for number, players in seating.items()
        for seat, player in enumerate(players)
        if was_at.get(player) != number
    ]
    return people, pot_moves(_pots(closed), seating.keys())


def _stacks(closed: Sequence[Played]) -> dict[int, int]:
    return {who: chips for table in closed for who, chips in zip(table.players, table.state.chips, strict=True)}


def _pots(closed: Sequence[Played]) -> dict[int, list[int]]:
    return {table.number: list(table.state.pots.values()) for table in closed}
