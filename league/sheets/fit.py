"""Whether a table's numbers behave as final chips, as net gains or as places do."""

from collections.abc import Collection, Iterable

from engine.rules import MAX_SEATS, MIN_SEATS
from league.sheets.headings import Role

Numbers = Collection[int]

_MOST_LEFT = 0.45  # of a table's chips, on the horses at the end; hardly any real table leaves more


def shortfall(role: Role, numbers: Numbers, start: int) -> int:
    """The chips that nobody has. A negative one is impossible."""
    return -sum(numbers) if role == Role.NET else start * len(numbers) - sum(numbers)


def possible(role: Role, numbers: Numbers, start: int) -> bool:
    if not MIN_SEATS <= len(numbers) <= MAX_SEATS:
        return False
    if role == Role.PLACE:
        return all(1 <= place <= at for at, place in enumerate(sorted(numbers), 1))
    return shortfall(role, numbers, start) >= 0 and (role == Role.NET or min(numbers) >= 0)


def adds_up(role: Role, numbers: Numbers, start: int) -> bool:
    roughly = role == Role.PLACE or shortfall(role, numbers, start) <= _MOST_LEFT * start * len(numbers)
    return roughly and possible(role, numbers, start)


def exact(role: Role, numbers: Numbers, start: int) -> bool:
    """Every chip is there, or every place is taken once."""
    if role == Role.PLACE:
        return sorted(numbers) == list(range(1, len(numbers) + 1)) and possible(role, numbers, start)
    return possible(role, numbers, start) and not shortfall(role, numbers, start)


def has_losses(numbers: Numbers) -> bool:
    """Whether negative numbers are common enough to be meant: one stray minus among counts is a slip to report."""
    return sum(number < 0 for number in numbers) * 5 > len(numbers)


def share(verdicts: Iterable[bool]) -> float:
    counted = list(verdicts)
    return sum(counted) / len(counted) if counted else 0
