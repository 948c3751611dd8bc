"""A tournament as the wall, the console, phones and the public night page draw it: its stages, and its podium."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.formats import Format, Kind
from league.models import Player
from league.models.stage import sitting_name, table_name
from league.money.prizes import tournament_prizes
from league.names import sort_key
from league.nights.seating.ranked import cut_to
from league.nights.seating.sizes import table_sizes
from league.standings import reasons
from league.standings.points import two_decimals
from league.standings.stages import Played, positions
from league.standings.titles import champions_by
from league.tournaments.drafting import name_of
from league.tournaments.interludes import cut_so_far
from league.tournaments.room import TournamentRoom

_ROWS, _MOST_COLUMNS = 12, 4  # of a long list
_ROWS_ON_THE_WALL, _MOST_ON_THE_WALL = 16, 72  # more can't be read across a hall; each player has their phone
_MOST_EMPTY_TABLES = 4
_ON = ("through", "level")
_STEPS = 3  # of the podium


@dataclass
class Line:
    player: Player
    rank: int | None
    figure: object  # points or chips
    aside: str = ""
    fate: str = ""  # "through", "level", "out" or "gone"; nothing while there is more to play
    ends_cut: bool = False
    why: str = ""  # they are above the next, who looks level


class Box(NamedTuple):
    """A knockout's table."""

    title: str
    lines: list[Line]
    playing: bool = False
    empty_seats: range = range(0)


