"""Writing the end of a score sheet again.

Every change but a plain new round goes this way. A `Redraft` holds the sheet's lines from some round on, and the
arrivals, departures and calls of time that are still waiting. The caller edits those two lists. `replay` then judges
the lines in order and slips each waiting one in as soon as its round is there, so the sheet comes out the same in
whatever order things were sent. Nothing is stored until `save`, which strikes out only what now differs.
docs/architecture.md follows one through its five steps.
"""

import datetime
import json
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.db import connection, transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.events import EVENTS, Event, FinalCounts, Join, Leave, Recount, RoundReport, Start, TimeCalled
from engine.match import Step
from engine.state import MatchState
from tables import host, receipts, score_sheet
from tables.facts import fact
from tables.history import record_change
from tables.history_lines import MOST_SHOWN
from tables.models import Change, Entry, Match, WaitingEvent
from tables.narration import heading
from tables.score_sheet import Stored

BETWEEN = (Join.kind, Leave.kind, TimeCalled.kind)  # and their order, when several follow one round


class LaterEntryImpossible(Conflict):
    """A change that only works if a later entry is mended too, or the match is reopened from there."""

    def __init__(self, entry: Entry, cause: Refusal) -> None:
        if entry.kind == RoundReport.kind:
            message = _("That would make round %(number)s impossible: %(cause)s Mend it too, on the score sheet.")
        else:
            message = _("That would make a later entry impossible (%(entry)s): %(cause)s Undo that first.")
        super().__init__(message, number=entry.round, entry=heading(entry.kind, entry.round), cause=cause.explain(_))
        self.round = entry.round


@dataclass(eq=False)
class Line:
    event: Event
    by: str
    after: int = 0  # a round's own number, or that of the round which the line follows
    seat: int | None = None  # of an arrival or a departure
    assumed_at: datetime.datetime | None = None
    entry: Entry | None = None  # where it stood, unless it is new or has been changed

    @property
    def kind(self) -> str:
        return self.event.kind

    @property
    def slug(self) -> str:
        """Names an arrival, a departure or the call of time within its match, wherever it stands."""
        return self.kind if self.seat is None else f"{self.kind}-{self.seat}"

    @classmethod
    def of_entry(cls, entry: Entry) -> "Line":
        seat = len(entry.before_json["chips"]) if entry.kind == Join.kind else entry.event_json.get("seat")
        return cls(entry.event, entry.by, entry.round, seat, entry.assumed_at, entry)

    @classmethod
    def of_waiting(cls, row: WaitingEvent) -> "Line":
        return cls.between(row.kind, row.seat, row.after, row.by, row.assumed_at)

    @classmethod
    def between(
        cls, kind: str, seat: int | None, after: int, by: str, assumed_at: datetime.datetime | None = None
    ) -> "Line":
        return cls(EVENTS[kind].from_json({"seat": seat}), by, after, seat, assumed_at)


