"""Chips in motion: the accounts of a match, and moves between them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.cards import Card
from engine.state import MatchState

BANK = "bank"
CENTRE = "centre"
UNKNOWN_HORSES = "horses"


class Move(NamedTuple):
    source: str
    target: str
    chips: int
    reason: str


def seat_account(seat: int) -> str:
    return f"seat:{seat}"


def horse_account(horse: Card) -> str:
    return f"horse:{horse}"


def balances(state: MatchState) -> dict[str, int]:
    """What each account holds in this state. The bank is as far below zero as there are chips on the table."""
    held = {seat_account(seat): chips for seat, chips in enumerate(state.chips)}
    held |= {horse_account(horse): chips for horse, chips in state.pots.items()}
    held[UNKNOWN_HORSES] = state.on_unknown_horses
    held[BANK] = -sum(held.values())
    return {account: chips for account, chips in held.items() if chips}


def net_effect(moves: Iterable[Move]) -> dict[str, int]:
    held: Counter[str] = Counter()
    for move in moves:
        held[move.source] -= move.chips
        held[move.target] += move.chips
    return {account: chips for account, chips in held.items() if chips}


def through_centre(before: Mapping[str, int], after: Mapping[str, int], reason: str) -> list[Move]:
    """Moves from one set of balances to another when nobody knows who paid whom."""
    gains = {account: after.get(account, 0) - before.get(account, 0) for account in {**before, **after}}
    losses = [Move(account, CENTRE, -gain, reason) for account, gain in gains.items() if gain < 0]
    return losses + [Move(CENTRE, account, gain, reason) for account, gain in gains.items() if gain > 0]
