"""A results sheet of any shape as tables and seats, with every problem, every question, and what was not used."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, ngettext_lazy

from engine.rules import MIN_SEATS
from league.names import name_key
from league.sheets.answers import Answers, Option
from league.sheets.columns import Block, Kind, find_blocks
from league.sheets.dates import night_of, possible_orders, without_time, year_start
from league.sheets.decisions import take_from_sheet
from league.sheets.gathering import Gatherer
from league.sheets.grid import Grid, IsBackup, Page, Unreadable, read_grid
from league.sheets.headings import NAMES, NIGHTLY, Role
from league.sheets.layout import Entry, Layout
from league.sheets.packed_records import add_tables, split_off
from league.sheets.results import Found, Problem, Source, spans
from league.sheets.shapes import choose_reading
from league.sheets.shapes.proposal import Reading

Recall = Callable[[set[str], Iterable[str]], Answers]

_ROW_NOTES = {
    "hidden": gettext_lazy("Hidden rows, which are read like the others: %(rows)s."),
    "chosen": ngettext_lazy("Row %(rows)s is left out by choice.", "Rows %(rows)s are left out by choice.", "count"),
    "above": ngettext_lazy(
        "Row %(rows)s is above the header, and is not used.",
        "Rows %(rows)s are above the header, and are not used.",
        "count",
    ),
    "header": ngettext_lazy("Row %(rows)s is another header.", "Rows %(rows)s are other headers.", "count"),
    "total": ngettext_lazy(
        "Row %(rows)s is a total, or what was left on the horses, and is not used.",
        "Rows %(rows)s are totals, or what was left on the horses, and are not used.",
        "count",
    ),
    "remark": ngettext_lazy(
        "Row %(rows)s is a remark, and is not used.", "Rows %(rows)s are remarks, and are not used.", "count"
    ),
    "empty": ngettext_lazy("Row %(rows)s has no result in it.", "Rows %(rows)s have no results in them.", "count"),
    "no player": ngettext_lazy(
        "Row %(rows)s is not a player's, and is not used.", "Rows %(rows)s are not players', and are not used.", "count"
    ),
}


class _Part(NamedTuple):
    """A block of a page, as it is understood."""

    page: Page
    block: Block
    reading: Reading
    layout: Layout


def read_sheet(
    data: bytes,
    starting_chips: int,
    *,
    dayfirst: bool | None = None,
    roles: Mapping[str, Role] | None = None,
    answers: Answers | None = None,
    recall: Recall | None = None,
) -> Found:
    """Never raises for what is in the file. `recall` gives earlier answers about a sheet with such headings."""
    answers = answers or Answers()
    order = answers.order if dayfirst is None else "day" if dayfirst else "month"
    answers = replace(answers, order=order, roles={**answers.roles, **(roles or {})})
    found = Found(answers=answers, starting_chips=starting_chips)
    try:
        _read(found, data, recall)
    except Unreadable as error:
        found.problems, found.is_backup = [Problem(Source(), str(error))], isinstance(error, IsBackup)
    # Until a question is answered, other problems may be the fault of the reading that was followed meanwhile.
    found.problems = found.questions or sorted(found.problems, key=lambda problem: problem.source)
    return found


def _read(found: Found, data: bytes, recall: Recall | None) -> None:
    grid, tournament_rows = split_off(take_from_sheet(found, read_grid(data, found.answers.encoding)))
    found.encoding = grid.encoding
    if unknown := found.answers.names_nothing([page.name for page in grid.pages]):
        raise Unreadable(_("There is no worksheet or row “%s” to leave out.") % unknown[0])
    blocks = [(page, block) for page in grid.pages for block in _blocks(found, page)]
    columns = [column for _page, block in blocks for column in block.columns]
    found.header = {column.heading for column in columns}
    found.headings = {*found.header}
    texts = {*(page.name for page in grid.pages), *(text for column in columns[:3] for text in column.values)}
    earlier = recall(found.header, texts) if recall else Answers()
    if earlier.encoding and not found.answers.encoding and grid.encoding.startswith("cp"):
        found.answers, found.notes = replace(found.answers, encoding=earlier.encoding), []
        _read(found, data, recall)
        return
    _take_earlier(found, earlier, grid)
    parts = _parts_with_results(found, blocks)
    entries = [(part, _entries(part)) for part in parts]
    dates: dict[str, Source] = {}  # where each first stands
    for part, own in entries:
        for entry in own:
            dates.setdefault(entry.date, Source(part.page.name, entry.row))
    order, given = _date_order(found, earlier, dates), found.answers.date
    gatherer = Gatherer(found, order, given and year_start(dates, order, given))
    for part, own in entries:
        gatherer.add(part.page.name, part.layout, own)
        _note_unused_rows(found, part)
    gatherer.finish()
    add_tables(found, tournament_rows)
    if grid.hidden_pages:
        found.notes.append(_("Hidden worksheets, which are not read: %s.") % ", ".join(grid.hidden_pages))
    if not found.tables and not found.problems:
        found.problems.append(Problem(Source(), _("The sheet has a header, but no results below it.")))


def _blocks(found: Found, page: Page) -> list[Block]:
    left_out = {row.number for row in page.rows if found.answers.leaves_out(page.name, row.number)}
    above, blocks = find_blocks([row for row in page.rows if row.number not in left_out])
    in_blocks = {row.number for block in blocks for row in block.rows} | {row.number for row in above} | left_out
    headers = [row.number for row in page.rows if row.number not in in_blocks]
    _note_rows(found, page, "chosen", sorted(left_out))
    _note_rows(found, page, "above", [row.number for row in above])
    _note_rows(found, page, "header", headers[1:])
    return blocks


def _take_earlier(found: Found, earlier: Answers, grid: Grid) -> None:
    """Answers that are given now come first, and may spell a heading in any case."""
    given = found.answers
    spelt = {name_key(heading): heading for heading in found.headings}
    meant = {text: text if text in found.headings else spelt.get(name_key(text), text) for text in given.roles}
    roles = {meant[text]: role for text, role in given.roles.items()}
    # Saying what its columns are takes a worksheet back in.
    pages = [page.name for page in grid.pages if page.name and page.name in earlier.left_out and not given.roles]
    found.answers = replace(
        given, roles={**earlier.roles, **roles}, chips=given.chips or earlier.chips, left_out=(*given.left_out, *pages)
    )
    if earlier.chips and not given.chips:
        message = ngettext(
            "Tables start with %d chip, as you said of a sheet with these headings.",
            "Tables start with %d chips, as you said of a sheet with these headings.",
            earlier.chips,
        )
        found.notes.append(message % earlier.chips)
    if again := [heading for heading in found.headings if heading in earlier.roles and heading not in roles]:
        found.notes.append(_("These columns are read as you chose before: %s.") % ", ".join(sorted(again)))


def _parts_with_results(found: Found, blocks: list[tuple[Page, Block]]) -> list[_Part]:
    answers, parts = found.answers, []
    for page, block in blocks:
        if page.name and page.name in answers.left_out:
            found.unread_pages.append(page.name)
            found.notes.append(_("The worksheet “%s” is left out by choice.") % page.name)
        else:
            reading = choose_reading(block, answers.roles, answers.chips or found.starting_chips)
            parts.append(_Part(page, block, reading, Layout(block.columns, reading.roles, reading.people)))
            found.headings |= reading.people.keys()
    if not parts:
        return []
    pages = {part.page.name for part in parts if _holds_results(part)}
    pages = pages or {max(parts, key=lambda part: (not part.layout.fault, len(part.reading.roles))).page.name}
    found.skipped_pages = list(dict.fromkeys(part.page.name for part in parts if part.page.name not in pages))
    parts = [part for part in parts if part.page.name in pages]
    found.columns = list({column.heading: column for part in parts for column in part.block.columns}.values())
    readable = []
    for part in parts:
        found.problems += [each for each in part.reading.questions if each not in found.problems]
        if problem := _why_unreadable(part, answers, alone=len(pages) == 1):
            found.problems.append(problem)
            found.unread_pages += filter(None, [part.page.name])
        elif part.block.rows:
            readable.append(part)
    return readable


def _holds_results(part: _Part) -> bool:
    """Rather than standings, members or instructions, which a club's workbook also has."""
    reading, columns = part.reading, part.block.columns
    if part.layout.is_dated and not part.layout.fault:
        dated_by_heading = any(column.hint.role == Role.DATE for column in reading.having(Role.DATE))
        return reading.fit >= 0.5 or bool(reading.having(*NIGHTLY)) or dated_by_heading
    if not part.layout.fault:
        labelled = reading.having(Role.TABLE, Role.SITTING) or _default_date(part)
        counted = not reading.having(Role.PLACE) or reading.having(Role.CHIPS, Role.NET)
        return bool(labelled or (reading.fit > 0.75 and counted))
    # Dates, the same names again and again, and numbers that vary: results, though we can't make them out.
    varied = [column for column in columns if column.kind == Kind.NUMBERS and len(set(column.values)) > 2]
    names = [column.values for column in reading.having(*NAMES)]
    dates = [column.values for column in reading.having(Role.DATE)]
    return bool(varied and names and dates and len(set(dates[0])) * 2 <= len(names[0]))


