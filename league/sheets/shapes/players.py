"""Telling the players from the bookkeeping, where each has a column (or, with dates across, a row) of numbers.

A player's numbers go up and down, and the tables add up with them. Bookkeeping is explained by the other numbers, or
stays the same, or counts upwards, or makes the tables impossible. The heading only says which to believe when the
numbers say nothing; when the numbers point both ways, the organiser is asked.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.rules import MAX_SEATS
from league.sheets import fit
from league.sheets.cells import numbers_in
from league.sheets.headings import RESULTS, Role, Topic, hint, is_bookkeeping, is_total_word, speaks_of
from league.sheets.shapes.proposal import TrialTable

_WIDEST = 3 * MAX_SEATS  # more numbers than this in a table can't be sorted out, and it is refused for its size
_NO_ACCIDENT = 5  # tables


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
    reason: str = ""  # for being none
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
    everyone = {
        name for table in tables for name in table.numbers if is_total_word(name) or not speaks_of(name, Topic.MEASURE)
    }
    variations = [names, everyone, *(names ^ {name} for name in _suspects(tables))]
    for role in (Role.PLACE, Role.NET):
        if any(fitting(role, among) for among in variations):
            return [role]
    return [Role.CHIPS]


def judge_all(tables: list[Counts], names: Iterable[str], settled: dict[str, bool], role: Role) -> dict[str, Verdict]:
    verdicts = {name: Verdict(not is_bookkeeping(name), _("its heading is no player's name")) for name in names}
    verdicts |= {name: Verdict(is_player, _("left out by choice")) for name, is_player in settled.items()}
    suspects = [name for name in _suspects(tables) if name in verdicts and name not in settled]
    # A clear verdict on one column can clear up another, so the doubtful ones are looked at again.
    for name in sorted(suspects, key=lambda name: verdicts[name].is_player) * 2:
        others = {other for other, verdict in verdicts.items() if verdict.is_player and other != name}
        verdicts[name] = _judge(name, tables, others, role)
    return verdicts


def called_total(name: str, tables: list[Counts], role: Role) -> Verdict:
    """In a long sheet: whether rows with this name, which a total would have, are someone's results."""
    trial = _Trial(name, tables, {other for table in tables for other in table.numbers} - {name}, role)
    if not trial.own or trial.spoils or (trial.follows_from_others() and not trial.mends):
        return Verdict(False)
    return Verdict(trial.is_needed, sure=trial.is_needed and not trial.follows_from_others())


def _suspects(tables: list[Counts]) -> list[str]:
    """Those that are always filled in, as bookkeeping is, or are headed like it."""
    if any(len(table.numbers) > _WIDEST for table in tables):
        return []
    filled = Counter(name for table in tables for name in table.numbers)
    return [name for name, count in filled.items() if count >= 0.9 * len(tables) or is_bookkeeping(name)][: 2 * _WIDEST]


class _Trial:
    """The tables that a column has numbers for, with it and without it."""

    def __init__(self, name: str, tables: list[Counts], others: set[str], role: Role) -> None:
        self.name, self.role = name, role
        self._tables = [(t.numbers[name], t.among(others), t.start) for t in tables if name in t.numbers]
        self.own = [own for own, _rest, _start in self._tables]
        self.always_there = len(self.own) == len(tables)
        self.spoils = self._count(
            lambda both, rest, start: fit.possible(role, rest, start) > fit.possible(role, both, start)
        )
        self.mends = self._count(
            lambda both, rest, start: fit.possible(role, both, start) > fit.possible(role, rest, start)
        )
        self.exact_with = self._count(lambda both, _rest, start: fit.exact(role, both, start)) == len(self.own)
        self.exact_without = self._count(lambda _both, rest, start: fit.exact(role, rest, start)) == len(self.own)
        self.is_needed = self.mends > self.spoils or (self.exact_with and not self.exact_without)

    def _count(self, test: Callable[[list[int], list[int], int], bool]) -> int:
        return sum(test([own, *rest], rest, start) for own, rest, start in self._tables)

    @property
    def size(self) -> float:
        """Its mean as final chips, where 1 is the starting chips."""
        return mean(own / start for own, _rest, start in self._tables) + (self.role == Role.NET)

    @property
    def too_large(self) -> bool:
        """For any one player to hold."""
        return all(
            own > (len(rest) + 1) * (1 if self.role == Role.PLACE else start) for own, rest, start in self._tables
        )

    def follows_from_others(self) -> str:
        rules: list[tuple[str, Callable[[list[int], int], float]]] = [
            (_("it is the sum of the players' numbers"), lambda rest, _start: sum(rest)),
            (
                _("it is what the players' chips fall short by"),
                lambda rest, start: fit.shortfall(self.role, rest, start),
            ),
            (_("it is the number of players"), lambda rest, _start: len(rest)),
        ]
        if is_total_word(self.name):
            rules.append((_("it is the mean of the players' numbers"), lambda rest, _start: mean(rest or [0])))
        return next(
            (why for why, rule in rules if all(abs(own - rule(rest, start)) < 1 for own, rest, start in self._tables)),
            "",
        )

    def is_regular(self) -> str:
        if len(self.own) < 2 or not self.always_there:
            return ""
        if len(set(self.own)) == 1 and (self.role != Role.PLACE or self.own[0] == 1):
            return _("it is the same at every table")
        long_enough = len(self.own) > 2 or self.role != Role.NET  # gains of 1 and 2 are ordinary
        if long_enough and self.own[0] in (0, 1) and all(two in (one, one + 1, 1) for one, two in pairwise(self.own)):
            return _("it counts upwards")
        return ""


