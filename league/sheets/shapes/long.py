"""A row for each player at each table."""

from collections import defaultdict
from itertools import combinations, pairwise, permutations, product

from django.utils.translation import gettext as _

from engine.rules import MAX_SEATS
from league.names import name_key
from league.sheets import fit, headings
from league.sheets.cells import numbers_in
from league.sheets.columns import Column, Kind
from league.sheets.headings import COUNTS, KEYWORD, NAMES, NIGHTLY, OWN, RESULTS, VAGUE, Role, speaks_of
from league.sheets.shapes.players import Counts, called_total
from league.sheets.shapes.proposal import Reading, Sample, TrialTable, take_labels, varies
from league.sheets.shapes.unused import account_for_numbers

_MOST_TRIED = 8  # columns, as the sitting or the table


def long_reading(sample: Sample, reading: Reading) -> Reading | None:
    if reading.having(*OWN, *NIGHTLY):
        return None
    reading.people |= {text: role != Role.IGNORED for text, role in sample.said.items() if headings.is_total_word(text)}
    plain = _read(sample, reading.copy())
    return plain and _with_players_called_total(sample, reading, plain)


def _read(sample: Sample, reading: Reading) -> Reading | None:
    take_labels(reading, sample.free(reading, *Kind))
    for role in (Role.PLAYER_ID, Role.BOT, Role.MISCOUNT):
        named = [column for column in sample.free(reading, *Kind) if column.hint.role == role and column.values]
        if named and not reading.having(role):
            reading.roles[named[0]] = role
    if not take_names(sample, reading):
        return None
    _tell_namesakes_apart(sample, reading)
    _seat_tables(sample, reading)
    _keep_games_whole(sample, reading)
    if all(column.kind == Kind.NUMBERS for column in reading.having(*NAMES)) and _seated(sample, reading) < 0.5:
        return None  # as in a wide sheet, where "Players" is how many there were
    _take_results(sample, reading)
    account_for_numbers(sample, reading)
    _doubt_one_table(sample, reading)
    reading.backed = all(
        any(column.hint.role in roles for column in reading.having(*roles)) for roles in (NAMES, RESULTS)
    )
    return reading


def take_names(sample: Sample, reading: Reading) -> bool:
    """One column of names, or a given and a family name. False if there is none."""
    texts = sorted(sample.free(reading, Kind.TEXT), key=lambda column: column.hint.rank)
    full, given, family = ([column for column in texts if column.hint.role == role] for role in NAMES)
    if reading.having(Role.PLAYER):
        return True
    given, family = reading.having(Role.GIVEN_NAME) or given, reading.having(Role.FAMILY_NAME) or family
    if full and given and not family and not _has_spaces(full[0]) and full[0].hint.rank < KEYWORD:
        full, family = [], full  # "Vorname" and "Name"
    elif full and not (family and not given and not _has_spaces(full[0])):
        if not reading.having(*NAMES):
            reading.roles[full[0]] = Role.PLAYER
            return True
    elif full:
        given = full  # "Name" and "Surname"
    if given and family:
        reading.roles |= {given[0]: Role.GIVEN_NAME, family[0]: Role.FAMILY_NAME}
        return True
    personal = _personal_columns(sample, reading, texts)
    if reading.having(*NAMES):  # one half was chosen by hand
        reading.roles |= dict.fromkeys(personal[:1], Role.GIVEN_NAME if family else Role.FAMILY_NAME)
    elif given or family:
        reading.roles[(given or family)[0]] = Role.PLAYER
    elif len(personal) > 1:
        one, two = sorted(personal[:2], key=lambda column: column.index)
        reading.ask(_("Which columns hold the names?"), (one, Role.PLAYER), (two, Role.PLAYER), (two, Role.FAMILY_NAME))
    else:
        # A club may know its players by number, and a column of names may be all spreadsheet errors.
        numbered = [c for c in sample.free(reading, Kind.NUMBERS, Kind.EMPTY) if c.hint.role == Role.PLAYER]
        reading.roles |= dict.fromkeys((personal or numbered)[:1], Role.PLAYER)
    return bool(reading.having(*NAMES))


def _has_spaces(column: Column) -> bool:
    return fit.share(" " in text for text in column.values) > 0.5


def _personal_columns(sample: Sample, reading: Reading, texts: list[Column]) -> list[Column]:
    """Those that differ from row to row of a night, as names do and a venue or a table's name doesn't."""
    seen = {
        column: len({(night, row.cells[column.index]) for night, row in sample.nights if column.index in row.cells})
        for column in texts
        if column not in reading.roles and len(set(column.values)) > 1
    }

    def is_personal(column: Column) -> bool:
        changes = sum(one != two for one, two in pairwise(column.values))
        return seen[column] * 2 > max(seen.values()) or changes * 3 > min(len(sample.rows), len(column.values) * 2)

    return sorted(filter(is_personal, seen), key=lambda column: (-seen[column], column.index))


