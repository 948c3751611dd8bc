"""Deciding what each column is.

Each shape proposes a reading of the columns, if it can. The reading whose tables come out best wins: three to eight
different people, with numbers that add up. A heading only suggests, and breaks ties. Where two readings fit, there is a
question.
"""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from league.sheets.columns import Block, Column, Kind
from league.sheets.headings import KEYWORD, NAMES, NIGHTLY, Role
from league.sheets.shapes.long import long_reading
from league.sheets.shapes.proposal import Reading, Sample, first_reading
from league.sheets.shapes.seats import seats_reading
from league.sheets.shapes.wide import across_reading, wide_reading

_CONVINCING = 0.9


def choose_reading(block: Block, said: Mapping[str, Role], starting_chips: int) -> Reading:
    """Also writes its role, or the reason for having none, on each column."""
    chosen = {column: said[column.heading] for column in block.columns if column.heading in said}
    # With dates across, a player's row may have the name of a column, such as "Total".
    for column in [column for column, role in chosen.items() if role == Role.PLAYER and column.kind == Kind.NUMBERS]:
        if any(row.cells.get(block.columns[0].index) == column.heading for row in block.rows):
            del chosen[column]
    base = first_reading(block, chosen)
    sample = Sample(block, base, starting_chips, said)
    readings = list(_proposals(sample, base)) or [base]
    best, *others = sorted(
        readings, key=lambda each: (round(each.fit * 2), not sample.layout(each).fault, each.backed), reverse=True
    )
    if others and others[0].fit >= _CONVINCING and not best.backed:
        _ask_between(best, others[0])
    for column in block.columns:
        column.role = best.roles.get(column, Role.IGNORED)
        column.reason = _why_unused(column, best, chosen) if column.role == Role.IGNORED else ""
    return best


def _proposals(sample: Sample, base: Reading) -> Iterator[Reading]:
    for shape in (across_reading, seats_reading, long_reading, wide_reading):
        if reading := shape(sample, base.copy()):
            reading.fit = sample.fit(reading)
            yield reading
            # Dates in the headings settle it, unless a column has dates too. So do headings and data that agree.
            dates_across = reading.having(*NIGHTLY) and not base.having(Role.DATE)
            if dates_across or (reading.backed and reading.fit >= _CONVINCING):
                return


def _ask_between(one: Reading, other: Reading) -> None:
    pairs = ((one.roles.items(), other.roles.items()), (other.roles.items(), one.roles.items()))
    differences = [[each for each in own if each not in rival] for own, rival in pairs]
    if all(differences):
        one.offer(_("This sheet can be read in two ways."), *(own[0] for own in differences))
        one.questions.insert(0, one.questions.pop())


def _why_unused(column: Column, reading: Reading, chosen: Mapping[Column, Role]) -> str:
    if column in chosen:
        return _("left out by choice")
    if column.kind == Kind.EMPTY and not column.values:
        return _("it holds no results")
    role, rank = column.hint
    rival = next((other for other, its in reading.roles.items() if its == role), None)
    if role in NAMES and column.kind == Kind.NUMBERS:
        return _("it holds numbers, not names")
    if rival and rank <= KEYWORD:
        return _("“%s” is used in its place") % rival.heading
    return _("the tables are complete without it")
