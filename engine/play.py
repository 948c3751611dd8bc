"""Card play: the deal, the runs and the stops of one round. Knows nothing of chips."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import DECK, RANKS, RED_SUITS, SUITS, Card
from engine.errors import Refusal, gettext_noop
from engine.rules import Rules

Hand = tuple[Card, ...]

_RANK_ORDER = {"high": RANKS, "low": RANKS[-1] + RANKS[:-1]}
_NEXT = {
    ace: {low + suit: high + suit for suit in SUITS for low, high in zip(ranks, ranks[1:], strict=False)}
    for ace, ranks in _RANK_ORDER.items()
}
_POSITION = {
    ace: {card: index for index, card in enumerate(rank + suit for suit in SUITS for rank in ranks)}
    for ace, ranks in _RANK_ORDER.items()
}


@dataclass(frozen=True, slots=True)
class Cards:
    """Every card of a dealt round. `hands` and `dummy` are as dealt, before any swap."""

    hands: tuple[Hand, ...]
    dummy: Hand
    plays: Hand = ()
    swapped: bool = False


def next_card(rules: Rules, card: Card) -> Card | None:
    """The card that continues a run, or None at the top of the suit."""
    return _NEXT[rules.ace].get(card)


def in_order(rules: Rules, cards: Sequence[Card]) -> list[Card]:
    """By suit, and low to high within it."""
    return sorted(cards, key=_POSITION[rules.ace].__getitem__)


def deal(deck: Sequence[Card], order: Sequence[int], seats: int) -> Cards:
    """One card at a time to the seats in `order` (the dealer last), then to the dummy."""
    step = len(order) + 1
    dealt = {seat: tuple(deck[turn::step]) for turn, seat in enumerate(order)}
    return Cards(hands=tuple(dealt.get(seat, ()) for seat in range(seats)), dummy=tuple(deck[step - 1 :: step]))


def suits_to_lead(rules: Rules, held: Sequence[str], stopped: str | None) -> Sequence[str]:
    """Which of the suits held may be led after a run in the suit `stopped`."""
    if stopped is None or rules.after_stop == "any_suit":
        return held
    others = [suit for suit in held if suit != stopped]
    if rules.after_stop == "change_colour":
        others = [suit for suit in others if (suit in RED_SUITS) != (stopped in RED_SUITS)] or others
    return others or held


class Play:
    """A round being played. The only decisions are leads: every other card is forced."""

    def __init__(self, rules: Rules, cards: Cards, order: Sequence[int]) -> None:
        self.rules = rules
        hands = list(cards.hands)
        if cards.swapped:
            hands[order[-1]] = cards.dummy
        self.hands = [in_order(rules, hand) for hand in hands]
        self.leader = order[0]
        self.plays: list[tuple[int, Card]] = []
        self.claims: dict[Card, int] = {}
        self.out: int | None = None
        self._holder = {card: seat for seat, hand in enumerate(hands) for card in hand}

    def legal_leads(self) -> list[Card]:
        lowest: dict[str, Card] = {}
        for card in self.hands[self.leader]:
            lowest.setdefault(card[1], card)
        stopped = self.plays[-1][1][1] if self.plays else None
        return [lowest[suit] for suit in suits_to_lead(self.rules, list(lowest), stopped)]

    def lead(self, card: Card) -> list[Card]:
        """Play `card` and the run that it forces, up to a stop or to someone going out. Returns the run."""
        if card not in (legal := self.legal_leads()):
            raise Refusal(
                gettext_noop("%(seat)s has the lead and can't lead %(card)s, only %(legal)s."),
                seat=self.leader,
                card=card,
                legal=", ".join(legal),
            )
        run = []
        following: Card | None = card
        while following in self._holder and self.out is None:
            run.append(following)
            self._play(following)
            following = next_card(self.rules, following)
        return run

    def _play(self, card: Card) -> None:
        seat = self.leader = self._holder.pop(card)
        self.hands[seat].remove(card)
        self.plays.append((seat, card))
        if card in self.rules.horses:
            self.claims[card] = seat
        if not self.hands[seat]:
            self.out = seat


def replay_cards(rules: Rules, cards: Cards, order: Sequence[int], seats: int) -> Play:
    """Check a finished round card by card."""
    _check_deal(cards, order, seats)
    if cards.swapped and not rules.dummy_swap:
        raise Refusal(gettext_noop("These rules don't let the dealer swap with the dummy."))
    play = Play(rules, cards, order)
    while play.out is None:
        done = len(play.plays)
        if done == len(cards.plays):
            raise Refusal(gettext_noop("The plays end before anyone has gone out."))
        for index, card in enumerate(play.lead(cards.plays[done]), done):
            if cards.plays[index : index + 1] != (card,):
                raise Refusal(gettext_noop("Play %(number)s must be %(card)s."), number=index + 1, card=card)
    if len(play.plays) < len(cards.plays):
        raise Refusal(gettext_noop("%(seat)s went out, but the plays go on."), seat=play.out)
    return play


def _check_deal(cards: Cards, order: Sequence[int], seats: int) -> None:
    dealt = [card for hand in (*cards.hands, cards.dummy) for card in hand]
    if len(cards.hands) != seats or sorted(dealt) != sorted(DECK):
        raise Refusal(gettext_noop("One hand for each seat and the dummy must hold each of the 52 cards once."))
    for seat, (hand, due) in enumerate(zip(cards.hands, deal(DECK, order, seats).hands, strict=True)):
        if len(hand) != len(due):
            raise Refusal(
                gettext_noop("%(seat)s is dealt %(due)s cards, not %(held)s."), seat=seat, due=len(due), held=len(hand)
            )
