"""Telling the players from the bookkeeping, where each has a column (or, with dates across, a row) of numbers.

A player's numbers go up and down, and the tables add up with them. Bookkeeping is explained by the other numbers, or
stays the same, or counts upwards, or makes the tables impossible. The heading only says which to believe when the
numbers say nothing; when the two disagree, the organiser is asked.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from engine.rules import MAX_SEATS
from league.sheets import fit
from league.sheets.cells import numbers_in
from league.sheets.headings import RESULTS, Role, hint, is_bookkeeping, is_total_word, role_added, speaks_of
from league.sheets.shapes.proposal import TrialTable

_WIDEST = 3 * MAX_SEATS  # more numbers than this in a table can't be sorted out, and it is refused for its size
_NO_ACCIDENT = 5  # tables
_LOST = re.compile(r"([^\w\s]|_)\1+(?: \1+)*(?: \(\w+\))?")  # a name such as "????", which must be reported


class Counts(NamedTuple):
    """One table's numbers, by name."""

    numbers: dict[str, int]
    start: int

    @classmethod
    def of(cls, table: TrialTable, role: Role) -> "Counts":
        pairs = ((seat.get(Role.PLAYER, ""), number) for seat in table.seats for number in numbers_in([seat.get(role)]))
        return cls(dict(pairs), table.start)

    def among(self, names: set[str]) -> list[int]:
        return [number for name, number in self.numbers.items() if name in names]


class Verdict(NamedTuple):
    is_player: bool
    sure: bool = True


def possible_results(tables: list[Counts], names: set[str]) -> list[Role]:
    """What these players' numbers are. Two roles, if both fit."""

    def fitting(role: Role, among: set[str]) -> bool:
        return fit.share(fit.adds_up(role, table.among(among), table.start) for table in tables) > 0.5

    numbers = [number for table in tables for number in table.among(names)]
    if fit.has_losses(numbers) or (min(numbers, default=0) < 0 and fitting(Role.NET, names)):
        return [Role.NET]
    if fitting(Role.CHIPS, names):
        return [Role.PLACE, Role.CHIPS] if fitting(Role.PLACE, names) else [Role.CHIPS]
    # One column too many, or one too few, must not turn places into chips.
    everyone = {name for table in tables for name in table.numbers if not _is_no_name(name)}
    variations = [names, everyone, *(names ^ {name} for name in _suspects(tables))]
    likely = (role for role in (Role.PLACE, Role.NET) if any(fitting(role, among) for among in variations))
    return [next(likely, Role.CHIPS)]


def judge_all(tables: list[Counts], names: Iterable[str], settled: dict[str, bool], role: Role) -> dict[str, Verdict]:
    settled = {name: True for table in tables for name in table.numbers if _LOST.fullmatch(name)} | settled
    verdicts = {name: Verdict(settled.get(name, not is_bookkeeping(name))) for name in names}
    suspects = [name for name in _suspects(tables) if name in verdicts and name not in settled]
    # A clear verdict on one column can clear up another, so the doubtful ones are looked at again.
    for name in sorted(suspects, key=lambda name: verdicts[name].is_player) * 2:
        others = {other for other, verdict in verdicts.items() if verdict.is_player and other != name}
        trial = _Trial(name, tables, others, role)
        verdicts[name] = _judge_bookkeeping(name, trial) if is_bookkeeping(name) else _judge_name(name, trial)
    bought = [name for name in verdicts if role_added(name) and name not in settled]  # such as a row of rebuys
    return verdicts | dict.fromkeys(bought, Verdict(False, sure=False))


def called_total(name: str, tables: list[Counts], role: Role) -> Verdict:
    """In a long sheet: whether rows with this name, which a total would have, are someone's results."""
    if not any(name in table.numbers for table in tables):
        return Verdict(False)
    trial = _Trial(name, tables, {other for table in tables for other in table.numbers} - {name}, role)
    if trial.spoils or (trial.explained and not trial.mends):
        return Verdict(False)
    return Verdict(trial.is_needed, sure=trial.is_needed and not trial.explained)


def _suspects(tables: list[Counts]) -> list[str]:
    """Those that are always filled in, as bookkeeping is, or are headed like it."""
    if any(len(table.numbers) > _WIDEST for table in tables):
        return []
    filled = Counter(name for table in tables for name in table.numbers)
    return [name for name, count in filled.items() if count >= 0.9 * len(tables) or is_bookkeeping(name)][: 2 * _WIDEST]


