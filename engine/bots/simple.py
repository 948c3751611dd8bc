"""The bot called `simple`: plays the way a newcomer is taught to."""

from random import Random

from engine.cards import Card
from engine.view import Choice, View


def choose(view: View, rng: Random) -> Choice:
    if view.decision == "bet":
        return {rng.choice(view.rules.horses): view.to_bet}
    if view.decision == "swap":
        return not any(view.pots.get(card) for card in view.hand)
    return max(view.legal_leads, key=lambda lead: _appeal(view, lead))


def _appeal(view: View, lead: Card) -> tuple[int, int]:
    """A suit in which we hold a horse's card comes first, then the longest."""
    suit = [card for card in view.hand if card[1] == lead[1]]
    return sum(view.pots.get(card, 0) for card in suit), len(suit)
