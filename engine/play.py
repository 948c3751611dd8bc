"""Card play: the leads, runs and stops of one round. Knows nothing of chips.

The deck is laid out in a row, suit by suit and low to high, with a gap after each suit. A card is a position in that
row, and a deal is one byte for each position: the seat that holds it, or NOBODY. So a run is a walk to the right, and
a seat's lowest card in a suit is one `find`. Simulation, the forecast and the strong bot all depend on that speed.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import permutations

from engine.cards import DECK, RANKS, RED_SUITS, SUITS, Card
from engine.deals import Cards, Hand, check_deal, deal
from engine.errors import Refusal, gettext_noop
from engine.rules import Rules

NOBODY = 255  # in the dummy, played already, or a gap
SUIT_WIDTH = len(RANKS) + 1

Run = tuple[tuple[int, Card], ...]  # each card with the seat that played it

_ROW = {
    ace: tuple(rank and rank + suit for suit in SUITS for rank in (*ranks, ""))
    for ace, ranks in {"high": RANKS, "low": RANKS[-1] + RANKS[:-1]}.items()
}
_POSITIONS = {ace: {card: position for position, card in enumerate(row) if card} for ace, row in _ROW.items()}
_SPANS = {suit: (index * SUIT_WIDTH, (index + 1) * SUIT_WIDTH) for index, suit in enumerate(SUITS)}
_OPENING = len(SUITS)  # stands for the suit that stopped, before any has


def positions(rules: Rules) -> dict[Card, int]:
    return _POSITIONS[rules.ace]


def next_card(rules: Rules, card: Card) -> Card | None:
    """The card that continues a run, or None at the top of the suit."""
    return _ROW[rules.ace][positions(rules)[card] + 1] or None


def reluctance(after_stop: str, stopped: str | None, suit: str) -> int:
    """After a run in the suit `stopped`, the leader chooses among the suits they hold that score least here."""
    if stopped is None or after_stop == "any_suit":
        return 0
    if suit == stopped:
        return 2
    return int(after_stop == "change_colour" and (suit in RED_SUITS) == (stopped in RED_SUITS))


class Play:
    """A round being played. The only decisions are leads: every other card is forced."""

    __slots__ = ("_dealt", "_holders", "_runs", "_stopped", "leader", "left", "out", "rules")

    def __init__(
        self, rules: Rules, holders: bytes, left: Sequence[int], leader: int, stopped: str | None = None
    ) -> None:
        self.rules = rules
        self.left = list(left)  # how many cards each seat holds
        self.leader = leader
        self.out: int | None = None
        self._dealt = holders
        self._holders = bytearray(holders)
        self._stopped = SUITS.index(stopped) if stopped else _OPENING
        self._runs: list[tuple[int, int]] = []

    @classmethod
    def of(cls, rules: Rules, cards: Cards, order: Sequence[int]) -> "Play":
        hands = list(cards.hands)
        if cards.swapped:
            hands[order[-1]] = cards.dummy
        holder = {card: seat for seat, hand in enumerate(hands) for card in hand}
        holders = bytes(holder.get(card, NOBODY) for card in _ROW[rules.ace])
        return cls(rules, holders, [len(hand) for hand in hands], order[0])

    @classmethod
    def shuffled(
        cls, rules: Rules, order: tuple[int, ...], seats: int, swapped: bool, random: Callable[[], float]
    ) -> "Play":
        """A fresh deal. Sorting by a random key, all in C, is a shuffle three times as quick as `random.shuffle`."""
        unshuffled, left = _unshuffled(order, seats, swapped)
        holders = sorted(unshuffled, key=partial(next, iter(random, None)))
        for _start, end in _SPANS.values():
            holders.insert(end - 1, NOBODY)
        return cls(rules, bytes(holders), left, order[0])

    def hand(self, seat: int) -> Hand:
        return tuple(card for card, holder in zip(_ROW[self.rules.ace], self._holders, strict=True) if holder == seat)

    def hand_at_start(self, seat: int) -> Hand:
        dealt = zip(_ROW[self.rules.ace], self._dealt, strict=True)
        return tuple(card for card, holder in dealt if card and holder == seat)

    @property
    def runs(self) -> tuple[Run, ...]:
        row = _ROW[self.rules.ace]
        return tuple(tuple(zip(self._dealt[start:end], row[start:end], strict=True)) for start, end in self._runs)

    @property
    def plays(self) -> Hand:
        return tuple(card for start, end in self._runs for card in _ROW[self.rules.ace][start:end])

    @property
    def claims(self) -> dict[Card, int]:
        return self.who_played(self.rules.horses)

    def who_played(self, cards: Sequence[Card]) -> dict[Card, int]:
        position, dealt, holders = _POSITIONS[self.rules.ace], self._dealt, self._holders
        return {card: dealt[at] for card in cards if dealt[at := position[card]] != holders[at]}

    def legal_leads(self) -> list[Card]:
        stopped = None if self._stopped == _OPENING else SUITS[self._stopped]
        lowest = (self._holders.find(self.leader, *span) for span in _SPANS.values())
        cards = [_ROW[self.rules.ace][position] for position in lowest if position >= 0]
        scores = [reluctance(self.rules.after_stop, stopped, card[1]) for card in cards]
        return [card for card, score in zip(cards, scores, strict=True) if score == min(scores)]

    def lead(self, card: Card) -> None:
        """Play `card` and the run that it forces, up to a stop or to someone going out."""
        if card not in (legal := self.legal_leads()):
            raise Refusal(
                gettext_noop("%(seat)s has the lead and can't lead %(card)s, only %(legal)s."),
                seat=self.leader,
                card=card,
                legal=", ".join(legal),
            )
        self.run_from(positions(self.rules)[card])

    def run_from(self, start: int) -> None:
        """As `lead`, for the position of a card that is known to be a legal lead."""
        holders, left, at = self._holders, self.left, start
        while (seat := holders[at]) != NOBODY:
            holders[at] = NOBODY
            at += 1
            left[seat] -= 1
            if not left[seat]:
                self.out = seat
                break
        self.leader = self._dealt[at - 1]
        self._stopped = start // SUIT_WIDTH
        self._runs.append((start, at))

    def finish_at_random(self, random: Callable[[], float]) -> int:
        """Play to the end, with every legal lead as likely as any other. Returns the seat that went out."""
        find, fancies = self._holders.find, _fancies(self.rules.after_stop)
        while self.out is None:
            for start, end in fancies[self._stopped][int(random() * 24)]:
                if (lowest := find(self.leader, start, end)) >= 0:
                    self.run_from(lowest)
                    break
        return self.out


@cache
def _fancies(after_stop: str) -> list[list[list[tuple[int, int]]]]:
    """For each suit that can stop, the 24 orders in which a leader might try the suits, within the rules."""
    return [
        [
            [_SPANS[suit] for suit in sorted(suits, key=partial(reluctance, after_stop, stopped))]
            for suits in permutations(SUITS)
        ]
        for stopped in (*SUITS, None)
    ]


@cache
def _unshuffled(order: tuple[int, ...], seats: int, swapped: bool) -> tuple[list[int], list[int]]:
    cards = deal(DECK, order, seats)
    left = [len(cards.dummy if swapped and seat == order[-1] else hand) for seat, hand in enumerate(cards.hands)]
    held = [seat for seat, count in enumerate(left) for _card in range(count)]
    return held + [NOBODY] * (len(DECK) - len(held)), left


def replay_cards(rules: Rules, cards: Cards, order: Sequence[int], seats: int) -> Play:
    """Check a finished round card by card."""
    check_deal(cards, order, seats)
    if cards.swapped and not rules.dummy_swap:
        raise Refusal(gettext_noop("These rules don't let the dealer swap with the dummy."))
    play, done = Play.of(rules, cards, order), 0
    while play.out is None:
        if done == len(cards.plays):
            raise Refusal(gettext_noop("The plays end before anyone has gone out."))
        play.lead(cards.plays[done])
        for card in play.plays[done:]:
            if cards.plays[done : done + 1] != (card,):
                raise Refusal(gettext_noop("Play %(number)s must be %(card)s."), number=done + 1, card=card)
            done += 1
    if done < len(cards.plays):
        raise Refusal(gettext_noop("%(seat)s went out, but the plays go on."), seat=play.out)
    return play
