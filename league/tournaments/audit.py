"""Checks that each level of a freeze-out opened with just what the one before closed with."""

from collections.abc import Collection, Iterator
from itertools import groupby
from operator import attrgetter

from engine.errors import Refusal
from league.formats import Kind
from league.models import Tournament
from league.standings.stages import Played, Progress
from league.standings.tournaments import progress_of
from league.tournaments.levels import openings
from tables.snapshot import snapshot


def audit_tournaments() -> Iterator[tuple[Tournament, str]]:
    """What is wrong between matches. `tables.audit` checks each match from its own opening."""
    for tournament in Tournament.objects.select_related("night").order_by("pk"):
        try:
            with snapshot():
                progress = progress_of(tournament)
                late = set(tournament.entrants.filter(late=True).values_list("player", flat=True))
            yield from ((tournament, problem) for problem in carry_problems(progress, late))
        except (Refusal, KeyError, TypeError, ValueError, IndexError) as error:
            yield tournament, f"what is stored of it can't be read ({error!r})"


def carry_problems(progress: Progress, late: Collection[int]) -> Iterator[str]:
    last = len(progress.format.stages) - 1
    if progress.format.stages[last].kind != Kind.FREEZE_OUT:
        return
    closed: list[Played] = []
    for level, grouped in groupby(progress.tables_of(last), attrgetter("step")):
        tables = list(grouped)
        if not all(table.counts for table in closed):
            yield f"level {level} opened from a match that is not finished"
        had_seats = {player for table in closed for player in table.players}
        may_sit = {*had_seats, *(late if level == 2 else ())}
        seating = {table.number: table.players for table in tables}
        due = openings(closed, seating, (closed or tables)[0].state.rules)
        for table in tables:
            state, place = table.state, f"table {table.number} of level {level} (match {table.match})"
            found = [state.starting_chips(seat) for seat in range(state.seats)], state.opening and state.opening.pots
            if found != (list(due[table.number].chips), due[table.number].pots):
                yield f"{place} opened with other stacks or pots than were carried to it"
            if closed and not may_sit.issuperset(table.players):
                yield f"{place} seats someone who was not in the level before"
        closed = tables
