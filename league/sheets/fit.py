"""Whether a table's numbers behave as final chips, as net gains or as places do."""

from collections.abc import Collection, Iterable, Mapping

from engine.counting import MOST_LEFT
from engine.rules import MAX_SEATS, MIN_SEATS
from league.sheets.headings import Role

Numbers = Collection[int]

MOST = 0.75  # of a sheet's tables must bear a reading out; the others may have slips


def stake_and_count(numbers: Mapping[Role, int], usual_stake: int) -> tuple[int, int | None]:
    """All that a seat put in and all that it got out, from whichever of its numbers the sheet gives."""
    chips, net = numbers.get(Role.CHIPS), numbers.get(Role.NET)
    bought = numbers.get(Role.ADDED_TO_STAKE, 0) - numbers.get(Role.ADDED_TO_COUNT, 0)
    if chips is None and net is None and numbers.get(Role.ADDED_TO_COUNT):
        chips = 0  # they took it all off the table
    implied = max(0, chips - net - bought) if chips is not None and net is not None else 0
    stake = (numbers.get(Role.STARTING_CHIPS) or numbers.get(Role.BUY_IN) or implied or usual_stake) + max(bought, 0)
    if chips is None:
        return stake, None if net is None else stake + net
    return stake, chips + max(-bought, 0)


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
    roughly = role == Role.PLACE or shortfall(role, numbers, start) <= MOST_LEFT * start * len(numbers)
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
