"""A grid of numbers: players across and a row for each table, or players down and dates across."""

import re
from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext as _

from engine.rules import MIN_SEATS
from league.sheets import fit, headings
from league.sheets.cells import numbers_in
from league.sheets.columns import Column, Kind
from league.sheets.dates import is_serial, looks_like_date
from league.sheets.grid import Broken
from league.sheets.headings import KEYWORD, NAMES, NIGHTLY, OWN, RESULTS, Role, is_bookkeeping
from league.sheets.layout import name_and_result, night_heading
from league.sheets.shapes.long import take_names
from league.sheets.shapes.players import Counts, judge_all, possible_results
from league.sheets.shapes.proposal import Reading, Sample, take_labels
from league.sheets.shapes.unused import account_for_numbers

_OWN_ROLE = {result: role for role, result in OWN.items()}
_NIGHT_ROLE = {result: role for role, result in NIGHTLY.items()}
_SLIP = re.compile(r"\D{0,8}\d+(?:[.,]\d+)?\D?")  # "12?", "about 12"


def wide_reading(sample: Sample, reading: Reading) -> Reading | None:
    if reading.having(*NIGHTLY) or any(column.kind == Kind.TEXT for column in reading.having(*NAMES)):
        return None
    named = {(column.hint.role, column.kind) for column in sample.columns if column.hint.rank < KEYWORD}
    if (Role.PLAYER, Kind.TEXT) in named and any((role, Kind.NUMBERS) in named for role in RESULTS):
        return None  # a long sheet, whatever else its rows may add up to
    # By hand, a player's column may simply be called "player", or by what it holds.
    called = {column: reading.roles.pop(column) for column in reading.having(Role.PLAYER, *RESULTS, *OWN)}
    columns = [c for c in sample.columns if c in called or (c not in reading.roles and _holds_numbers(c))]
    # "Ann chips" is Ann's. But not beside "Ann place", nor is "North chips" anyone's beside a column "North".
    parts = [found for column in columns if (found := name_and_result(column.text))]
    shared = [role for role, count in Counter(role for _name, role in parts).items() if count >= MIN_SEATS]
    seats = {column.text for column in sample.columns}.intersection(name for name, _role in parts)
    has_seats = seats or len(sample.free(reading, Kind.TEXT)) >= MIN_SEATS
    if len(columns) < MIN_SEATS or len(shared) > 1 or (shared and has_seats):
        return None
    tables = [
        Counts({each.heading: number for each in columns for number in table.numbers(each)}, table.start)
        for table in sample.tables(reading.copy(dict.fromkeys(columns, Role.OWN_CHIPS)))
    ]
    # A heading that is a spreadsheet's error was probably a name, and must be reported.
    settled = {column.heading: True for column in columns if column in called or isinstance(column.text, Broken)}
    names = {column.heading for column in columns if column in called or not is_bookkeeping(column.heading)}
    said = [OWN.get(role, role) for role in called.values() if role != Role.PLAYER] or shared
    results = said[:1] or possible_results(tables, names)
    verdicts = judge_all(tables, [column.heading for column in columns], settled, results[0])
    own = _OWN_ROLE[results[0]]
    players = [column for column in columns if verdicts[column.heading].is_player]
    reading.roles |= dict.fromkeys(players, own)
    only_results = not shared and all(column.hint.role in RESULTS and column not in called for column in players)
    if not players or only_results or sum(each.is_player or not each.sure for each in verdicts.values()) < 2:
        return None  # a long sheet that has lost its names
    take_labels(reading, sample.free(reading, *Kind))
    account_for_numbers(sample, reading)
    _ask_results(reading, players[0], results, _OWN_ROLE)
    for column in columns:
        if not verdicts[column.heading].sure and column not in reading.having(Role.STARTING_CHIPS):
            now = reading.roles.get(column, Role.IGNORED)
            other = own if now != own else Role.IGNORED
            reading.ask(_("Is “%s” a player?") % column.heading, (column, now), (column, other))
    return reading


def across_reading(sample: Sample, reading: Reading) -> Reading | None:
    nights = [
        column
        for column in sample.columns
        if reading.roles.get(column) in NIGHTLY
        or (_is_dated(column) and column.kind != Kind.DATES and reading.roles.get(column, Role.CHIPS) in RESULTS)
    ]
    is_long = reading.having(Role.DATE) and any(
        c.hint.role in RESULTS and c.hint.rank < KEYWORD for c in sample.columns
    )
    if not nights or reading.having(*OWN) or (is_long and not reading.having(*NIGHTLY)):
        return None
    said = [NIGHTLY.get(role, role) for column in nights if (role := reading.roles.get(column))]
    for column in reading.having(Role.DATE):
        del reading.roles[column]  # such as the day that each player joined
    reading.questions.clear()
    reading.roles |= dict.fromkeys(nights, Role.NIGHT_CHIPS)
    take_labels(reading, [column for column in sample.free(reading, *Kind) if column.hint.rank < 4])
    if not take_names(sample, reading):
        return None
    reading.backed = True
    [name, *family] = reading.having(*NAMES)
    names = list(dict.fromkeys(row.cells[name.index] for row in sample.rows if name.index in row.cells))
    reading.people = {text: True for text in names if headings.is_total_word(text)}
    tables = [Counts.of(table, Role.CHIPS) for table in sample.tables(reading)]
    settled = {text: sample.said[text] != Role.IGNORED for text in names if text in sample.said}
    players = {text for text in names if settled.get(text, bool(family) or not is_bookkeeping(text))}
    results = said[:1] or possible_results(tables, players)
    for text, verdict in ({} if family else judge_all(tables, names, settled, results[0])).items():
        reading.take_verdict(text, *verdict)
    # A column that looks like the others is a night too, and its heading must then be a date.
    rows = [row.cells for row in sample.rows if row.cells.get(name.index) in players]
    span = range(nights[0].index, nights[-1].index)
    for column in sample.free(reading, Kind.NUMBERS):
        numbers = numbers_in(cells.get(column.index) for cells in rows)
        adds_up = results[0] != Role.PLACE and fit.adds_up(results[0], numbers, sample.starting_chips)
        alike = adds_up or column.index in span or any(map(str.isdigit, column.text))
        summary = is_bookkeeping(column.text) or column.hint.role != Role.IGNORED
        if (alike and not summary) or isinstance(column.text, Broken):
            nights.append(column)
    reading.roles |= dict.fromkeys(nights, _NIGHT_ROLE[results[0]])
    _ask_results(reading, nights[0], results, _NIGHT_ROLE)
    return reading


def _ask_results(reading: Reading, first: Column, results: list[Role], roles: Mapping[Role, Role]) -> None:
    if len(results) > 1:
        reading.ask(_("Are the numbers places or chips?"), *((first, roles[result]) for result in results))


def _is_dated(column: Column) -> bool:
    date = night_heading(column)[0]
    return looks_like_date(date) or is_serial(date)


def _holds_numbers(column: Column) -> bool:
    """Even one: a player's column must not vanish because most of its few cells are slips."""
    is_remark = column.kind == Kind.TEXT and is_bookkeeping(column.heading)
    if is_remark or column.kind == Kind.DATES or headings.role_added(column.text):
        return False
    return any(isinstance(text, Broken) or numbers_in([text]) or _SLIP.fullmatch(text) for text in column.values)