def _tell_namesakes_apart(sample: Sample, reading: Reading) -> None:
    """A membership number is used where two numbers have one name. A seat's number has many names."""
    names = reading.having(*NAMES)

    def pairs_of(column: Column) -> set[tuple[str, ...]]:
        rows = (row.cells for row in sample.rows if column.index in row.cells)
        return {(cells[column.index], *(name_key(cells.get(name.index, "")) for name in names)) for cells in rows}

    for column in reading.having(Role.PLAYER_ID):
        numbers = set(column.values)
        seats = {str(seat) for seat in range(MAX_SEATS + 1)}
        if column.heading not in sample.said and numbers <= seats and len(pairs_of(column)) > len(numbers):
            question = _("The same number in “%s” comes with different names. Are they one person?") % column.heading
            reading.ask(question, (column, Role.IGNORED), (column, Role.PLAYER_ID))
    for column in sample.free(reading, Kind.NUMBERS):
        if column.hint.role == Role.PLAYER and not reading.having(Role.PLAYER_ID):
            pairs = pairs_of(column)
            if len({pair[1:] for pair in pairs}) < len(pairs) == len({pair[0] for pair in pairs}):
                reading.roles[column] = Role.PLAYER_ID


def _seated(sample: Sample, reading: Reading) -> float:
    return fit.share(table.is_seated for table in sample.tables(reading))


def _could_label(sample: Sample, reading: Reading) -> list[Column]:
    """Columns with few values, each many times over."""
    free = sample.free(reading, Kind.NUMBERS, Kind.TEXT)
    few = [c for c in free if 1 < len(set(c.values)) <= len(sample.rows) / 3 and c.hint.role not in RESULTS]
    return [column for column in few if not speaks_of(column.text, "hand")][:_MOST_TRIED]


def _seat_tables(sample: Sample, reading: Reading) -> None:
    """If the rows don't fall into tables yet, look for columns that make them."""
    vacant = [role for role in (Role.TABLE, Role.SITTING) if not reading.having(role)]
    if not vacant or (before := _seated(sample, reading)) >= 0.9:
        return
    for count in range(1, len(vacant) + 1):
        ways: dict[object, list[tuple[bool, dict[Column, Role]]]] = defaultdict(list)  # by who would sit together
        for columns, roles in product(permutations(_could_label(sample, reading), count), combinations(vacant, count)):
            tables = sample.tables(reading.copy(way := dict(zip(columns, roles, strict=True))))
            if fit.share(table.is_seated for table in tables) > max(before, fit.MOST):
                together = frozenset(tuple(row.number for row in table.rows) for table in tables)
                ways[together].append((_sits_twice(tables), way))
        best = [min(own, key=lambda each: each[0])[1] for own in ways.values()]
        if len(best) == 1:
            reading.roles |= best[0]
        elif best and count == 1:
            reading.ask(_("Which column says who sat together?"), *(way.popitem() for way in best))
        if best:
            return


def _sits_twice(tables: list[TrialTable]) -> bool:
    """Whether anyone is at two tables of a sitting."""
    seats = [(table.sitting, name) for table in tables for name in table.names]
    return len(set(seats)) < len(seats)


def _keep_games_whole(sample: Sample, reading: Reading) -> None:
    """Where a game's players come again and again, those are its rounds, and not more tables."""
    guessed = [c for c in reading.having(Role.TABLE) if c.hint.role != Role.TABLE and c.heading not in sample.said]
    games = [column for column in reading.having(Role.SITTING) if speaks_of(column.text, "game")]
    if guessed and games and _sits_twice(sample.tables(reading)):
        del reading.roles[guessed[0]]


def _doubt_one_table(sample: Sample, reading: Reading) -> None:
    """Six people on a night may have been two tables of three, under a heading that we don't know."""
    if reading.having(Role.TABLE):
        return
    whole = sample.tables(reading)
    for column in _could_label(sample, reading):
        split = sample.tables(reading.copy({column: Role.TABLE}))
        if len(split) > len(whole) and all(table.is_seated and table.adds_up for table in split):
            question = _("Does “%s” say which table each player sat at?") % column.heading
            reading.ask(question, (column, Role.TABLE), (column, Role.IGNORED))
            return


def _take_results(sample: Sample, reading: Reading) -> None:
    tables = sample.tables(reading)
    free = sorted(sample.free(reading, *Kind), key=lambda column: column.hint.rank)
    # A slip must be reported, not make its column vanish, so a heading holds unless the cells are all words.
    named = [c for c in free if c.hint.role in RESULTS and c.values and (c.kind == Kind.EMPTY or numbers_in(c.values))]
    sure = [column for column in named if column.hint.rank < KEYWORD]
    headed = sure or ([] if reading.having(Role.PLACE) else [column for column in named if column.hint.rank < VAGUE])
    if (counts := [column for column in headed if column.hint.role in COUNTS]) and not reading.having(*COUNTS):
        _take_counts(tables, reading, counts)
    if (places := [column for column in headed if column.hint.role == Role.PLACE]) and not reading.having(Role.PLACE):
        best = max(places, key=lambda column: round(_share(tables, column, Role.PLACE) * 2))
        at_a_table = (1 <= place <= max(len(table.seats), 3) for table in tables for place in table.numbers(best))
        if fit.share(at_a_table) >= 0.5 or not reading.having(*RESULTS):
            reading.roles[best] = Role.PLACE
    if not reading.having(*COUNTS):
        _find_unnamed_result(tables, reading, sample.free(reading, Kind.NUMBERS))
    if not reading.having(*RESULTS):
        reading.roles |= {c: c.hint.role for c in free if c.hint.role in RESULTS and c.hint.rank == 0}


