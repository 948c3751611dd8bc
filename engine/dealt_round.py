"""A round that we deal ourselves, decision by decision: the bets, perhaps a swap, then the leads."""

from dataclasses import replace
from typing import Self

from engine.cards import Card
from engine.deals import Cards, Hand
from engine.errors import Conflict, gettext_noop
from engine.events import Json, RoundReport, cards_from_json, cards_to_json
from engine.play import NOBODY, Play
from engine.rounds import pay_claims
from engine.stakes import Bet, check_bet
from engine.state import MatchState
from engine.view import Choice, Decision, View


class DealtRound:
    def __init__(self, state: MatchState, cards: Cards) -> None:
        self.state = state
        self.cards = cards
        self.bets: list[Bet | None] = [self._forced_bet(seat) for seat in range(state.seats)]
        self._swap_open = state.rules.dummy_swap
        self.play = Play.of(state.rules, cards, state.order)

    @property
    def decision(self) -> Decision | None:
        """What is being decided, or None when the round is over."""
        if None in self.bets:
            return "bet"
        return "swap" if self._swap_open else "lead" if self.play.out is None else None

    @property
    def waiting_for(self) -> list[int]:
        """Bets are placed in any order, so that nobody waits for a neighbour."""
        match self.decision:
            case "bet":
                return [seat for seat in self.state.order if self.bets[seat] is None]
            case "swap":
                return [self.state.order[-1]]
            case "lead":
                return [self.play.leader]
        return []

    @property
    def stakes_on_horses(self) -> dict[Card, int]:
        """The pots with the bets placed so far, before any claim."""
        bets = [bet for bet in self.bets if bet]
        return {horse: pot + sum(bet.get(horse, 0) for bet in bets) for horse, pot in self.state.pots.items()}

    @property
    def dummy(self) -> Hand:
        """The cards that are not in play, after any swap."""
        return self.play.hand_at_start(NOBODY)

    def decide(self, seat: int, choice: Choice) -> None:
        match self.decision if seat in self.waiting_for else None, choice:
            case "bet", dict(bet):
                check_bet(self.state.rules, seat, bet, self.state.stakes(seat).bet, seat == self.state.dealer)
                self.bets[seat] = bet
            case "swap", bool(swapped):
                self.cards, self._swap_open = replace(self.cards, swapped=swapped), False
                self.play = Play.of(self.state.rules, self.cards, self.state.order)
            case "lead", str(card):
                self.play.lead(card)
            case _:
                raise Conflict(gettext_noop("%(seat)s has no such move to make now."), seat=seat)

    def view(self, seat: int | None) -> View:
        state, play = self.state, self.play
        chips, pots, centre = self._on_the_table()
        dealt = self.decision != "bet"
        decision = self.decision if seat in self.waiting_for else None
        return View(
            rules=state.rules,
            seat=seat,
            order=state.order,
            chips=chips,
            pots=pots,
            centre=centre,
            cards_left=tuple(play.left) if dealt else (0,) * state.seats,
            runs=play.runs,
            swapped=self.cards.swapped,
            hand=play.hand(seat) if dealt and seat is not None else (),
            discarded=self.dummy if self.cards.swapped and seat == state.dealer else (),
            decision=decision,
            to_bet=state.stakes(seat).bet if seat is not None and decision == "bet" else 0,
            legal_leads=tuple(play.legal_leads()) if decision == "lead" else (),
        )

    def report(self) -> RoundReport:
        """The finished round, for `engine.match.judge`."""
        play = self.play
        assert play.out is not None
        bets = tuple(bet or {} for bet in self.bets)
        return RoundReport(bets, play.claims, play.out, tuple(play.left), replace(self.cards, plays=play.plays))

    def to_json(self) -> Json:
        """Holds every hidden card: for storage only."""
        cards = cards_to_json(replace(self.cards, plays=self.play.plays))
        return cards | {"bets": self.bets, "swap_open": self._swap_open}

    @classmethod
    def from_json(cls, state: MatchState, data: Json) -> Self:
        resumed = cls(state, cards_from_json(data))
        resumed.bets, resumed._swap_open = list(data["bets"]), data["swap_open"]
        while (done := len(resumed.play.plays)) < len(data["plays"]):
            resumed.play.lead(data["plays"][done])
        return resumed

    @classmethod
    def finished(cls, state: MatchState, report: RoundReport) -> Self:
        """The round that a report with cards describes."""
        return cls.from_json(state, report.to_json() | {"swap_open": False})

    def _forced_bet(self, seat: int) -> Bet | None:
        """The bet of a seat that has no choice to make."""
        state = self.state
        return None if state.stakes(seat).bet and state.rules.betting != "every_horse" else state.bet_on(seat, None)

    def _on_the_table(self) -> tuple[tuple[int, ...], dict[Card, int], int]:
        antes = [self.state.stakes(seat).ante for seat in range(self.state.seats)]
        staked = [ante + sum((bet or {}).values()) for ante, bet in zip(antes, self.bets, strict=True)]
        chips, pots = [held - paid for held, paid in zip(self.state.chips, staked, strict=True)], self.stakes_on_horses
        pay_claims(chips, pots, self.play.claims, "claim", None)
        return tuple(chips), pots, sum(antes)
