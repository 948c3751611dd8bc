"""A row for each table, with its seats side by side: "North", "North chips", "East", "East chips" and so on."""

from collections import defaultdict

from django.utils.translation import gettext as _

from engine.rules import MAX_SEATS, MIN_SEATS
from league.sheets import fit, headings
from league.sheets.cells import numbers_in
from league.sheets.columns import Column, Kind
from league.sheets.headings import ADDED, COUNTS, NAMES, NIGHTLY, OWN, RESULTS, STAKES, VAGUE, Role, hint, tokens
from league.sheets.layout import is_a_place
from league.sheets.shapes.proposal import Reading, Sample, take_labels
from league.sheets.shapes.unused import account_for_numbers

_MOST_COLUMNS = 12 * MAX_SEATS
_GROUP_ROLES = (*RESULTS, *STAKES, *ADDED, Role.IGNORED)  # said of one seat's column, it is said of the others'
_SEAT_WORDS = {"player", "name", "p", "seat"}


def seats_reading(sample: Sample, reading: Reading) -> Reading | None:
    if reading.having(*OWN, *NIGHTLY) or len(sample.columns) > _MOST_COLUMNS:
        return None
    chosen = reading.having(*NAMES)
    # An empty column may be a seat that was never taken, or results that were forgotten.
    texts = sorted([*chosen, *sample.free(reading, Kind.TEXT, Kind.EMPTY)], key=lambda column: column.index)
    numbers = [*reading.having(*_GROUP_ROLES), *sample.free(reading, Kind.NUMBERS, Kind.EMPTY)]
    labels = {
        word for column in texts if column.kind == Kind.TEXT or not _names_result(column) for word in _label(column)
    }
    if len(initials := {word[0] for word in labels}) >= MIN_SEATS:  # "North" and "N chips"
        labels |= initials
    groups: dict[str, list[Column]] = defaultdict(list)
    for column in sorted(numbers, key=lambda column: column.index):
        words = [word for word in tokens(column.text) if word not in labels | _SEAT_WORDS and not word.isdigit()]
        if column.kind != Kind.EMPTY or words:
            groups[" ".join(words)].append(column)
    groups = {stem: group for stem, group in groups.items() if len(group) >= MIN_SEATS}
    grouped = {column for group in groups.values() for column in group}
    texts = [column for column in texts if column not in grouped]

    names = [column for column in texts if is_a_place(column)]
    for stem, group in sorted(groups.items(), key=lambda item: hint(item[0]).rank):
        own = _names_for(group, texts)
        if sum(column.kind == Kind.TEXT for column in own) >= MIN_SEATS and (own == names or not reading.backed):
            names, reading.backed = own, True
            _take_group(sample, reading, stem, group)
    if len(names) < MIN_SEATS:
        return None
    reading.roles |= {column: Role.PLAYER for column in names if column not in reading.roles}
    take_labels(reading, sample.free(reading, *Kind))
    account_for_numbers(sample, reading, list(groups.values()))
    _doubt_other_seats(sample, reading, names)
    return reading


def _names_result(column: Column) -> bool:
    return column.hint.role in RESULTS or bool(headings.role_added(column.text))


def _label(column: Column) -> set[str]:
    return set(tokens(column.text)) - _SEAT_WORDS


def _names_for(group: list[Column], texts: list[Column]) -> list[Column]:
    """The columns of names that these results belong to: by their labels, as neighbours, or as the only ones."""
    labelled = [
        text for text in texts if _label(text) and any(_label(text) <= set(tokens(each.text)) for each in group)
    ]
    people = [text for text in texts if not headings.is_bookkeeping(text.text) or not text.text or text in labelled]
    before = {
        max((text for text in people if text.index < column.index), key=lambda text: text.index, default=column)
        for column in group
    }
    neighbours = [text for text in people if text in before]
    for names in (labelled, neighbours, people, [text for text in people if text.hint.role == Role.PLAYER]):
        if len(names) == len(group):
            return names
    return []


def _doubt_other_seats(sample: Sample, reading: Reading, names: list[Column]) -> None:
    """Someone who is named in a row but has none of its seats may be a seat whose results are headed oddly."""
    for text in sample.free(reading, Kind.TEXT):
        rows = [row.cells for row in sample.rows if text.index in row.cells]
        apart = all(cells[text.index] not in (cells.get(name.index) for name in names) for cells in rows)
        spare = [
            column
            for column in sample.free(reading, Kind.NUMBERS)
            if all(column.index in cells for cells in rows) and not headings.is_bookkeeping(column.text)
        ]
        if apart and not headings.is_bookkeeping(text.text) and (text.hint.role == Role.PLAYER or spare):
            question = _("Is “%s” another seat?") % text.heading
            reading.ask(question, (text, Role.IGNORED), (text, Role.PLAYER))


def _take_group(sample: Sample, reading: Reading, stem: str, group: list[Column]) -> None:
    """Give these columns, one for each seat, the role that they behave as."""
    if chosen := [reading.roles[column] for column in group if reading.roles.get(column) in _GROUP_ROLES]:
        reading.roles |= {column: chosen[0] for column in group if column not in reading.roles}
        return
    rows = [numbers for row in sample.rows if (numbers := numbers_in(row.cells.get(each.index) for each in group))]
    start, (role, rank) = sample.starting_chips, hint(stem)
    fitting = [role for role in RESULTS if fit.share(fit.adds_up(role, each, start) for each in rows) > 0.5]
    losses = fit.has_losses([number for numbers in rows for number in numbers])
    if role == Role.IGNORED or rank == VAGUE:
        every_chip = rank == VAGUE and all(fit.exact(Role.CHIPS, each, start) for each in rows)
        has_results = reading.having(*COUNTS) or (reading.having(Role.PLACE) and not every_chip)
        if has_results or not (fitting or rank == VAGUE or not stem):
            return
        role = Role.NET if losses else fitting[0] if fitting else Role.CHIPS
        if role == Role.PLACE:  # 1, 2 and 3 may also be points
            question = _("What are the numbers in “%s” and the columns like it?") % group[0].heading
            reading.ask(question, (group[0], Role.PLACE), (group[0], Role.CHIPS))
    elif role == Role.CHIPS and losses and Role.NET in fitting:
        role = Role.NET
    said = role in COUNTS and any(column.heading in sample.said for column in reading.having(*COUNTS))
    if role in (*RESULTS, *STAKES, Role.PLAYER_ID) and not said and not reading.having(role)[1:]:
        reading.roles |= {column: role for column in group if column not in reading.roles}
