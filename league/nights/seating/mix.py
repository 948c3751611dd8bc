"""Mix: plan the whole night, so that as few pairs as possible meet twice."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import cycle, islice
from random import Random

from engine.errors import Refusal, gettext_noop
from league.nights.seating.designs import difference_design, field_design
from league.nights.seating.repeats import fewest_repeats, meetings
from league.nights.seating.search import REPEAT, Search
from league.nights.seating.sizes import MOST_SITTINGS, Plan, Sitting, fill_tables, refit, table_sizes

# Work is counted in steps and not in seconds, so that a seed gives the same plan on any machine.
_TRIAL_STEPS = 250_000
_FINAL_STEPS = 900_000
_RELABEL_STEPS = 400_000
_MOST_PLAYERS_IN_A_DESIGN = 130  # beyond this there is room enough for the search alone


def plan_mix(
    players: Sequence[int],
    table_size: int,
    sittings: int,
    *,
    seed: int | str = 0,
    played: Sequence[Sitting] = (),
    planned: Sequence[Sitting] = (),
    recent: Sequence[Sitting] = (),
) -> Plan:
    """Plan the sittings still to come: fewest repeats first, then fair short tables, then fewest pairs from `recent`.

    `played` is the night so far and `planned` an earlier plan for the rest of it. Any of these may name people who are
    not among `players`.
    """
    sizes = table_sizes(len(players), table_size)
    if not 1 <= sittings <= MOST_SITTINGS:
        raise Refusal(
            gettext_noop("A night has 1 to %(most)s sittings, not %(count)s."), most=MOST_SITTINGS, count=sittings
        )
    random = Random(seed)
    shuffled = random.sample(sorted(players), len(players))
    number = {player: index for index, player in enumerate(shuffled)}
    history, recent_pairs = _renumber(played, number), set(meetings(_renumber(recent, number)))
    shorts = Counter(p for sitting in played for table in sitting if len(table) < max(map(len, sitting)) for p in table)
    short_tables = [shorts[player] for player in shuffled]
    bound = fewest_repeats(sizes, sittings, history)

    trials = []
    for start in _starts(sizes, sittings, _renumber(planned, number), not played and bound == 0, random):
        plan = [refit(sitting, range(len(players)), sizes) for sitting in islice(cycle(start), sittings)]
        trials.append(Search(plan, history, short_tables, recent_pairs))
        trials[-1].run(_TRIAL_STEPS if len(sizes) > 1 else 0, bound, random)
        if trials[-1].best_cost // REPEAT == bound:
            break
    plan = min(trials, key=lambda trial: trial.best_cost).best
    if recent_pairs and not played:
        plan = _relabel(plan, recent_pairs, random)
    search = Search(plan, history, short_tables, recent_pairs)
    search.run(min(_FINAL_STEPS, 300 * (len(players) * sittings) ** 2) if len(sizes) > 1 else 0, bound, random)
    return [[[shuffled[p] for p in random.sample(table, len(table))] for table in sitting] for sitting in search.best]


def _renumber(plan: Sequence[Sitting], number: dict[int, int]) -> Plan:
    return [[[number[player] for player in table if player in number] for table in sitting] for sitting in plan]


def _starts(sizes: list[int], sittings: int, planned: Plan, may_be_perfect: bool, random: Random) -> Iterator[Plan]:
    """Plans to search from, the cheapest to make first. They may have too many players or too few sittings."""
    players, tables, size = sum(sizes), len(sizes), sizes[0]
    drawn = [fill_tables(random.sample(range(players), players), sizes) for _ in range(sittings)]
    if planned:
        yield planned + drawn
    if design := field_design(tables, size):
        yield design
    yield drawn
    small_enough = players <= _MOST_PLAYERS_IN_A_DESIGN
    if may_be_perfect and small_enough and (design := difference_design(tables, size, sittings, random)):
        yield design


def _relabel(plan: Plan, recent: Collection[tuple[int, int]], random: Random) -> Plan:
    """Part recent pairs by letting two players trade their whole nights, which leaves a perfect plan perfect."""
    players = range(sum(map(len, plan[0])))
    opponents: list[list[int]] = [[] for _ in players]
    for a, b in meetings(plan).elements():
        opponents[a].append(b)
        opponents[b].append(a)
    is_recent = [[(min(a, b), max(a, b)) in recent for b in players] for a in players]
    who = list(players)

    def recent_opponents(place: int) -> int:
        return sum(is_recent[who[place]][who[other]] for other in opponents[place])

    for _ in range(_RELABEL_STEPS // (len(opponents[0]) + 10) // 2):
        a, b = random.sample(players, 2)
        before = recent_opponents(a) + recent_opponents(b)
        who[a], who[b] = who[b], who[a]
        if recent_opponents(a) + recent_opponents(b) > before:
            who[a], who[b] = who[b], who[a]
    return _renumber(plan, dict(enumerate(who)))
