"""Sharing out prizes by place. Those who share a place share the prizes of the places that they cover."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

_Prize = TypeVar("_Prize")

Places = Mapping[int, int]  # by player: 1, 2, 2, 4


def share_money(fund: Decimal, shares: Sequence[Decimal], round_to: Decimal, places: Places) -> dict[int, Decimal]:
    """By player, for those who get anything. The club keeps what rounding leaves, and any share that nobody takes."""
    amounts = {
        place: (Fraction(fund) * Fraction(sum(covered)) / 100 / equals) // Fraction(round_to) * round_to
        for place, (equals, covered) in _covered(shares, places).items()
    }
    return {player: amounts[place] for player, place in places.items() if amounts[place]}


def share_texts(prizes: Sequence[str], places: Places) -> dict[int, str]:
    """By player. A bottle can't be divided, so each of several equals is told all that they share."""
    texts = {place: " / ".join(filter(None, covered)) for place, (_, covered) in _covered(prizes, places).items()}
    return {player: texts[place] for player, place in places.items()}


def _covered(prizes: Sequence[_Prize], places: Places) -> dict[int, tuple[int, Sequence[_Prize]]]:
    """By place: how many share it, and the prizes that they cover."""
    return {place: (equals, prizes[place - 1 :][:equals]) for place, equals in Counter(places.values()).items()}
