"""What is possible but unlikely in a file's tables, and so is worth a warning."""

import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.seasons.current import club_today
from league.sheets import fit
from league.sheets.headings import Role
from league.sheets.results import FoundTable, Problem, Source

_MOST = 10  # of a kind
_GARBLED = re.compile("[ÂÃÄÅÐÑÔÕ][¡-¿Œ-ƒ‚-™]|[a-z][³¹]|[a-z][а-я]|[À-ÿ]{4}")


def doubts(tables: list[FoundTable]) -> Iterator[Problem]:
    today = club_today()
    future = {table.date: table for table in reversed(tables) if table.date > today}
    yield from some([table.problem(_("this date is in the future.")) for table in reversed(future.values())])
    sheets = [table for table in tables if not table.record and all(seat.chips is not None for seat in table.seats)]
    yield from some([problem for table in sheets if (problem := _places_against_chips(table))])
    yield from _other_starting_chips(sheets)
    garbled = {seat.name: seat.source for table in tables for seat in table.seats if _GARBLED.search(seat.name)}
    message = _("The name %s looks garbled. The file may be in another encoding, or in two.")
    yield from some([Problem(source, message % name) for name, source in garbled.items()])


def some(warnings: list[Problem]) -> Iterator[Problem]:
    yield from islice(warnings, _MOST)
    if (more := len(warnings) - _MOST) > 0:
        yield Problem(Source(), ngettext("There is %d more like that.", "There are %d more like that.", more) % more)


def _places_against_chips(table: FoundTable) -> Problem | None:
    placed = sorted((seat for seat in table.seats if seat.place), key=lambda seat: (seat.place, -(seat.chips or 0)))
    for at, above in enumerate(placed):
        if below := next((seat for seat in placed[at + 1 :] if (seat.chips or 0) > (above.chips or 0)), None):
            message = _(
                "the places contradict the chips: %(above)s is placed above %(below)s, who has more. The places decide."
            )
            return table.problem(message % {"above": above.name, "below": below.name})
    return None


def _other_starting_chips(tables: list[FoundTable]) -> Iterator[Problem]:
    """Too many chips are refused, but too few look like chips left on the horses."""
    counts = [([seat.chips or 0 for seat in table.seats], table.seats[0].starting_chips) for table in tables]
    each = {(sum(chips) / len(chips), start) for chips, start in counts}
    alike = len(counts) > 2 and len(each) == 1 and min(each)[0] < min(each)[1]
    if alike or (counts and fit.share(fit.adds_up(Role.CHIPS, chips, start) for chips, start in counts) < 0.5):
        message = _("The tables hold fewer chips than they started with. Check the starting chips, and the columns.")
        yield Problem(Source(), message)
