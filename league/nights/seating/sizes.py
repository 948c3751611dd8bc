"""How many tables a sitting has, and how many sit at each."""

from collections.abc import Iterable, Sequence

from engine.errors import Refusal, gettext_noop
from engine.rules import MIN_SEATS, check_table_size
from league.formats import MOST_PLAYERS
from league.formats import MOST_SITTINGS as MOST_SITTINGS

Sitting = list[list[int]]
Plan = list[Sitting]


def table_sizes(players: int, table_size: int) -> list[int]:
    """Sizes that differ by at most one, largest first. They pass `table_size` only to avoid a table of two."""
    check_table_size(table_size)
    if players < MIN_SEATS:
        raise Refusal(gettext_noop("A table needs at least three players, not %(count)s."), count=players)
    if players > MOST_PLAYERS:
        raise Refusal(
            gettext_noop("A sitting can have up to %(most)s players, not %(count)s."), most=MOST_PLAYERS, count=players
        )
    tables = min(-(-players // table_size), players // MIN_SEATS)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def fill_tables(players: Sequence[int], sizes: Iterable[int]) -> Sitting:
    """Seat players in the order given."""
    queue = iter(players)
    return [[next(queue) for _ in range(size)] for size in sizes]


def refit(sitting: Sitting, players: Sequence[int], sizes: Sequence[int]) -> Sitting:
    """Make a sitting that was meant for other people fit these, and move as few as possible."""
    wanted = set(players)
    kept = sorted(([player for player in table if player in wanted] for table in sitting), key=len, reverse=True)
    tables = [kept[number][:size] if number < len(kept) else [] for number, size in enumerate(sizes)]
    seated = {player for table in tables for player in table}
    standing = [player for player in players if player not in seated]
    for table, size in zip(tables, sizes, strict=True):
        table.extend(standing.pop() for _ in range(size - len(table)))
    return tables