def _default_date(part: _Part) -> str:
    """A worksheet may be called by its night."""
    name = part.page.name
    return name if not part.layout.is_dated and any(night_of(name, order) for order in ("day", "month")) else ""


def _why_unreadable(part: _Part, answers: Answers, alone: bool) -> Problem | None:
    if not part.block.rows:
        return None
    if part.layout.fault:
        message = part.layout.fault + " " + _("Say what each column is.")
        flags = ['--column "HEADING=ROLE"']
    elif not (part.layout.is_dated or _default_date(part) or answers.date):
        message = _("No date column was found. Say which it is, or give the date that these tables were played on.")
        flags = ["--date 2026-01-16", '--column "HEADING=date"']
    else:
        return None
    if not alone:
        flags.append(Option("", "leave_out", part.page.name).flag)
    return Problem(Source(), _on_page(part.page, message), tuple(flags))


def _entries(part: _Part) -> list[Entry]:
    entries = list(part.layout.entries(part.block.rows))
    if date := _default_date(part):
        return [entry._replace(date=date) for entry in entries]
    if not (part.layout.row_is_a_table or any(entry.sitting or entry.table or entry.column for entry in entries)):
        # With nothing else to tell a night's tables apart, a time that whole tables share does.
        seats = Counter(entry.date for entry in entries)
        if all(count >= MIN_SEATS and without_time(text) != text for text, count in seats.items()):
            return [entry._replace(sitting=entry.date) for entry in entries]
    return entries


