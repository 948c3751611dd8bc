"""Cards, written rank then suit: 2C, TD, JS, AH."""

from engine import fields
from engine.errors import Refusal, gettext_noop

Card = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
RED_SUITS = "DH"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


def read_card(value: object, field: str) -> Card:
    if not isinstance(value, str) or value not in DECK:
        raise Refusal(
            gettext_noop("%(value)s in %(field)s is not a card. Write rank then suit, as in 2C, TD or AH."),
            value=fields.shown(value),
            field=field,
        )
    return value


def read_cards(value: object, field: str) -> tuple[Card, ...]:
    return tuple(read_card(each, field) for each in fields.listed(value, field))


def read_by_card(value: object, field: str) -> dict[Card, int]:
    items = fields.mapping(value, field).items()
    return {read_card(card, field): fields.whole(number, f"{field}.{card}") for card, number in items}


def face(card: Card) -> str:
    """The card as it is printed: 10♦."""
    return card[0].replace("T", "10") + _SYMBOLS[card[1]]
