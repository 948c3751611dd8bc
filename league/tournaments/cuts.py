"""Who goes through to a stage, and how a knockout seats them. Plain Python: players are numbers with ranks."""

from collections import Counter
from collections.abc import Collection, Mapping
from random import Random
from typing import NamedTuple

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


class Doubt(NamedTuple):
    """How a stage that has begun differs from the one that would be seated now.

    Those `due` and the seats `level_for` are together as many as those `undue` and the `level` who were seated.
    """

    due: list[int]  # left out, and now above the cut
    undue: list[int]  # seated, and now below it
    level: list[int]  # seated or not, for the last seats
    level_for: int


def doubt(then: Mapping[int, int], now: Mapping[int, int], seated: Collection[int], seats: int) -> Doubt | None:
    """None unless corrections have strengthened the claim of someone left out, or weakened that of someone seated."""
    old, new = cut_to(then, seats), cut_to(now, seats)
    claim_then, claim_now = (Counter(2 * cut.through + cut.tied) for cut in (old, new))
    moved = {player for player in now if player not in seated and claim_now[player] > claim_then[player]}
    moved |= {player for player in seated if claim_now[player] < claim_then[player]}
    settled = moved.isdisjoint(new.tied) and sum(player in seated for player in new.tied) == new.seats_left
    found = Doubt(
        [player for player in new.through if player not in seated],
        sorted(player for player in seated if not claim_now[player]),
        [] if settled else new.tied,
        0 if settled or not new.tied else new.seats_left,
    )
    return found if moved and any(player not in seated for player in found.due + found.level) else None