def _share(tables: list[TrialTable], column: Column, role: Role) -> float:
    return fit.share(fit.adds_up(role, table.numbers(column), table.start) for table in tables)


def _take_counts(tables: list[TrialTable], reading: Reading, columns: list[Column]) -> None:
    """Of the columns headed as chips or net, the one that adds up; and a net that goes with the chips."""

    def role_of(column: Column) -> Role:
        gains = fit.has_losses(numbers_in(column.values)) and _share(tables, column, Role.NET) > 0.5
        return Role.NET if gains else column.hint.role

    def merit(column: Column) -> tuple[bool, ...]:
        is_chips = role_of(column) == Role.CHIPS
        adds_up = _share(tables, column, role_of(column)) > 0.5
        return varies(tables, column), is_chips, adds_up, not headings.role_added(column.text)

    best, *others = sorted(columns, key=merit, reverse=True)
    reading.roles[best] = role_of(best)
    for net in (column for column in others if role_of(column) == Role.NET and role_of(best) == Role.CHIPS):
        if fit.share(_net_goes_with(table, best, net) for table in tables) > 0.9 and not reading.having(Role.NET):
            reading.roles[net] = Role.NET


def _net_goes_with(table: TrialTable, chips: Column, net: Column) -> bool:
    """Whether the two differ by the same starting chips for everyone, or only one of them is filled in."""
    counts, gains = table.numbers(chips), table.numbers(net)
    if len(counts) != len(gains):
        return True
    starts = {count - gain for count, gain in zip(counts, gains, strict=True)}
    return len(starts) == 1 and min(starts) > 0 and sum(gains) <= 0


def _find_unnamed_result(tables: list[TrialTable], reading: Reading, columns: list[Column]) -> None:
    """No heading says "chips" or "net", so it is whichever column behaves so."""
    vague = [column for column in columns if column.hint.rank == VAGUE]
    varied = [column for column in columns if varies(tables, column) and column.hint.role not in NAMES]
    fitting = [
        (c, role) for role in RESULTS for c in dict.fromkeys(vague + varied) if _share(tables, c, role) >= fit.MOST
    ]
    fitting = [pair for pair in fitting if pair[0] in vague] or fitting
    counts = [(column, role) for column, role in fitting if role != Role.PLACE]
    if places := reading.having(Role.PLACE):
        # Beside places, points for them would also roughly add up. Only what is called a result is taken for one.
        reading.roles |= dict([pair for pair in counts if pair[0] in vague and _agree(tables, pair[0], places[0])][:1])
    elif len(counts) == 1:
        reading.roles |= dict(counts)
    elif fitting and (counts or not vague or fitting[0][0] in vague):
        # 1, 2 and 3 may be places, points or seats.
        options: list[tuple[Column, Role]] = [*counts] or [*fitting, (fitting[0][0], Role.CHIPS)]
        reading.ask(_("Which column holds the results, and what are they?"), *options)
    elif vague:
        reading.roles[vague[0]] = Role.NET if fit.has_losses(numbers_in(vague[0].values)) else Role.CHIPS


def _agree(tables: list[TrialTable], counts: Column, places: Column) -> bool:
    """Whether they could be chips: the same place comes with different counts, or every chip is there."""
    pairs = {pair for table in tables for pair in zip(table.numbers(places), table.numbers(counts), strict=False)}
    exact = all(fit.exact(Role.CHIPS, table.numbers(counts), table.start) for table in tables)
    return exact or len(pairs) > 2 * len({place for place, _count in pairs})


def _with_players_called_total(sample: Sample, base: Reading, plain: Reading) -> Reading:
    """Someone may be called Total or Sum. Such rows are theirs if they behave as the other players' do."""
    dates = [column.index for column in plain.having(Role.DATE)]
    rows = sample.rows if not dates or dates[0] in sample.rows[-1].cells else sample.rows[:-1]  # not a grand total
    names = {row.cells.get(plain.having(*NAMES)[0].index, "") for row in rows} - base.people.keys()
    base.people |= dict.fromkeys(doubtful := sorted(filter(headings.is_total_word, names)), True)
    trial = _read(sample, base) if doubtful else None
    if not trial or sample.fit(trial) < max(fit.MOST, sample.fit(plain) - 0.15):
        return plain
    role = next(role for role in RESULTS if trial.having(role))
    tables = [Counts.of(table, role) for table in sample.tables(trial)]
    verdicts = {text: called_total(text, tables, role) for text in doubtful}
    best = trial if any(verdict.is_player for verdict in verdicts.values()) else plain
    for text, verdict in verdicts.items():
        best.take_verdict(text, *verdict)
    return best
