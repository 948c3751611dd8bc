"""The one place where transfers are written. Triggers in the database refuse to change or delete one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from engine.chips import Move
from tables.bulk import Rows
from tables.models import Entry, Transfer

REVERSAL = "reversal"

_GUARDED_TABLES = """
    SELECT DISTINCT relname FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
    WHERE NOT tgisinternal
      AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'tables_transfer'::regclass)
"""


def post(postings: Iterable[tuple[Entry, list[Move]]]) -> None:
    Transfer.objects.bulk_create(
        (_transfer(entry, line, move) for entry, moves in postings for line, move in enumerate(moves)), batch_size=1000
    )


class Postings(Rows):
    """The transfers of matches and entries that are about to be inserted too, and are known by their positions."""

    def __init__(self) -> None:
        super().__init__(Transfer)

    def add_moves(self, match: int, entry: int, round_number: int, moves: list[Move]) -> None:
        for line, (source, target, chips, reason) in enumerate(moves):
            self.add(
                match_id=match,
                entry_id=entry,
                line=line,
                round=round_number,
                source=source,
                target=target,
                chips=chips,
                reason=reason,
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


@contextmanager
def guard_lifted(database: BaseDatabaseWrapper) -> Iterator[None]:
    """A transaction without the triggers, for replacing a whole club from a backup. Others never see them gone.

    It lifts those of any other table beside the ledger too, such as the treasurer's book.
    """
    with transaction.atomic(database.alias), database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(_GUARDED_TABLES)
            guarded = [database.ops.quote_name(name) for (name,) in cursor.fetchall()]
            lift = [f"ALTER TABLE {table} DISABLE TRIGGER USER" for table in guarded]
            put_back = [
                "SET CONSTRAINTS ALL IMMEDIATE",
                *(f"ALTER TABLE {each} ENABLE TRIGGER USER" for each in guarded),
            ]
        else:
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            triggers = dict(cursor.fetchall())
            lift = [f"DROP TRIGGER {database.ops.quote_name(name)}" for name in triggers]
            put_back = [*triggers.values()]
        for statement in lift:
            cursor.execute(statement)
        yield
        for statement in put_back:
            cursor.execute(statement)


def _transfer(entry: Entry, line: int, move: Move) -> Transfer:
    return Transfer(
        match_id=entry.match_id,
        entry_id=entry.pk,
        line=line,
        reversal=move.reason == REVERSAL,
        round=entry.round,
        **move._asdict(),
    )
