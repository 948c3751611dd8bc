"""Who goes through to a stage, and how a knockout seats them. Plain Python: players are numbers with ranks."""

from collections.abc import Collection, Mapping
from random import Random

from league.nights.seating.ranked import cut_to
from league.nights.seating.sizes import Sitting, table_sizes


def deal_seeds(ranks: Mapping[int, int], table_size: int, lot: Random) -> tuple[Sitting, set[int]]:
    """Deal the best to tables 1, 2, … and back again. Also gives the players whose table was decided by lot."""
    order = sorted(lot.sample(list(ranks), len(ranks)), key=ranks.__getitem__)
    sitting: Sitting = [[] for _size in table_sizes(len(order), table_size)]
    there_and_back = [*range(len(sitting)), *reversed(range(len(sitting)))]
    tables_of_rank: dict[int, set[int]] = {}
    for turn, player in enumerate(order):
        table = there_and_back[turn % len(there_and_back)]
        sitting[table].append(player)
        tables_of_rank.setdefault(ranks[player], set()).add(table)
    return sitting, {player for player in order if len(tables_of_rank[ranks[player]]) > 1}


def upset(then: Mapping[int, int], now: Mapping[int, int], seated: Collection[int]) -> tuple[list[int], list[int]]:
    """After a correction: those left out who have caught up with someone who was seated, and those they caught."""

    def lead(ranks: Mapping[int, int], one: int, other: int) -> int:
        return (ranks[one] < ranks[other]) - (ranks[one] > ranks[other])

    known = sorted(then.keys() & now.keys(), key=now.__getitem__)
    through = [player for player in known if player in seated]
    last = max((now[player] for player in through), default=0)
    pairs = [
        (out, player)
        for out in known
        if out not in seated and now[out] <= last
        for player in through
        if lead(now, out, player) >= 0 and lead(now, out, player) > lead(then, out, player)
    ]
    if not pairs:
        return [], []
    # Of all who were passed, only those now at or below the cut would lose their seats.
    cut = cut_to({player: now[player] for player in known}, len(through))
    gaining = {out for out, _player in pairs} & {*cut.through, *cut.tied}
    losing = {player for out, player in pairs if out in gaining} - {*cut.through}
    return [each for each in known if each in gaining], [each for each in known if each in losing]
