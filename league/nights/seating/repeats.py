"""The score of a plan, and the score that no plan can beat."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import comb

from league.nights.seating.sizes import Plan


def meetings(plan: Plan) -> Counter[tuple[int, int]]:
    """How often each pair shares a table. The lower number of a pair comes first."""
    return Counter(pair for sitting in plan for table in sitting for pair in combinations(sorted(table), 2))


def repeat_meetings(plan: Plan) -> int:
    """The sum over pairs of C(times met, 2)."""
    return sum(comb(times, 2) for times in meetings(plan).values())


def fewest_repeats(sizes: Sequence[int], sittings: int, played: Plan) -> int:
    """A lower bound on the repeat meetings of `played` followed by so many sittings. It can't always be reached."""
    # A table's players have only so many tables to go to in any other sitting.
    per_two_sittings = sum(fewest_clashes(size, len(sizes)) for size in sizes)
    with_played = sum(fewest_clashes(len(table), len(sizes)) for sitting in played for table in sitting)
    too_few_tables = repeat_meetings(played) + sittings * with_played + comb(sittings, 2) * per_two_sittings
    # And there are only so many pairs to share the meetings among.
    all_meetings = meetings(played).total() + sittings * sum(comb(size, 2) for size in sizes)
    return max(too_few_tables, fewest_clashes(all_meetings, comb(sum(sizes), 2)))


def fewest_clashes(things: int, boxes: int) -> int:
    """How many pairs of things share a box when they are spread as evenly as can be."""
    each, fuller = divmod(things, boxes)
    return boxes * comb(each, 2) + fuller * each
