"""A file of match records, read into the same tables and problems as a sheet."""

import re

from django.utils.translation import gettext as _

from engine.bots import BOTS
from engine.errors import Refusal
from engine.fields import parse_json
from engine.records import read_record
from league.names import checked_name
from league.sheets.grid import Unreadable, check_size, decode
from league.sheets.results import MAX_PROBLEMS, Found, FoundSeat, FoundTable, Problem, Source, seated_twice

# A brace first, after any byte-order mark and the zeros of a wide encoding.
_STARTS_AS_JSON = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s\x00]*+\{")


def holds_records(data: bytes) -> bool:
    return bool(_STARTS_AS_JSON.match(data))


def read_records(data: bytes) -> Found:
    try:
        check_size(data)
        lines = decode(data).split("\n")
    except Unreadable as error:
        return Found(problems=[Problem(Source(), str(error))])
    found = Found()
    first_at: dict[str, Source] = {}
    for number, line in enumerate(lines, 1):
        source = Source(row=number, is_line=True)
        try:
            if line.strip() and (table := _table(source, line)):
                found.problems += seated_twice(table)
                if (first := first_at.setdefault(str(table), source)) != source:
                    found.problems.append(table.problem(_("line %d has the same date and numbers.") % first.row))
                found.tables.append(table)
        except Refusal as refusal:
            found.problems.append(Problem(source, refusal.explain(_)))
        if len(found.problems) >= MAX_PROBLEMS:
            break
    return found


def _table(source: Source, line: str) -> FoundTable | None:
    """None for a void match, which counts for nothing."""
    record, state = read_record(parse_json(line))
    if record.void:
        return None
    if not record.date:
        raise Refusal(_("A record needs a date to be imported, such as “2026-10-02”."))
    if not state.places:
        raise Refusal(_("This match is not finished, so it can't be imported."))
    seats = [
        FoundSeat(
            source,
            checked_name(player.name),
            record.rules.chips,
            chips if state.chips_known else None,
            place,
            player.id,
            player.bot,
        )
        for player, chips, place in zip(record.players, state.chips, state.places, strict=True)
    ]
    for player in record.players:
        if player.substitute:
            checked_name(player.substitute)
        if player.bot and player.bot not in BOTS:
            raise Refusal(_("There is no bot called “%(bot)s”."), bot=player.bot[:40])
    return FoundTable(source, record.date, record.sitting, record.table, seats, line)