def _is_no_name(heading: str) -> bool:
    """Hardly anyone is called "Rounds played" or "Table", but someone might be called "Pot", "Total" or "Leg"."""
    role, rank = hint(heading)
    is_label = (role == Role.TABLE and rank == 0) or (role == Role.SITTING and rank <= 3)
    is_measure = speaks_of(heading, "measure") and not is_total_word(heading)
    return is_label or is_measure or not any(map(str.isalpha, heading))


class _Trial:
    """The tables that a column has numbers for, with it and without it."""

    def __init__(self, name: str, tables: list[Counts], others: set[str], role: Role) -> None:
        rows = [(table.numbers[name], table.among(others), table.start) for table in tables if name in table.numbers]
        own = [number for number, _rest, _start in rows]
        self.count, self.of_places, self.always_there = len(rows), role == Role.PLACE, len(rows) == len(tables)
        gained = [fit.possible(role, [n, *rest], start) - fit.possible(role, rest, start) for n, rest, start in rows]
        self.spoils, self.mends = gained.count(-1), gained.count(1)
        self.exact_with = all(fit.exact(role, [number, *rest], start) for number, rest, start in rows)
        self.exact_without = all(fit.exact(role, rest, start) for _number, rest, start in rows)
        self.is_needed = self.mends > self.spoils or (self.exact_with and not self.exact_without)
        # As final chips, where 1 is the starting chips.
        self.size = mean(number / start for number, _rest, start in rows) + (role == Role.NET)
        self.too_large = all(n > (len(rest) + 1) * (1 if self.of_places else start) for n, rest, start in rows)
        # It may be the others' sum, what they fall short by, how many they are, or their mean.
        derived = (
            [sum(rest), fit.shortfall(role, rest, start), len(rest), *[mean(rest or [0])] * is_total_word(name)]
            for _number, rest, start in rows
        )
        self.explained = any(
            all(abs(number - value) < 1 for number, value in zip(own, values, strict=True))
            for values in zip(*derived, strict=True)
        )
        constant = len(set(own)) == 1 and (not self.of_places or own[0] == 1)
        rising = own[0] in (0, 1) and all(two in (one, one + 1, 1) for one, two in pairwise(own))
        long_enough = self.count > 2 or role != Role.NET  # gains of 1 and 2 are ordinary
        self.regular = self.count > 1 and self.always_there and (constant or (rising and long_enough))


def _judge_name(name: str, trial: _Trial) -> Verdict:
    count = trial.count
    if trial.spoils == count:
        # In a table or two, a miscount or other starting chips would look the same.
        explained = trial.explained and (count > 1 or hint(name).role in RESULTS)
        return Verdict(False, sure=trial.too_large or count >= _NO_ACCIDENT or explained or trial.regular)
    if trial.spoils * 2 > count > 2:
        return Verdict(True, sure=False)
    if trial.is_needed or trial.mends or count < 2:
        return Verdict(True)
    if (trial.explained and count > 2) or trial.regular:
        return Verdict(False, sure=not trial.of_places and (count >= _NO_ACCIDENT or trial.exact_without))
    if trial.exact_without and not (trial.exact_with or trial.of_places):
        return Verdict(False, sure=count >= _NO_ACCIDENT)
    # Someone who always loses heavily leaves chips that the others would have to hold.
    return Verdict(True, sure=trial.of_places or count < 4 or trial.size > 0.4)


def _judge_bookkeeping(name: str, trial: _Trial) -> Verdict:
    no_name, patterned, several = _is_no_name(name), trial.explained or trial.regular, trial.count > 2
    if trial.spoils >= max(trial.mends, 1) or (no_name and (patterned or not trial.is_needed)):
        return Verdict(False)
    if trial.is_needed and several and trial.exact_with and not (patterned or no_name):
        return Verdict(True)
    if trial.is_needed:  # but one miscount among many tables is mended by any small number
        return Verdict(False, sure=not trial.exact_with and trial.mends * 10 <= trial.count and trial.size < 0.5)
    if trial.explained and (trial.count > 1 or (is_total_word(name) and not trial.of_places)):
        return Verdict(False)
    small = trial.size < 0.5 and trial.always_there and not is_total_word(name)
    superfluous = small or (several and trial.exact_without)
    return Verdict(False, sure=(several and trial.regular) or (superfluous and not trial.of_places))