class Redraft:
    def __init__(self, match: Match, since: int) -> None:
        """From round `since` on. With 0, from just after the chips were handed out."""
        self.match = match
        self._tail = list(match.sheet.filter(round__gte=since).exclude(kind=Start.kind))
        self.lines = [Line.of_entry(entry) for entry in self._tail]
        self.waiting = [Line.of_waiting(row) for row in match.waiting.all()]
        self._waited = _rows(self.waiting)
        self.state: MatchState = self._tail[0].before(match.rules) if self._tail else match.state
        self._steps: list[tuple[Line, Step]] = []
        self._told: tuple[str, str, str, dict[str, Any]] | None = None
        self._plan: tuple[list[Entry], list[tuple[Line, Entry]], list[Entry]] | None = None

    # Editing

    def find(self, kind: str, seat: int | None = None) -> Line | None:
        return next((line for line in (*self.lines, *self.waiting) if (line.kind, line.seat) == (kind, seat)), None)

    def remove(self, line: Line) -> None:
        (self.lines if line in self.lines else self.waiting).remove(line)

    def move(self, line: Line, after: int) -> Line:
        """An arrival, a departure or a call of time waits again, for that round."""
        self.remove(line)
        self.waiting.append(moved := replace(line, after=after, entry=None))
        return moved

    def cut(self, first: Line) -> None:
        """Drop this line and all that follow. People still came and went, so those lines wait for their rounds."""
        at = self.lines.index(first)
        self.lines, dropped = self.lines[:at], self.lines[at + 1 :]
        self.waiting[:0] = [replace(line, entry=None) for line in dropped if line.kind in BETWEEN]

    def tell(self, by: str, kind: str, reason: str = "", **values: object) -> None:
        """The fact that the history is to have."""
        self._told = by, kind, reason, values

    # Judging

    def replay(self, reopen: bool = False) -> "Redraft":
        """With `reopen`, a stored line that has become impossible is cut off instead of refused."""
        for line in self.lines:
            try:
                self.add(line)
            except Refusal as cause:
                if not line.entry:
                    raise
                if not reopen:
                    raise LaterEntryImpossible(line.entry, cause) from None
                self.cut(line)
                break
        self.catch_up()
        return self

    def add(self, line: Line) -> None:
        if isinstance(line.event, FinalCounts):
            self.catch_up(counting=True)
        elif not isinstance(line.event, Recount | Join | Leave):
            self.catch_up()
        if line.kind in BETWEEN and self.state.play_over:
            self.waiting.append(replace(line, entry=None))
        else:
            self._judge(line, self._without_leavers(line.event) if line.entry else line.event)

    def catch_up(self, counting: bool = False) -> None:
        """Take in what was waiting for the rounds so far. Before final counts, that is all who came and went."""
        for line in sorted(self.waiting, key=lambda line: (line.after, BETWEEN.index(line.kind))):
            due = line.kind != TimeCalled.kind if counting else line.after <= self.state.rounds_played
            has_seat = line.kind != Leave.kind or (line.seat or 0) < self.state.seats
            if due and has_seat and not self.state.play_over:
                self._judge(line, line.event)
                self.waiting.remove(line)

    def _judge(self, line: Line, event: Event) -> None:
        step = score_sheet.judged(self.match, self.state, event)
        self._steps.append((line, step))
        self.state = step.after

    def _without_leavers(self, event: Event) -> Event:
        """A phone fills in last round's bets, so a stored round may have one for someone who had gone home by then."""
        return without_stakes_of(self.state.leavers, event) if isinstance(event, RoundReport) else event

    # Storing

    def plan(self) -> tuple[list[Entry], list[tuple[Line, Entry]], list[Entry]]:
        """The entries to strike out, those to add, and those that stay but start from other stacks."""
        if self._plan:
            return self._plan
        struck, added, restated = self._tail[len(self._steps) :], [], []
        first = self._tail[0].position if self._tail else self.match.sheet.values_list("position").reverse()[0][0] + 1
        for index, (line, step) in enumerate(self._steps):
            old = self._tail[index] if index < len(self._tail) else None
            new = score_sheet.new_entry(self.match, first + index, step, line.by)
            new.assumed_at, new.at = line.assumed_at, (line.entry or new).at
            if old and old.event == step.event and old.before_json == new.before_json:
                continue
            # An entry is posted again only if its chips now move differently, as when it claims a changed pot.
            if (
                old
                and (old.event, old.round) == (step.event, new.round)
                and old.step(self.match.rules).moves == step.moves
            ):
                new.pk = old.pk
                restated.append(new)
            else:
                struck += [old] if old else []
                added.append((line, new))
        self._plan = struck, added, restated
        return self._plan

    def save(self) -> bool:
        """Returns whether anything changed. The match must be locked, and as it was when this was made."""
        match, (struck, added, restated) = self.match, self.plan()
        seats = self._seats_to_keep()
        if not struck and not added and _rows(self.waiting) == self._waited:
            return False
        self._check_nobody_sits_twice()
        change = record_change(self._told[0], "", self._told[2], match) if self._told else None
        if struck:
            assert change
            Entry.objects.filter(pk__in=[entry.pk for entry in struck]).update(struck_by=change, due=True)
        Entry.objects.bulk_create([entry for _line, entry in added], batch_size=500)
        restate(restated)
        if change:
            self._finish_telling(change)
        if _rows(self.waiting) != self._waited:
            match.waiting.all().delete()
            WaitingEvent.objects.bulk_create(WaitingEvent(match=match, **row) for row in _rows(self.waiting))
        if seats < match.state.seats or self._waited or self._told:
            match.seats.filter(number__gte=seats).delete()
        score_sheet.move_to(match, self.state)
        return True

    def _seats_to_keep(self) -> int:
        """A latecomer has a seat while they wait, and loses it if the match ends without them."""
        seats = self.state.seats + (0 if self.state.finished else sum(line.kind == Join.kind for line in self.waiting))
        self.waiting = [line for line in self.waiting if (line.seat or 0) < seats]
        return seats

    def _check_nobody_sits_twice(self) -> None:
        match, before = self.match, self.match.state
        back = set(before.leavers) - set(self.state.leavers)
        if self.state.finished or match.sheet_to_come or not (before.finished or back):
            return
        moved = host.seated_since(match) - set(self.state.leavers)
        if before.finished:
            match.sheet_to_come = bool(moved)  # they have got up: only the result is open again
        elif seats := (moved & back) - {line.seat for line in self.waiting if line.kind == Leave.kind}:
            raise Conflict(_("%(name)s has since sat down at another table."), name=match.labels[min(seats)])

    def _finish_telling(self, change: Change) -> None:
        assert self._told
        _by, kind, _reason, values = self._told
        change.what_fact = fact(kind, **values, **self._was_and_now()).json
        change.save(update_fields=["what_fact"])

    def _was_and_now(self) -> dict[str, list[int]]:
        """The entries that the history is to show as changed."""
        struck, added, _restated = self.plan()
        carried = {line.entry for line, step in self._steps if line.entry and line.entry.event == step.event}
        was = [entry.pk for entry in struck if entry not in carried][:MOST_SHOWN]
        now = [entry.pk for line, entry in added if line.entry not in carried][:MOST_SHOWN]
        return {"was": was, "now": now} if was else {}


