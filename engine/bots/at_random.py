"""The bot called `random`: any legal choice."""

from collections.abc import Callable
from functools import cache
from random import Random

from engine.cards import Card
from engine.rules import Rules
from engine.stakes import Bet, full_bet
from engine.view import Choice, View

_MOST_PARCELS = 8


def choose(view: View, rng: Random) -> Choice:
    if view.decision == "bet":
        return bet(view.rules, view.to_bet, view.seat == view.order[-1], rng.random)
    return swaps(rng.random) if view.decision == "swap" else rng.choice(view.legal_leads)


def swaps(random: Callable[[], float]) -> bool:
    return random() < 0.5


def bet(rules: Rules, due: int, is_dealer: bool, random: Callable[[], float]) -> Bet:
    """For rules that leave a choice of horse."""
    if rules.betting != "spread":
        return {rules.horses[int(random() * 4)]: due} if due else {}
    placed: dict[Card, int] = {}
    for parcel in parcels(full_bet(rules, is_dealer)):
        if chips := min(parcel, due):
            horse = rules.horses[int(random() * 4)]
            placed[horse] = placed.get(horse, 0) + chips
            due -= chips
    return placed


@cache
def parcels(chips: int) -> list[int]:
    """A spread bet goes down chip by chip, or, if it is large, in a few equal parcels."""
    count = min(chips, _MOST_PARCELS)
    return [(chips + index) // count for index in range(count)]