@dataclass
class Column:
    """One stage."""

    title: str
    players: int
    state: str = "later"  # or "current", or "done"
    detail: str = ""
    through: int = 0  # how many the next stage takes, if it is a cut
    lines: list[Line] = field(default_factory=list)  # of qualifying or a freeze-out
    boxes: list[Box] = field(default_factory=list)
    not_shown: int = 0
    rows: int = _ROWS

    @property
    def lists(self) -> list[list[Line]]:
        rows = max(self.rows, -(-len(self.lines) // _MOST_COLUMNS))
        rows = -(-len(self.lines) // -(-len(self.lines) // rows)) if self.lines else rows  # as even as can be
        return [self.lines[at : at + rows] for at in range(0, len(self.lines), rows)]


class Placing(NamedTuple):
    rank: int
    player: Player
    prize: str
    reached: str
    net_chips: int | None
    why: str


def outline(format: Format, entrants: int) -> list[Column]:
    """The stages before any has begun."""
    return [_ahead(format, index, players) for index, players in enumerate(format.fields_for(entrants))]


def bracket(cup: TournamentRoom, for_the_wall: bool = False) -> list[Column]:
    progress, format = cup.progress, cup.format
    if not (current := progress.current):
        return outline(format, max(len(cup.room.present), cup.tournament.expected or 0, 3))
    columns = [
        _begun(cup, index) if progress.tables_of(index) else _ahead(format, index, 3)
        for index in range(current.stage + 1)
    ]
    for column in columns if for_the_wall else ():
        column.rows = _ROWS_ON_THE_WALL // (2 if len(format.stages) == 1 else 1)  # alone, it has the width for more
        lines = column.lines
        if column is not columns[-1] and column.through:  # only those whom the cut concerned
            lines = lines[: max((at for at, line in enumerate(lines, 1) if line.fate in _ON or line.aside), default=0)]
        for line in (*lines, *(line for box in column.boxes for line in box.lines)):
            line.why = line.why if line.ends_cut or len(column.boxes) == 1 else ""  # or the type gets too small
        column.lines, column.not_shown = lines[:_MOST_ON_THE_WALL], len(column.lines) - len(lines[:_MOST_ON_THE_WALL])
    if progress.time_called:
        return columns
    return columns + outline(format, max(columns[-1].players, 3))[current.stage + 1 :]


def finishing_order(cup: TournamentRoom) -> list[Placing]:
    progress = cup.progress
    prizes, why = tournament_prizes(cup.tournament, progress), reasons.in_the_order(progress)
    reached = {who: table for table in progress.tables for who in table.players}
    placings = [
        Placing(
            rank,
            cup.players[who],
            prizes[who],
            sitting_name(reached[who].name, reached[who].step) if reached[who].name else _("Qualifying"),
            net,
            why.get(who, ""),
        )
        for who, rank, net in progress.finishes()
    ]
    return sorted(placings, key=lambda each: (each.rank, sort_key(each.player.label)))


def podium(cup: TournamentRoom) -> dict[str, object]:
    """What `_podium.html` needs."""
    placings, champions = finishing_order(cup), champions_by(cup.tournament, cup.progress)
    steps = [[each for each in placings if each.rank == rank] for rank in range(1, _STEPS + 1)]
    return {
        "steps": [step for step in steps if step],
        "rest": [each for each in placings if each.rank > _STEPS],
        "champions": [each.player for each in placings if each.player.pk in champions],
        "winner_is_champion": bool(champions) and {each.player.pk for each in steps[0]} == set(champions),
    }


def _title(kind: Kind, name: str) -> str:
    return {Kind.QUALIFYING: _("Qualifying"), Kind.FREEZE_OUT: _("Freeze-out")}.get(kind) or sitting_name(name, 1)


def _ahead(format: Format, index: int, players: int) -> Column:
    stage, name = format.stages[index], name_of(format, index, players)
    column = Column(_title(stage.kind, name), players)
    if stage.kind == Kind.KNOCKOUT and len(sizes := table_sizes(players, stage.table_size)) <= _MOST_EMPTY_TABLES:
        column.boxes = [Box(table_name(name, at), [], empty_seats=range(size)) for at, size in enumerate(sizes, 1)]
    return column


def _begun(cup: TournamentRoom, index: int) -> Column:
    progress, stage = cup.progress_of_those_here, cup.format.stages[index]
    tables, merits, order = progress.tables_of(index), progress.merits(index), progress.order_after(index)
    is_current = index == progress.tables[-1].stage and not cup.progress.finished
    column = Column(_title(stage.kind, tables[0].name), len(merits), "current" if is_current else "done")
    went_on = progress.seated_in(index + 1)
    best_first = sorted(merits, key=lambda who: (order[who], who not in went_on, sort_key(cup.players[who].label)))
    why = reasons.in_the_order(progress, index)
    lines = {who: Line(cup.players[who], order[who], "", why=why.get(who, "")) for who in best_first}
    has_results = any(table.counts for table in tables)
    if stage.kind == Kind.FREEZE_OUT:
        _show_stacks(cup, column, tables, lines)
        return column
    if has_results if stage.kind == Kind.QUALIFYING else all(table.counts for table in tables):
        _show_cut(cup, column, index, lines)
    if stage.kind == Kind.KNOCKOUT:
        column.boxes = [_box(cup, table, lines) for table in tables]
        return column
    for who, line in lines.items():
        line.rank, line.figure = (line.rank, two_decimals(merits[who].points)) if has_results else (None, "")
    column.lines = list(lines.values())
    if is_current and stage.sittings > 1:
        column.detail = _("Sitting %(step)s of %(last)s") % {"step": tables[-1].step, "last": stage.sittings}
    return column


def _show_cut(cup: TournamentRoom, column: Column, index: int, lines: dict[int, Line]) -> None:
    """Who went on to the next stage or, until it is seated, who would."""
    progress, following = cup.progress, cup.format.stages[index + 1 : index + 2]
    here, is_settled = cup.counted_on, True
    sitting = next((each for each in cup.sittings if each.stage == index + 1), None)
    if through := progress.seated_in(index + 1):
        level, here = set[int](), lines.keys() - set(sitting.seating.away if sitting else ())  # an import has none
        for who in lines.keys() & set(sitting.seating.tied) if sitting else ():
            lines[who].aside = _("tie: lots") if sitting and sitting.by_lot else _("tie: organiser")
    elif following and not progress.time_called:
        order = progress.order_after(index)
        is_settled = not progress.missing and progress.upcoming == (index + 1, 1)
        ranks = {who: order[who] for who in lines if who in here}
        cut = cut_so_far(cup, ranks) if is_settled else cut_to(ranks, following[0].players or len(lines))
        through, level = set(cut.through), set(cut.tied)
    else:
        return
    if through >= lines.keys():
        return
    column.through = following[0].players or len(through)
    last_in = max((at for at, who in enumerate(lines) if who in through | level), default=-1)
    for at, (who, line) in enumerate(lines.items()):
        line.ends_cut = at == last_in
        if is_settled:
            is_absent = who not in here and at < last_in
            line.fate = "through" if who in through else "level" if who in level else "gone" if is_absent else "out"
            line.aside = {"level": _("tied"), "gone": _("absent")}.get(line.fate, line.aside)


def _box(cup: TournamentRoom, table: Played, lines: dict[int, Line]) -> Box:
    ranks = positions(table, cup.progress.order_before(table.stage))
    why = reasons.at_the_table(cup.progress, table)
    for seat, who in enumerate(table.players):
        lines[who].why = why.get(who) or (lines[who].why if lines[who].ends_cut else "")
        lines[who].rank, lines[who].figure = ranks[who] if table.counts else None, table.state.chips[seat]
    shown = ranks if table.counts or table.state.rounds_played else table.players
    return Box(table_name(table.name, table.number), [lines[who] for who in shown], playing=not table.counts)


def _show_stacks(cup: TournamentRoom, column: Column, tables: list[Played], lines: dict[int, Line]) -> None:
    """Those who are left, the chip leaders first, and then those who are out."""
    progress = cup.progress_of_those_here
    at = {who: table.number for table in progress.latest for who in table.players}
    merits = progress.merits(tables[0].stage)
    for who, line in lines.items():
        if who in progress.stacks:
            line.figure, line.fate = progress.stacks[who], "through"
            line.aside = _("table %(number)s") % {"number": at[who]} if len(progress.latest) > 1 else ""
        elif who in cup.abandoned_stacks:
            line.fate, line.aside = "gone", _("gone home")
        else:
            line.fate, line.aside = "out", _("out in level %(step)s") % {"step": merits[who].level}
    column.lines = list(lines.values())
    column.detail = level_detail(cup)


def level_detail(cup: TournamentRoom) -> str:
    last, left = cup.progress.tables[-1], len(cup.progress_of_those_here.stacks)
    return ngettext(
        "Level %(step)s, ante %(ante)s: %(left)s player left",
        "Level %(step)s, ante %(ante)s: %(left)s players left",
        left,
    ) % {"step": last.step, "ante": last.state.rules.ante, "left": left}


def level_heading(step: int, ante: int) -> str:
    return _("Level %(step)s, ante %(ante)s") % {"step": step, "ante": ante}
