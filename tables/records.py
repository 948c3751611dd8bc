"""Matches to and from match records."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from engine.chips import Move
from engine.events import Start
from engine.records import Record, RecordedPlayer
from tables import ledger, score_sheet
from tables.models import Entry, Match, Seat
from tables.models.told import fact_in
from tables.results import results_changed
from tables.settlement import seat_result


def record_of(match: Match) -> Record:
    """Prefetch `seats` and `entries` to write many. A void match's record is its sheet as it stood."""
    entries = sorted(match.entries.all(), key=lambda entry: entry.position)
    return Record(
        rules=match.rules,
        players=tuple(RecordedPlayer(seat.label, seat.bot, seat.substitute) for seat in match.seats.all()),
        first_dealer=match.first_dealer,
        events=tuple(entry.event for entry in entries if entry.struck_by_id is None and entry.kind != Start.kind),
        void=match.status == Match.Status.VOID,
        opening=match.state.opening,
    )


@transaction.atomic
def store_records(titled: Iterable[tuple[str, Record]], by: str) -> list[tuple[Match, list[Seat]]]:
    """Store matches that were played elsewhere, already settled. Give it a few hundred at a time."""
    stored, postings = [], []
    for title, record in titled:
        steps = list(record.steps())
        state = steps[-1].after
        if not state.chips_known:
            steps = steps[1:]  # no chips were handed out that anyone knows of, so there is no ledger
        match = Match(
            title=title,
            title_fact=fact_in(title),
            rules_json=record.rules.to_json(),
            first_dealer=record.first_dealer,
            state_json=state.to_json(),
            status=score_sheet.status_of(state, record.void),
            settled=True,
        )
        for position, step in enumerate(steps):
            entry = score_sheet.new_entry(match, position, step, by)
            entry.due, entry.posted = False, not record.void
            postings.append((entry, step.moves if entry.posted else []))
        stored.append((match, _seats(match, record.players, [move for step in steps for move in step.moves])))
    Match.objects.bulk_create((match for match, _seats_of_match in stored), batch_size=500)
    Seat.objects.bulk_create((seat for _match, seats in stored for seat in seats), batch_size=500)
    Entry.objects.bulk_create((entry for entry, _moves in postings), batch_size=500)
    ledger.post(postings)
    results_changed()
    return stored


def _seats(match: Match, players: Sequence[RecordedPlayer], moves: list[Move]) -> list[Seat]:
    return [
        Seat(
            match=match,
            number=number,
            label=player.name,
            bot=player.bot,
            substitute=player.substitute,
            **seat_result(match, number, moves)._asdict(),
        )
        for number, player in enumerate(players)
    ]
