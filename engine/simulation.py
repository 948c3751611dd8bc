"""Bots play whole matches. Each match has a seed of its own, so results don't depend on how the work is shared out."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine import fields
from engine.bots import BOTS, at_random
from engine.deals import Cards, last_deal, shuffled_deal
from engine.dealt_round import DealtRound
from engine.events import DealOff, Event, RoundReport
from engine.match import judge
from engine.play import NOBODY, Play
from engine.records import Record, RecordedPlayer
from engine.rounds import after_round
from engine.rules import Rules, check_table_size
from engine.stakes import Bet, bet_backing, stakes_due
from engine.state import MatchState

_MOST_IN_A_BATCH = 500


class Result(NamedTuple):
    rounds: int
    chips: tuple[int, ...]
    places: tuple[int, ...]
    record: str  # a line of JSON, if records were asked for


@dataclass(frozen=True, slots=True)
class Simulation:
    rules: Rules
    bots: Sequence[str]  # one for each seat
    seed: int
    keep_records: bool = False

    def __post_init__(self) -> None:
        check_table_size(len(self.bots))
        for bot in self.bots:
            fields.one_of(bot, "bots", BOTS)

    def run(self, matches: int, jobs: int = 1) -> Iterator[Result]:
        if jobs == 1:
            yield from map(self.play, range(matches))
            return
        batch = max(1, min(_MOST_IN_A_BATCH, matches // (jobs * 20)))
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(self.play, range(matches), chunksize=batch)

    def play(self, number: int) -> Result:
        rng = Random(f"{self.seed}/{number}")
        first_dealer = rng.randrange(len(self.bots))
        state = MatchState.start(self.rules, len(self.bots), first_dealer)
        events: list[Event] = []
        state = self._at_random(state, rng, events) if set(self.bots) == {"random"} else self._ask(state, rng, events)
        if state.deal_off_due:
            events.append(DealOff(last_deal(self.rules.horses, state.order, rng)))
            state = judge(state, events[-1]).after
        record = self._record(first_dealer, events) if self.keep_records else ""
        return Result(state.rounds_played, state.chips, state.places or (), record)

    def _ask(self, state: MatchState, rng: Random, events: list[Event]) -> MatchState:
        while not state.play_over:
            dealt = DealtRound(state, shuffled_deal(state.order, state.seats, rng))
            while waiting := dealt.waiting_for:
                dealt.decide(waiting[0], BOTS[self.bots[waiting[0]]](dealt.view(waiting[0]), rng))
            events.append(report := dealt.report())
            state = after_round(state, report.bets or (), report.claims, report.out, dealt.play.left)
        return state

    def _at_random(self, state: MatchState, rng: Random, events: list[Event]) -> MatchState:
        """The same game, without building views that `random` would not look at."""
        rules, seats, random = self.rules, state.seats, rng.random
        free_choice = rules.betting != "every_horse"
        owed: dict[tuple[int, int, bool], int] = {}
        while not state.play_over:
            order, number = state.order, state.rounds_played + 1
            ante = rules.ante_in(number)
            bets: list[Bet] = []
            for seat, chips in enumerate(state.chips):
                deals = seat == order[-1]
                if (due := owed.get((ante, chips, deals))) is None:
                    due = owed[ante, chips, deals] = stakes_due(rules, number, chips, deals).bet
                bets.append(
                    at_random.bet(rules, due, deals, random) if free_choice else bet_backing(rules, None, due, deals)
                )
            swapped = rules.dummy_swap and at_random.swaps(random)
            play = Play.shuffled(rules, order, seats, swapped, random)
            out = play.finish_at_random(random)
            if self.keep_records:
                events.append(RoundReport(tuple(bets), play.claims, out, cards=_cards_of(play, order[-1], swapped)))
            state = after_round(state, bets, play.claims, out, play.left)
        return state

    def _record(self, first_dealer: int, events: list[Event]) -> str:
        players = tuple(RecordedPlayer(f"Bot {seat + 1}", bot) for seat, bot in enumerate(self.bots))
        return json.dumps(Record(self.rules, players, first_dealer, tuple(events)).to_json(), separators=(",", ":"))


def _cards_of(play: Play, dealer: int, swapped: bool) -> Cards:
    hands, dummy = [play.hand_at_start(seat) for seat in range(len(play.left))], play.hand_at_start(NOBODY)
    if swapped:
        hands[dealer], dummy = dummy, hands[dealer]
    return Cards(tuple(hands), dummy, play.plays, swapped)
