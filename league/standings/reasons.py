"""Why one player of a tournament is above another who looks level with them. Knows no database."""

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from league.formats import Kind
from league.models.stage import Name
from league.standings.points import two_decimals
from league.standings.stages import Played, Progress, positions


def in_the_order(progress: Progress, stage: int | None = None) -> dict[int, str]:
    """For those of one stage, or of the whole finishing order, who were parted from the next below."""
    order = progress.order if stage is None else progress.order_after(stage)
    stages = range(progress.tables[-1].stage + 1) if stage is None and progress.tables else [stage or 0] * bool(order)
    reached = {player: index for index in stages for player in progress.merits(index)}
    reasons = {
        one: _parted(progress, reached[one], one, other)
        for one, other in _each_with_the_next(order)
        if one in reached and reached[one] == reached.get(other)
    }
    return {player: reason for player, reason in reasons.items() if reason}


def at_the_table(progress: Progress, table: Played) -> dict[int, str]:
    """For those at a knockout table who ended with as many chips as the next below."""
    ranks = positions(table, progress.order_before(table.stage)) if table.counts else {}
    reasons = {one: _at_one_table(progress, table, one, other) for one, other in _each_with_the_next(ranks)}
    return {player: reason for player, reason in reasons.items() if reason}


def _each_with_the_next(ranks: Mapping[int, int]) -> Iterator[tuple[int, int]]:
    sharing = [list(players) for _rank, players in groupby(ranks, ranks.__getitem__)]
    return ((player, below[0]) for above, below in pairwise(sharing) for player in above)


def _parted(progress: Progress, stage: int, one: int, other: int) -> str:
    kind, merits = progress.format.stages[stage].kind, progress.merits(stage)
    mine, theirs = merits[one], merits[other]
    if kind == Kind.KNOCKOUT:
        table = next(table for table in progress.tables_of(stage) if one in table.players)
        if other in table.players:
            return _at_one_table(progress, table, one, other) if table.counts else ""
        return _both(_("same place at their tables"), _before(progress, stage, one, other)) if mine == theirs else ""
    if kind == Kind.QUALIFYING:
        if mine.points != theirs.points:
            return _("ahead by less than 0.01") if two_decimals(mine.points) == two_decimals(theirs.points) else ""
        if mine.wins != theirs.wins:
            return _("level on points; more wins")
        if mine.net_chips != theirs.net_chips:
            return _("level on points and wins; more chips")
        return _both(_("level on points, wins and chips"), _before(progress, stage, one, other))
    if (mine.chips, mine.level) != (theirs.chips, theirs.level):
        return ""
    level = _("level on chips") if mine.chips else _("out in the same level")
    if mine.last_round != theirs.last_round:
        return _both(level, _("lasted longer"))
    if mine.stack_at_start != theirs.stack_at_start:
        return _both(level, _("began the level with more chips"))
    return _both(level, _before(progress, stage, one, other))


def _at_one_table(progress: Progress, table: Played, one: int, other: int) -> str:
    state, seat, others_seat = table.state, table.players.index(one), table.players.index(other)
    if state.chips[seat] != state.chips[others_seat] or not state.places:
        return ""
    if state.places[seat] == state.places[others_seat]:
        return _both(_("level on chips"), _before(progress, table.stage, one, other))
    by_the_sheet = state.counted and others_seat not in state.leavers
    return _both(_("level on chips"), _("placed higher at the table") if by_the_sheet else _("lasted longer"))


def _before(progress: Progress, stage: int, one: int, other: int) -> str:
    """The latest of the earlier stages that tells the two apart."""
    for index in reversed(range(stage)):
        merits, tables = progress.merits(index), progress.tables_of(index)
        if merits.get(one) == merits.get(other):
            continue
        if progress.format.stages[index].kind == Kind.QUALIFYING:
            return _("higher in qualifying")
        won, higher = {
            Name.QUARTER_FINAL: (_("won the quarter-final"), _("higher in the quarter-finals")),
            Name.SEMI_FINAL: (_("won the semi-final"), _("higher in the semi-finals")),
        }.get(Name(tables[0].name or Name.HEAT), (_("won the heat"), _("higher in the heats")))
        return won if merits.get(one) == -1 else higher
    return _("higher in the season")


def _both(level: str, by: str) -> str:
    return f"{level}; {by}"