def _date_order(found: Found, earlier: Answers, dates: Mapping[str, Source]) -> str:
    if found.answers.order:
        return found.answers.order
    orders, since = possible_orders(dates, found.answers.date), found.answers.date
    if len(orders) > 1 and earlier.order in orders:
        found.answers = replace(found.answers, order=earlier.order)
        found.notes.append(_("Dates are read in the order that you chose before."))
        return earlier.order
    if len(orders) > 1:
        text = next(text for text in dates if len({night_of(text, order, since) for order in orders}) > 1)
        labels = {"day": _("Day first: %s"), "month": _("Month first: %s"), "year": _("Year first: %s")}
        days = ((order, night_of(text, order, since)) for order in orders)
        options = [Option(labels[order] % (date_format(day) if day else "?"), "order", order) for order, day in days]
        if "year" in orders:
            message = _("The date %s could have its year first or last.")
        else:
            message = _("The date %s could be day first or month first.")
        found.problems.append(Problem.asking(message % text, *options, source=dates[text]))
    return orders[0]


def _note_unused_rows(found: Found, part: _Part) -> None:
    for reason, numbers in part.layout.set_aside.items():
        _note_rows(found, part.page, reason, sorted(numbers))
    _note_rows(found, part.page, "hidden", sorted({row.number for row in part.block.rows} & {*part.page.hidden_rows}))


def _note_rows(found: Found, page: Page, reason: str, numbers: list[int]) -> None:
    if numbers:
        rows = spans(("", number) for number in numbers)
        found.notes.append(_on_page(page, _ROW_NOTES[reason] % {"count": len(numbers), "rows": rows}))


def _on_page(page: Page, message: str) -> str:
    return _("Sheet “%(page)s”: %(problem)s") % {"page": page.name, "problem": message} if page.name else message
