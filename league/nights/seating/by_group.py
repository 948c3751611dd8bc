"""Seating by group: who plays among whom."""

from collections import defaultdict
from collections.abc import Mapping

from engine.rules import MIN_SEATS


def pools(groups: Mapping[int, int]) -> list[list[int]]:
    """Each player comes with the number of their group, where 0 is none.

    A group with too few for a table joins those who have none. If they are still too few, they join the smallest group.
    """
    members = defaultdict(list)
    for player, group in groups.items():
        members[group].append(player)
    whole = [members[group] for group in sorted(members) if group and len(members[group]) >= MIN_SEATS]
    rest = [player for player, group in groups.items() if not group or len(members[group]) < MIN_SEATS]
    if len(rest) >= MIN_SEATS or not whole:
        return [*whole, rest]
    min(whole, key=len).extend(rest)
    return whole
