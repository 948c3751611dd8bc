"""What is possible but unlikely in a file's tables, and so is worth a warning."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from league.seasons.current import club_today
from league.sheets import fit
from league.sheets.results import FoundTable, Problem, Source

_GARBLED = re.compile("[ÂÃÄÅÐÑÔÕ][¡-¿Œ-ƒ‚-™]|[a-z][³¹]|[a-z][а-я]|[À-ÿ]{4}|[?][?]|[a-z][?][a-z]")


def doubts(tables: list[FoundTable]) -> Iterator[Problem]:
    today = club_today()
    future = {table.date: table for table in reversed(tables) if table.date > today}
    yield from (table.problem(_("this date is in the future.")) for table in reversed(future.values()))
    sheets = [table for table in tables if not table.record and all(seat.chips is not None for seat in table.seats)]
    yield from filter(None, map(_places_against_chips, sheets))
    yield from _other_starting_chips([table for table in sheets if not table.miscount])
    miscounted = _("its counts are out by %+d, and are kept as written.")
    yield from (table.problem(miscounted, table.miscount) for table in sheets if table.miscount)
    garbled = {seat.name: seat.source for table in tables for seat in table.seats if _GARBLED.search(seat.name)}
    message = _("The name %s looks garbled. The file may be in another encoding, or in two.")
    yield from (Problem(source, message % name, cause=message) for name, source in garbled.items())


def _places_against_chips(table: FoundTable) -> Problem | None:
    placed = sorted((seat for seat in table.seats if seat.place), key=lambda seat: (seat.place, -(seat.chips or 0)))
    for at, above in enumerate(placed):
        if below := next((seat for seat in placed[at + 1 :] if (seat.chips or 0) > (above.chips or 0)), None):
            message = _(
                "the places contradict the chips: %(above)s is placed above %(below)s, who has more. The places decide."
            )
            return table.problem(message, {"above": above.name, "below": below.name})
    return None


def _other_starting_chips(tables: list[FoundTable]) -> Iterator[Problem]:
    """Too many chips are refused, but too few look like chips left on the horses."""
    shares = {sum(table.tally.chips) / table.tally.handed_out for table in tables}
    alike = len(tables) > 2 and len(shares) == 1 and min(shares) < 1
    if alike or fit.share(table.tally.unlikely for table in tables) > 0.5:
        message = _("The tables hold fewer chips than they started with. Check the starting chips, and the columns.")
        yield Problem(Source(), message)
