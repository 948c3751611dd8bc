"""The deal: who gets which cards, and the commitment that shows they were not changed after the bets."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from engine.cards import DECK, Card
from engine.errors import Refusal, gettext_noop, ngettext_noop

Hand = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Cards:
    """Every card of a dealt round. `hands` and `dummy` are as dealt, before any swap."""

    hands: tuple[Hand, ...]
    dummy: Hand
    plays: Hand = ()
    swapped: bool = False
    commitment: str = ""  # shown before the bets
    salt: str = ""  # shown after the round; without it, the last few cards could be found by trial


def deal(deck: Sequence[Card], order: Sequence[int], seats: int) -> Cards:
    """One card at a time to the seats in `order` (the dealer last), then to the dummy."""
    step = len(order) + 1
    dealt = {seat: tuple(deck[turn::step]) for turn, seat in enumerate(order)}
    return Cards(hands=tuple(dealt.get(seat, ()) for seat in range(seats)), dummy=tuple(deck[step - 1 :: step]))


def shuffled_deal(order: Sequence[int], seats: int, rng: Random) -> Cards:
    return deal(rng.sample(DECK, len(DECK)), order, seats)


def sealed(cards: Cards, rng: Random) -> Cards:
    """The same deal, with a commitment to it."""
    salt = rng.randbytes(16).hex()
    return replace(cards, salt=salt, commitment=_digest(cards, salt))


def last_deal(horses: Sequence[Card], order: Sequence[int], rng: Random) -> dict[Card, int]:
    """Who gets each horse's card when the whole deck is dealt face up, with no dummy."""
    deck = rng.sample(DECK, len(DECK))
    return {horse: order[deck.index(horse) % len(order)] for horse in horses}


def check_deal(cards: Cards, order: Sequence[int], seats: int) -> None:
    dealt = [card for hand in (*cards.hands, cards.dummy) for card in hand]
    if len(cards.hands) != seats or sorted(dealt) != sorted(DECK):
        raise Refusal(gettext_noop("One hand for each seat and the dummy must hold each of the 52 cards once."))
    for seat, (hand, due) in enumerate(zip(cards.hands, deal(DECK, order, seats).hands, strict=True)):
        if len(hand) != len(due):
            raise Refusal(
                ngettext_noop(
                    "%(seat)s is dealt %(due)s card, not %(held)s.",
                    "%(seat)s is dealt %(due)s cards, not %(held)s.",
                    len(due),
                ),
                seat=seat,
                due=len(due),
                held=len(hand),
            )
    if (cards.commitment or cards.salt) and cards.commitment != _digest(cards, cards.salt):
        raise Refusal(gettext_noop("These are not the cards that the commitment was made to."))


def _digest(cards: Cards, salt: str) -> str:
    text = "|".join([salt, *(" ".join(hand) for hand in (*cards.hands, cards.dummy))])
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
