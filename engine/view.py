"""What one seat may know during a dealt round. People, programs and bots all get this and nothing else."""

from dataclasses import dataclass
from typing import Literal

from engine.cards import Card
from engine.deals import Hand
from engine.play import Run, next_card
from engine.rules import Rules
from engine.stakes import Bet

Decision = Literal["bet", "swap", "lead"]
Choice = Bet | bool | Card  # the answer to each of those
Stop = Literal["out", "top", "played", "dummy"]


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    seat: int | None  # None for a spectator
    order: tuple[int, ...]  # the seats in the round, the dealer last
    chips: tuple[int, ...]  # these three as they lie on the table now
    pots: dict[Card, int]
    centre: int
    cards_left: tuple[int, ...]
    runs: tuple[Run, ...]
    swapped: bool
    hand: Hand  # empty until every bet is down
    discarded: Hand  # what this seat, as dealer, gave to the dummy
    decision: Decision | None  # what this seat must decide now
    to_bet: int
    legal_leads: Hand

    @property
    def stops(self) -> list[Stop]:
        """Why each run ended. Everyone can work this out from the cards played."""
        played: set[Card] = set()
        stops: list[Stop] = []
        for run in self.runs:
            played.update(card for _seat, card in run)
            following = next_card(self.rules, run[-1][1])
            stops.append("top" if following is None else "played" if following in played else "dummy")
        if self.runs and not self.cards_left[self.runs[-1][-1][0]]:
            stops[-1] = "out"
        return stops