def _judge(name: str, tables: list[Counts], others: set[str], role: Role) -> Verdict:
    trial = _Trial(name, tables, others, role)
    count, explained = len(trial.own), trial.follows_from_others()
    if is_bookkeeping(name):
        return _judge_bookkeeping(name, trial, explained)
    if trial.spoils == count:
        # In a table or two, a miscount or other starting chips would look the same.
        sure = trial.too_large or count >= _NO_ACCIDENT or (count > 1 and bool(explained or trial.is_regular()))
        sure = sure or bool(explained and hint(name).role in RESULTS)
        return Verdict(False, explained or _("the tables add up only without it"), sure)
    if trial.spoils * 2 > count > 2:
        return Verdict(True, sure=False)
    if trial.is_needed or trial.mends or count < 2:
        return Verdict(True)
    if reason := (explained if count > 2 else "") or trial.is_regular():
        return Verdict(False, reason, role != Role.PLACE and (count >= _NO_ACCIDENT or trial.exact_without))
    if role != Role.PLACE and trial.exact_without and not trial.exact_with:
        return Verdict(False, _("the tables add up exactly without it"), count >= _NO_ACCIDENT)
    # Someone who always loses heavily leaves chips that the others would have to hold.
    return Verdict(True, sure=role == Role.PLACE or count < 4 or trial.size > 0.4)


def _judge_bookkeeping(name: str, trial: _Trial, explained: str) -> Verdict:
    own, regular = trial.own, trial.is_regular()
    reason = explained or regular or _("its heading is no player's name")
    role, rank = hint(name)
    numbering = role in (Role.SITTING, Role.TABLE) and max(own) - min(own) + 1 == len(set(own))
    # "Rounds played" and "Table" are hardly names. "Pot", "Total" and "Leg" might be.
    no_name = (speaks_of(name, Topic.MEASURE) and not is_total_word(name)) or not any(map(str.isalpha, name))
    no_name |= (role == Role.TABLE and rank == 0) or (role == Role.SITTING and rank <= 3)
    if trial.spoils and trial.spoils >= trial.mends:
        return Verdict(False, reason)
    if no_name and (explained or regular or numbering):
        return Verdict(False, reason)
    if trial.is_needed:
        if len(own) > 2 and trial.exact_with and not (explained or regular or no_name):
            return Verdict(True)
        # One miscount among many tables is mended by any small number.
        return Verdict(False, reason, sure=not trial.exact_with and trial.mends * 10 <= len(own) and trial.size < 0.5)
    if no_name or (len(own) > 1 and (explained or (regular and trial.role != Role.PLACE and len(own) > 2))):
        return Verdict(False, reason)
    if trial.role == Role.PLACE:
        return Verdict(False, reason, sure=len(own) > 2 and bool(regular) and own[0] == 1)
    counts_up = (numbering or name.casefold() in {"week", "month"}) and own == sorted(own) and len(set(own)) > 2
    small = trial.size < 0.5 and trial.always_there and not is_total_word(name)
    adds_up_without = len(own) > 2 and trial.exact_without
    return Verdict(
        False, reason, sure=counts_up or small or adds_up_without or (bool(explained) and is_total_word(name))
    )