def without_stakes_of(gone: Collection[int], report: RoundReport) -> RoundReport:
    if not gone:
        return report
    bets = report.bets and tuple({} if seat in gone else bet for seat, bet in enumerate(report.bets))
    left = report.cards_left and tuple(0 if seat in gone else cards for seat, cards in enumerate(report.cards_left))
    return replace(report, bets=bets, cards_left=left)


def rewrite(match_id: int, draft: Callable[[Match], Redraft], key: str = "") -> Stored:
    """Save what `draft` makes of the match. It is tried before the lock is taken, as a long match takes a while."""
    early = None
    with suppress(Refusal):
        early = draft(Match.objects.get(pk=match_id))
        early.plan()
    with transaction.atomic():
        match = Match.objects.lock(match_id)
        if receipts.is_repeat(match, key):
            return Stored(match, is_new=False)
        redraft = early if early and early.match.version == match.version else draft(match)
        redraft.match = match
        receipts.note(match, key)
        return Stored(match, redraft.save())


def _rows(lines: list[Line]) -> list[dict[str, Any]]:
    return [
        {"kind": line.kind, "seat": line.seat, "after": line.after, "by": line.by, "assumed_at": line.assumed_at}
        for line in lines
    ]


def restate(entries: list[Entry]) -> None:
    """`bulk_update` takes fifty times as long, under the lock."""
    if entries:
        with connection.cursor() as cursor:
            rows = [(json.dumps(entry.before_json), entry.pk) for entry in entries]
            cursor.executemany(f"UPDATE {Entry._meta.db_table} SET before_json = %s WHERE id = %s", rows)
