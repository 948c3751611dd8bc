"""The one place where transfers are written."""

from collections.abc import Iterable

from engine.chips import Move
from tables.models import Entry, Transfer

REVERSAL = "reversal"


def post(postings: Iterable[tuple[Entry, list[Move]]]) -> None:
    Transfer.objects.bulk_create(
        (_transfer(entry, line, move) for entry, moves in postings for line, move in enumerate(moves)), batch_size=1000
    )


def reverse(entries: list[Entry]) -> None:
    """Send back what these entries posted, last first, so that no account is overdrawn on the way."""
    if not entries:
        return
    by_id = {entry.pk: entry for entry in entries}
    originals = Transfer.objects.filter(entry__in=entries, reversal=False).order_by("-entry__position", "-line")
    Transfer.objects.bulk_create(
        (_transfer(by_id[each.entry_id], each.line, reversed_move(each.move)) for each in originals), batch_size=1000
    )


def reversed_move(move: Move) -> Move:
    return Move(move.target, move.source, move.chips, REVERSAL)


def _transfer(entry: Entry, line: int, move: Move) -> Transfer:
    return Transfer(
        match_id=entry.match_id,
        entry_id=entry.pk,
        line=line,
        reversal=move.reason == REVERSAL,
        round=entry.round,
        **move._asdict(),
    )
