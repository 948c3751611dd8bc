"""What a club can set, and which combinations can be played."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine import fields
from engine.cards import Card, read_cards
from engine.errors import Refusal, gettext_noop

MIN_SEATS, MAX_SEATS = 3, 8
MAX_CHIPS = 1_000_000
MAX_ROUNDS = 20_000  # time is called here, so that even last player standing with deep stacks ends

CHOICES = {
    "ace": ("high", "low"),
    "betting": ("one_horse", "every_horse", "spread"),
    "after_stop": ("any_suit", "change_suit", "change_colour"),
    "leftover": ("unclaimed", "deal_off"),
}


@dataclass(frozen=True, slots=True)
class Rules:
    horses: tuple[Card, ...] = ("AH", "KC", "QD", "JS")
    chips: int = 10
    ante: int = 1
    bet: int = 1
    rounds: int | None = 10  # None is last player standing
    raise_every: int | None = None
    ace: str = "high"
    betting: str = "one_horse"
    dealer_doubles: bool = False
    after_stop: str = "any_suit"
    per_card: int = 0
    dummy_swap: bool = False
    leftover: str = "unclaimed"

    def ante_in(self, round_number: int) -> int:
        return self.ante + ((round_number - 1) // self.raise_every if self.raise_every else 0)

    def changed(self, changes: object) -> "Rules":
        """These rules with the keys of a JSON object laid over them."""
        return Rules.from_json(self.to_json() | fields.mapping(changes, "rules"))

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _READERS} | {"horses": list(self.horses)}

    @classmethod
    def from_json(cls, data: object) -> "Rules":
        """Read and check a `rules` object. A missing key has its default."""
        values = {}
        for key, value in fields.mapping(data, "rules").items():
            if key not in _READERS:
                raise Refusal(
                    gettext_noop("There is no rule called %(key)s. The rules are %(known)s."),
                    key=fields.shown(key),
                    known=", ".join(_READERS),
                )
            values[key] = _READERS[key](value, key)
        rules = cls(**values)
        _check_stakes(rules)
        return rules


def check_table_size(seats: int) -> None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Refusal(gettext_noop("A table seats three to eight players, not %(seats)s."), seats=seats)


def _check_stakes(rules: Rules) -> None:
    if rules.bet or rules.per_card or rules.ante_in(rules.rounds or MAX_ROUNDS):
        return
    if rules.rounds is None:
        raise Refusal(gettext_noop("With no ante and no bet nobody can run out of chips, so the match can never end."))
    raise Refusal(gettext_noop("With no ante and no bet there are no stakes to play for. Set at least one of them."))


def _read_horses(value: object, field: str) -> tuple[Card, ...]:
    horses = read_cards(value, field)
    if len(horses) != 4 or len(set(horses)) != 4:
        raise Refusal(
            gettext_noop("The horses must be four different cards, not %(value)s."), value=fields.shown(value)
        )
    return horses


def _read_rounds(value: object, field: str) -> int | None:
    return None if value is None else fields.whole(value, field, 1, MAX_ROUNDS)


_read_stake = partial(fields.whole, most=MAX_CHIPS)

_READERS: dict[str, Callable[[object, str], Any]] = {
    "horses": _read_horses,
    "chips": partial(fields.whole, least=1, most=MAX_CHIPS),
    "ante": _read_stake,
    "bet": _read_stake,
    "rounds": _read_rounds,
    "raise_every": _read_rounds,
    "dealer_doubles": fields.flag,
    "per_card": _read_stake,
    "dummy_swap": fields.flag,
    **{key: partial(fields.one_of, choices=choices) for key, choices in CHOICES.items()},
}

PRESETS = {
    "Newmarket": Rules(),
    "British": Rules(betting="every_horse", after_stop="change_colour", dummy_swap=True, chips=50),
    "Michigan": Rules(ante=0, betting="every_horse", dealer_doubles=True, per_card=1, dummy_swap=True, chips=50),
}
