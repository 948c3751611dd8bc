"""Where a match stands between rounds: the stacks, the pots, whose deal it is, and the places."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine import fields
from engine.cards import Card
from engine.opening import Opening
from engine.rules import MAX_ROUNDS, Rules, check_table_size
from engine.stakes import Bet, Stakes, bet_backing, stakes_due


@dataclass(frozen=True, slots=True)
class MatchState:
    rules: Rules
    chips: tuple[int, ...]
    pots: dict[Card, int]
    deal_from: int  # the first seat with chips from here on deals
    last_round: tuple[int, ...]  # the last round in which each seat had cards
    rounds_played: int = 0
    leavers: tuple[int, ...] = ()  # in the order they left
    returned: int = 0  # chips that leavers handed back to the bank
    stopped: bool = False  # by a call of time, a deal-off or final counts
    counted: bool = False  # closed by final counts, with no rounds kept
    on_unknown_horses: int = 0
    given_places: tuple[int, ...] | None = None
    opening: Opening | None = None  # None is the usual one: the rules' chips each, and bare horses
    miscount: int = 0  # chips counted less chips in play, where counts were kept though they didn't add up

    @classmethod
    def start(cls, rules: Rules, seats: int, first_dealer: int = 0, opening: Opening | None = None) -> "MatchState":
        if opening:
            opening = opening.checked(rules, seats)
            chips, pots = opening.chips, dict(opening.pots)
        else:
            check_table_size(seats)
            chips, pots = (rules.chips,) * seats, dict.fromkeys(rules.horses, 0)
        fields.whole(first_dealer, "first_dealer", 0, seats - 1)
        return cls(rules, chips, pots, first_dealer, (0,) * seats, opening=opening)

    @property
    def seats(self) -> int:
        return len(self.chips)

    def starting_chips(self, seat: int) -> int:
        """What the bank handed this seat. A latecomer always gets the rules' chips."""
        carried = self.opening.chips if self.opening else ()
        return carried[seat] if seat < len(carried) else self.rules.chips

    @property
    def handed_out(self) -> int:
        """All the chips that the bank has put on this table."""
        on_horses = sum(self.opening.pots.values()) if self.opening else 0
        return on_horses + sum(map(self.starting_chips, range(self.seats)))

    @property
    def on_horses(self) -> int:
        return sum(self.pots.values())

    @property
    def order(self) -> tuple[int, ...]:
        """The seats with chips, from the dealer's left round to the dealer."""
        return _order(tuple(map(bool, self.chips)), self.deal_from)

    @property
    def dealer(self) -> int | None:
        return order[-1] if (order := self.order) else None

    @property
    def play_over(self) -> bool:
        """No further round can be played."""
        enough_rounds = self.rounds_played >= (self.rules.rounds or MAX_ROUNDS)
        return self.stopped or enough_rounds or len(self.chips) - self.chips.count(0) < 2

    @property
    def deal_off_due(self) -> bool:
        dealt_off = self.rules.leftover == "deal_off" and not self.counted
        return dealt_off and self.play_over and any(self.pots.values()) and any(self.chips)

    @property
    def finished(self) -> bool:
        return self.play_over and not self.deal_off_due

    @property
    def chips_known(self) -> bool:
        """False for history that has places only."""
        return not self.counted or any(
            (*self.chips, self.on_horses, self.on_unknown_horses, self.returned, self.miscount)
        )

    @property
    def places(self) -> tuple[int, ...] | None:
        if not self.finished:
            return None
        return self.given_places or shared_places([self._merit(seat) for seat in range(self.seats)])

    def stakes(self, seat: int) -> Stakes:
        """What the seat owes for the next round."""
        return stakes_due(self.rules, self.rounds_played + 1, self.chips[seat], seat == self.dealer)

    def bet_on(self, seat: int, horse: Card | None) -> Bet:
        """The seat's bet for the next round, given the horse it fancies."""
        return bet_backing(self.rules, horse, self.stakes(seat).bet, seat == self.dealer)

    def to_json(self) -> dict[str, Any]:
        """Everything but the rules, which are stored once. Stored clubs depend on these keys."""
        data = {
            "chips": list(self.chips),
            "pots": list(self.pots.values()),  # by position, as a database may reorder an object's keys
            "deal_from": self.deal_from,
            "last_round": list(self.last_round),
            "rounds_played": self.rounds_played,
            "leavers": list(self.leavers),
            "returned": self.returned,
            "stopped": self.stopped,
            "counted": self.counted,
            "on_unknown_horses": self.on_unknown_horses,
            "given_places": None if self.given_places is None else list(self.given_places),
        }
        data |= {"miscount": self.miscount} if self.miscount else {}
        return data | {"opening": self.opening.to_json()} if self.opening else data

    @classmethod
    def from_json(cls, rules: Rules, data: dict[str, Any]) -> "MatchState":
        opening = data.get("opening")
        return cls(
            rules,
            chips=tuple(data["chips"]),
            pots=dict(zip(rules.horses, data["pots"], strict=True)),
            deal_from=data["deal_from"],
            last_round=tuple(data["last_round"]),
            rounds_played=data["rounds_played"],
            leavers=tuple(data["leavers"]),
            returned=data["returned"],
            stopped=data["stopped"],
            counted=data["counted"],
            on_unknown_horses=data["on_unknown_horses"],
            given_places=None if data["given_places"] is None else tuple(data["given_places"]),
            opening=opening and Opening(tuple(opening["chips"]), opening["pots"]),
            miscount=data.get("miscount", 0),
        )

    def _merit(self, seat: int) -> tuple[int, ...]:
        if seat in self.leavers:
            return (0, self.leavers.index(seat))
        return (1, self.chips[seat], self.last_round[seat] if self.rules.rounds is None else 0)


@cache
def _order(has_chips: tuple[bool, ...], first: int) -> tuple[int, ...]:
    seats = [seat for seat in (*range(first, len(has_chips)), *range(first)) if has_chips[seat]]
    return (*seats[1:], *seats[:1])


def shared_places(merits: Sequence[Any]) -> tuple[int, ...]:
    """The greatest comes first, and equals share a place: 1, 2, 2, 4."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
