"""Matches to and from match records."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import CharField, F
from django.db.models.functions import Cast
from django.utils import timezone

from engine.events import Start
from engine.records import Record, RecordedPlayer
from tables import ledger, score_sheet
from tables.bulk import Rows
from tables.dealt.bot_names import STAND_IN
from tables.facts import Fact, columns
from tables.models import Entry, Match, Seat
from tables.results import results_changed
from tables.settlement import SeatResult, results_in


def record_of(match: Match) -> Record:
    """Prefetch `seats` and `entries` to write many. A void match's record is its sheet as it stood."""
    entries = sorted(match.entries.all(), key=lambda entry: entry.position)
    seats = list(match.seats.all())[: match.state.seats]  # not a latecomer who is still waiting for a round
    return Record(
        rules=match.rules,
        players=tuple(RecordedPlayer(seat.label, played_by_bot(match, seat), seat.substitute) for seat in seats),
        first_dealer=match.first_dealer,
        events=tuple(entry.event for entry in entries if entry.struck_by_id is None and entry.kind != Start.kind),
        void=match.status == Match.Status.VOID,
        opening=match.state.opening,
    )


def played_by_bot(match: Match, seat: Seat) -> str:
    """The kind, if any. A person who never made a move is written as their stand-in, so that no import scores them."""
    return STAND_IN if match.status == Match.Status.FINISHED and not seat.took_part else seat.bot


class PreparedRecords:
    """Matches that were played elsewhere, judged and settled in memory. Only `store` needs the write lock."""

    def __init__(self, titled: Iterable[tuple[str | Fact, Record]], by: str) -> None:
        self._matches, self._seats, self._entries = Rows(Match), Rows(Seat), Rows(Entry)
        self._transfers = ledger.Postings()
        for title, record in titled:
            self._add(title, record, by)

    def store(self) -> tuple[list[int], list[int]]:
        """Call it once, in a transaction. Returns the ids of the matches, and of all their seats, in order."""
        match_ids = self._matches.insert()
        seat_ids = self._seats.insert(match_id=match_ids)
        self._transfers.insert(match_id=match_ids, entry_id=self._entries.insert(match_id=match_ids))
        return match_ids, seat_ids

    def _add(self, title: str | Fact, record: Record, by: str) -> None:
        steps = list(record.steps())
        state, at = steps[-1].after, len(self._matches)
        if not state.chips_known:
            steps = steps[1:]  # no chips were handed out that anyone knows of, so there is no ledger
        match = Match(
            **columns("title", title),
            rules_json=record.rules.to_json(),
            first_dealer=record.first_dealer,
            state_json=state.to_json(),
            status=score_sheet.status_of(state, record.void),
            settled=True,
        )
        self._matches.add_model(match)
        for position, step in enumerate(steps):
            entry = score_sheet.new_entry(match, position, step, by)
            if not record.void:
                self._transfers.add_moves(at, len(self._entries), entry.round, step.moves)
            self._entries.add_model(entry, match_id=at, due=False, posted=not record.void)
        moves = [move for step in steps for move in step.moves]
        results = [SeatResult()] * state.seats if record.void else results_in(state, moves)
        for number, (player, result) in enumerate(zip(record.players, results, strict=True)):
            self._seats.add(
                match_id=at,
                number=number,
                label=player.name,
                bot=player.bot,
                substitute=player.substitute,
                **result._asdict(),
            )


@transaction.atomic
def store_records(titled: Iterable[tuple[str | Fact, Record]], by: str) -> list[tuple[Match, list[Seat]]]:
    """Store matches that were played elsewhere, already settled. Give it a few hundred at a time."""
    match_ids = PreparedRecords(titled, by).store()[0]
    results_changed()
    matches = Match.objects.filter(pk__in=match_ids).prefetch_related("seats").order_by("pk")
    return [(match, list(match.seats.all())) for match in matches]


@transaction.atomic
def withdraw_records(match_ids: Sequence[int]) -> None:
    """Void many stored matches at once, and take the names off their seats. The caller has them settled."""
    matches = Match.objects.filter(pk__in=match_ids)
    list(matches.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    Entry.objects.filter(match__in=matches.exclude(status=Match.Status.VOID), struck_by=None).update(due=True)
    matches.update(status=Match.Status.VOID, settled=False, version=F("version") + 1, changed_at=timezone.now())
    Seat.objects.filter(match__in=match_ids, bot="").update(label=Cast(F("number") + 1, CharField()), substitute="")
