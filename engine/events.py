"""What can happen in a match, and how each event is written as JSON. `engine.match` judges them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from engine import fields
from engine.cards import Card, read_by_card, read_card, read_cards
from engine.deals import Cards
from engine.stakes import Bet

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class RoundReport:
    """One deal. `backs` may stand in for `bets`: the horse that each seat fancies, the rules giving the amount."""

    kind: ClassVar = "round"
    bets: tuple[Bet, ...] | None
    claims: Mapping[Card, int]
    out: int
    cards_left: tuple[int, ...] | None = None
    cards: Cards | None = None
    backs: tuple[Card | None, ...] | None = None

    def to_json(self) -> Json:
        data: Json = {"bets": [dict(bet) for bet in self.bets or ()], "claims": dict(self.claims), "out": self.out}
        if self.cards_left is not None:
            data["cards_left"] = list(self.cards_left)
        if cards := self.cards:
            data |= cards_to_json(cards)
        return data

    @classmethod
    def from_json(cls, data: Json) -> Self:
        bets, backs, left = data.get("bets"), data.get("backs"), data.get("cards_left")
        return cls(
            bets=None if bets is None else tuple(read_bet(bet) for bet in fields.listed(bets, "bets")),
            claims=read_by_card(data.get("claims", {}), "claims"),
            out=fields.whole(fields.required(data, "out"), "out"),
            cards_left=None if left is None else fields.wholes(left, "cards_left"),
            cards=cards_from_json(data) if data.keys() & {"hands", "dummy", "plays", "commitment", "salt"} else None,
            backs=None if backs is None else tuple(_read_back(each) for each in fields.listed(backs, "backs")),
        )


@dataclass(frozen=True, slots=True)
class FinalCounts:
    """The end of a table whose rounds nobody kept. A leaver's count is what they handed back."""

    kind: ClassVar = "final_counts"
    chips: tuple[int, ...] | None  # None for history that has places only
    left_on_horses: int = 0
    places: tuple[int, ...] | None = None
    pots: Mapping[Card, int] | None = None  # `left_on_horses`, horse by horse
    miscount: bool = False  # keep them as written, though they don't add up

    def to_json(self) -> Json:
        data: Json = {
            "chips": None if self.chips is None else list(self.chips),
            "left_on_horses": self.left_on_horses,
            "places": None if self.places is None else list(self.places),
        }
        data |= {} if self.pots is None else {"pots": dict(self.pots)}
        return data | _miscount_to_json(self.miscount)

    @classmethod
    def from_json(cls, data: Json) -> Self:
        chips, places, pots = fields.required(data, "chips"), data.get("places"), data.get("pots")
        return cls(
            chips=None if chips is None else fields.wholes(chips, "chips"),
            left_on_horses=fields.whole(data.get("left_on_horses", 0), "left_on_horses"),
            places=None if places is None else fields.wholes(places, "places", least=1),
            pots=None if pots is None else read_by_card(pots, "pots"),
            miscount=_miscount_from_json(data),
        )


@dataclass(frozen=True, slots=True)
class Recount:
    """The real stacks and pots, which replace the book's."""

    kind: ClassVar = "recount"
    chips: tuple[int, ...]
    pots: Mapping[Card, int]
    miscount: bool = False  # as in final counts

    def to_json(self) -> Json:
        return {"chips": list(self.chips), "pots": dict(self.pots)} | _miscount_to_json(self.miscount)

    @classmethod
    def from_json(cls, data: Json) -> Self:
        chips = fields.wholes(fields.required(data, "chips"), "chips")
        return cls(chips, read_by_card(fields.required(data, "pots"), "pots"), _miscount_from_json(data))


@dataclass(frozen=True, slots=True)
class DealOff:
    """Who was dealt each horse's card in the last, face-up deal."""

    kind: ClassVar = "deal_off"
    claims: Mapping[Card, int]

    def to_json(self) -> Json:
        return {"claims": dict(self.claims)}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(read_by_card(fields.required(data, "claims"), "claims"))


@dataclass(frozen=True, slots=True)
class Leave:
    kind: ClassVar = "leave"
    seat: int

    def to_json(self) -> Json:
        return {"seat": self.seat}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(fields.whole(fields.required(data, "seat"), "seat"))


@dataclass(frozen=True, slots=True)
class _Bare:
    def to_json(self) -> Json:
        return {}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls()


class Start(_Bare):
    """The bank hands out the chips."""

    kind: ClassVar = "start"


class Join(_Bare):
    """A latecomer takes a new seat, after the last one."""

    kind: ClassVar = "join"


class TimeCalled(_Bare):
    kind: ClassVar = "time_called"


Event = Start | RoundReport | FinalCounts | Recount | DealOff | Leave | Join | TimeCalled

EVENTS: dict[str, type[Event]] = {event.kind: event for event in Event.__args__}


def _miscount_to_json(miscount: bool) -> Json:
    return {"miscount": True} if miscount else {}


def _miscount_from_json(data: Json) -> bool:
    return fields.flag(data.get("miscount", False), "miscount")


def read_bet(value: object) -> Bet:
    return {horse: chips for horse, chips in read_by_card(value, "bets").items() if chips}


def _read_back(value: object) -> Card | None:
    return None if value is None else read_card(value, "backs")


def cards_to_json(cards: Cards) -> Json:
    data: Json = {"hands": [list(hand) for hand in cards.hands], "dummy": list(cards.dummy), "plays": list(cards.plays)}
    return data | {key: value for key in ("swapped", "commitment", "salt") if (value := getattr(cards, key))}


def cards_from_json(data: Json) -> Cards:
    return Cards(
        hands=tuple(read_cards(hand, "hands") for hand in fields.listed(fields.required(data, "hands"), "hands")),
        dummy=read_cards(fields.required(data, "dummy"), "dummy"),
        plays=read_cards(fields.required(data, "plays"), "plays"),
        swapped=fields.flag(data.get("swapped", False), "swapped"),
        commitment=fields.text(data.get("commitment", ""), "commitment"),
        salt=fields.text(data.get("salt", ""), "salt"),
    )
