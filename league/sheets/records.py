"""A file of match records, read into the same tables and problems as a sheet."""

import json
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.bots import BOTS
from engine.errors import Refusal
from engine.fields import parse_json
from engine.records import read_record
from league.names import checked_name
from league.sheets.answers import Answers
from league.sheets.grid import Unreadable, check_size, decode
from league.sheets.results import MAX_PROBLEMS, Found, FoundSeat, FoundTable, Problem, Source, seated_twice

# A brace first, perhaps in a list, after any byte-order mark and the zeros of a wide encoding.
_STARTS_AS_JSON = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s\x00]*+(?:\[[\s\x00]*+)?\{")
_BETWEEN = re.compile(r"[\s,\[\]]*+")


def holds_records(data: bytes) -> bool:
    return bool(_STARTS_AS_JSON.match(data))


def read_records(data: bytes, answers: Answers | None = None) -> Found:
    found = Found(answers=answers or Answers())
    try:
        check_size(data)
        text, found.encoding = decode(data, found.answers.encoding)
    except Unreadable as error:
        return Found(problems=[Problem(Source(), str(error))])
    first_at: dict[str, Source] = {}
    void = 0
    for number, line in _split(text):
        source = Source(row=number, is_line=True)
        if found.answers.leaves_out("", number):
            found.notes.append(_("Line %d is left out by choice.") % number)
            continue
        try:
            if table := found_table(source, line, found.answers):
                found.problems += seated_twice(table)
                if (first := first_at.setdefault(str(table), source)) is not source:
                    found.problems.append(table.problem(_("line %d has the same date and numbers."), first.row))
                found.tables.append(table)
            else:
                void += 1
        except Refusal as refusal:
            found.problems.append(Problem.of(refusal, source))
        if len(found.problems) >= MAX_PROBLEMS:
            found.problems.append(Problem(Source(), _("Reading stopped here, after so many problems.")))
            break
    if void:
        found.notes.append(ngettext("%d void match is passed over.", "%d void matches are passed over.", void) % void)
    return found


def _split(text: str) -> Iterator[tuple[int, str]]:
    """Each record, with the line that it starts on: one a line, spread over several, or in a list."""
    decoder, at, number = json.JSONDecoder(), 0, 1
    while (start := _BETWEEN.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        number += text.count("\n", at, start)
        try:
            at = decoder.raw_decode(text, start)[1]
        except (ValueError, RecursionError):
            at = end if (end := text.find("\n", start)) > 0 else len(text)  # reading this line will say what is wrong
        yield number, text[start:at]
        number += text.count("\n", start, at)


def found_table(source: Source, line: str, answers: Answers) -> FoundTable | None:
    """None for a void match, which counts for nothing."""
    record, state = read_record(parse_json(line))
    if record.void:
        return None
    if not (date := record.date or answers.date):
        raise Refusal(_("A record needs a date to be imported, such as “2026-10-02”."))
    if not state.places:
        raise Refusal(_("This match is not finished, so it can't be imported."))
    seats = [
        FoundSeat(
            source,
            checked_name(player.name),
            state.starting_chips(seat),
            chips if state.chips_known else None,
            place,
            player.id,
            player.bot,
        )
        for seat, (player, chips, place) in enumerate(zip(record.players, state.chips, state.places, strict=True))
    ]
    for player in record.players:
        if player.substitute:
            checked_name(player.substitute)
        if player.bot and player.bot not in BOTS:
            raise Refusal(_("There is no bot called “%(bot)s”."), bot=player.bot[:40])
    return FoundTable(source, date, record.sitting, record.table, seats, line)
