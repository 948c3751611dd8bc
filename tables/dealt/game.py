"""A dealt table in memory: whose move it is, what the server can do unasked, and when it must look again."""

from datetime import timedelta
from itertools import groupby
from random import Random, SystemRandom

from django.utils import timezone

from engine.deals import last_deal, sealed, shuffled_deal
from engine.dealt_round import DealtRound
from engine.events import DealOff, Event, Leave
from engine.match import judge
from engine.state import MatchState
from engine.view import Choice
from tables import score_sheet
from tables.dealt import bot_moves
from tables.dealt.bot_names import STAND_IN
from tables.models import DealtTable, Match, SeatLink, WaitingEvent

# The page shows forced cards at this pace. The server doesn't wait for it, but allows for it in a person's time.
CARD_SECONDS = 0.55
STOP_SECONDS = 1.1
LONGEST_SHOWING = timedelta(seconds=52 * (CARD_SECONDS + STOP_SECONDS))

_DEALER = "the dealer"
_shuffler = SystemRandom()


class Game:
    """Load it, change it, and `save` it under the match's lock."""

    def __init__(self, match: Match) -> None:
        self.match, self.state = match, match.state
        self.table: DealtTable = match.dealing
        self.seats = list(match.seats.all())
        numbers = {seat.pk: seat.number for seat in self.seats}
        self.people = {numbers[link.seat_id]: link for link in self.table.links.all() if link.seat_id}
        self.round: DealtRound | None = None
        self.ready: list[int] = []  # people who have seen the end of the round
        self.events: list[Event] = []
        self._leaving = list(match.waiting.all())  # nothing else waits at a dealt table
        self._left: dict[int, WaitingEvent] = {}  # by its place in `events`
        self._rng = Random()
        if stored := self.table.round_json:
            dealt = DealtRound.from_json(MatchState.from_json(match.rules, stored["before"]), stored["round"])
            # A round in which time is called is thrown in. Its stakes never reached the sheet.
            if dealt.decision is None or (dealt.state == self.state and match.status == Match.Status.PLAYING):
                self.round, self.ready = dealt, stored["ready"]
        self._loaded_turn, self._loaded_pace = self.turn, self._showing_seconds()
        self._allow_for_clock_put_back()
        self._was_away = {seat: link.away for seat, link in self.people.items()}

    @property
    def running(self) -> bool:
        return self.match.status == Match.Status.PLAYING and not self.match.closed and not self.state.finished

    @property
    def round_in_hand(self) -> bool:
        return self.round is not None and self.round.decision is not None

    @property
    def leaving(self) -> list[int]:
        """The seats whose players go once the round in hand is over."""
        return [row.seat or 0 for row in self._leaving] if self.round_in_hand else []

    @property
    def decision(self) -> str | None:
        """The engine's, or "next" while people look at a finished round."""
        return (self.round.decision or "next") if self.round and self.running and not self.state.play_over else None

    @property
    def turn(self) -> str:
        """Names the decision, so that a move meant for an earlier one is never applied to this."""
        if not self.round:
            return ""
        return f"{self.round.cards.commitment[:8]}-{self.decision}-{len(self.round.play.runs)}"

    @property
    def waiting_for(self) -> list[int]:
        """The people, still at the table, who must decide."""
        if not self.round or not self.decision:
            return []
        done_looking = (*self.ready, *self.state.leavers)
        seats = self.round.waiting_for or [seat for seat in self.round.state.order if seat not in done_looking]
        return [seat for seat in seats if seat in self.people and not self.people[seat].away]

    @property
    def paused(self) -> bool:
        """Everyone with chips has left, or has yet to come. Once only bots have chips, they play on."""
        links = [link for seat, link in self.people.items() if self.state.chips[seat] and seat not in self.leaving]
        gone = bool(links) and all(link.away or not link.device for link in links)
        return gone and self.running and not self.state.play_over  # the last deal needs nobody

    @property
    def alone(self) -> bool:
        """One person, and nobody who could be kept waiting: any others never came. A leaver may have gone already."""
        return not self.leaving and sum(bool(link.device) or not link.away for link in self.people.values()) == 1

    def decide(self, seat: int, choice: Choice) -> None:
        assert self.round
        self.round.decide(seat, choice)
        self._note_the_end()

    def step(self) -> bool:
        """Do one thing that needs no person. Returns whether there was one."""
        if not self.has_work:
            return False
        if (seat := self._next_bot()) is not None:
            assert self.round
            bot_moves.move_for(self.round, seat, self.seats[seat].bot or STAND_IN, self._rng)
            self._note_the_end()
        elif self.state.deal_off_due:
            self._happen(DealOff(last_deal(self.state.rules.horses, self.state.order, _shuffler)))
        else:
            cards = shuffled_deal(self.state.order, self.state.seats, _shuffler)
            self.round, self.ready, self._loaded_pace = DealtRound(self.state, sealed(cards, _shuffler)), [], 0
        return True

    def time_out(self) -> None:
        """Stop waiting for people whose time is up."""
        if self.alone or not self.table.deadline or self.table.deadline > timezone.now():
            return
        self.table.deadline = None
        if self.decision == "next" and self.ready:
            self.ready += self.waiting_for  # looking for too long costs nobody their seat
        for seat in self.waiting_for:
            self.people[seat].away = True

    def save(self) -> None:
        authors = (self._left[at].by if at in self._left else _DEALER for at in range(len(self.events)))
        for by, run in groupby(zip(authors, self.events, strict=True), key=lambda pair: pair[0]):
            score_sheet.append(self.match, by, *(event for _by, event in run))
        for row in self._left.values():
            row.delete()
        if not self.events:
            score_sheet.touch(self.match)
        table, dealt = self.table, self.round
        table.round_json = dealt and {"before": dealt.state.to_json(), "round": dealt.to_json(), "ready": self.ready}
        self._set_clocks()
        table.seen_version = self.match.version
        table.for_people = any(self.state.chips[seat] for seat in self.people)
        table.save()
        came_or_went = [link for seat, link in self.people.items() if link.away != self._was_away[seat]]
        SeatLink.objects.bulk_update(came_or_went, ["away"])

    @property
    def has_work(self) -> bool:
        """Whether anything can be done without a person."""
        return self.running and not self.paused and (self._next_bot() is not None or not self.waiting_for)

    def _next_bot(self) -> int | None:
        people = self.waiting_for
        return next((seat for seat in self.round.waiting_for if seat not in people), None) if self.round else None

    def _note_the_end(self) -> None:
        if self.round and self.round.decision is None:
            self._happen(self.round.report())
            while self._leaving and not self.state.play_over:
                row = self._left[len(self.events)] = self._leaving.pop(0)
                self._happen(Leave(row.seat or 0))

    def _happen(self, event: Event) -> None:
        self.state = judge(self.state, event).after
        self.events.append(event)

    def _showing_seconds(self) -> float:
        runs = self.round.play.runs if self.round else ()
        return sum(len(run) * CARD_SECONDS + STOP_SECONDS for run in runs)

    def _allow_for_clock_put_back(self) -> None:
        """The cards can't take longer to show than all of them do. If they seem to, the clock has been put back."""
        table = self.table
        ahead = table.shown_at - timezone.now() - timedelta(seconds=self._loaded_pace)
        if ahead > timedelta(0):
            table.shown_at -= ahead
            table.deadline = table.deadline and table.deadline - ahead

    def _set_clocks(self) -> None:
        table, now = self.table, timezone.now()
        to_show = timedelta(seconds=self._showing_seconds() - self._loaded_pace)
        same_deal = self.turn[:8] == self._loaded_turn[:8]
        table.shown_at = (max(table.shown_at, now) if same_deal else now) + to_show
        if self.paused or self.alone or not self.waiting_for:
            table.deadline = None
        elif not table.deadline or self.turn != self._loaded_turn:
            table.deadline = table.shown_at + timedelta(seconds=table.move_seconds)
        table.due_at = now if self.has_work else table.deadline
