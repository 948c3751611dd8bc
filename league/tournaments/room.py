"""Where a tournament stands, and whom its next sitting is for. It adds a fixed few queries to the night's Room."""

import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from engine.errors import Conflict
from engine.rules import Rules
from league.formats import Kind, Stage
from league.models import Night, Player, Sitting, Tournament
from league.nights.room import Room
from league.standings.rows import season_scope, standings_of
from league.standings.stages import Played, Progress, Ranks, Step
from league.standings.tournaments import progress_from
from league.tournaments.cuts import upset


class Upset(NamedTuple):
    """A correction has changed who should be in a stage that has begun."""

    sitting: Sitting  # the stage's first
    gaining: list[int]
    losing: list[int]


def cut_of(sitting: Sitting) -> dict[str, Any]:
    """How a tournament's sitting chose its players. `league.tournaments.drafting` has the keys."""
    assert sitting.cut is not None
    return sitting.cut


class TournamentRoom:
    def __init__(self, room: Room, tournament: Tournament) -> None:
        self.room, self.night, self.tournament, self.format = room, room.night, tournament, tournament.format

    @classmethod
    def find(cls, room: Room) -> "TournamentRoom | None":
        tournament = Tournament.objects.filter(night=room.night).first()
        return cls(room, tournament) if tournament else None

    @classmethod
    def of(cls, night: Night) -> "TournamentRoom":
        if found := cls.find(Room(night)):
            return found
        raise Conflict(_("This night is not a tournament."))

    @cached_property
    def progress(self) -> Progress:
        seated = {
            table.pk: [
                (each.player_id, each.seat.place)
                for each in sorted(table.participations.all(), key=lambda each: each.seat.number)
            ]
            for table in self.room.tables
        }
        return progress_from([self.tournament], self.room.tables, seated)[self.tournament]

    @cached_property
    def sittings(self) -> list[Sitting]:
        """Those that have begun."""
        return list(self.night.sittings.exclude(number=None).order_by("number"))

    @cached_property
    def players(self) -> dict[int, Player]:
        """Everyone who has been here."""
        return {player.pk: player for player in (*self.room.attendances, *self.room.places)}

    @cached_property
    def seeds(self) -> dict[int, int]:
        """The season's ranks before this night. The first draw fixes them."""
        if self.progress.tables or not self.format.seeding:
            return dict(self.progress.seeds)
        scope = season_scope(self.night.season, after=self.night.date - datetime.timedelta(days=1))
        return {row.player_id: row.rank for row in standings_of(scope).rows}

    @cached_property
    def stand_ins(self) -> dict[int, Player]:
        """In a freeze-out, whoever took over a seat plays its stack on, until its owner is back."""
        present, stacks = set(self.room.present), self.progress.stacks
        return {
            seat.player_id: seat.substitute
            for table in self.room.current_tables
            for seat in table.participations.all()
            if seat.substitute and seat.substitute in present and seat.player not in present
            if seat.substitute.pk not in stacks and table.match.state.opening
        }

    def stage_of(self, step: Step) -> Stage:
        return self.format.stages[step.stage]

    def carries_over(self, step: Step) -> bool:
        return self.stage_of(step).kind == Kind.FREEZE_OUT and step.step > 1

    def closed_before(self, step: Step) -> list[Played]:
        """The tables whose stacks and pots this level opens with."""
        tables = self.progress.tables_of(step.stage) if self.carries_over(step) else []
        return [table for table in tables if table.step == step.step - 1]

    def rules_for(self, step: Step) -> Rules:
        """A freeze-out keeps the rules that it began with, as a match does."""
        closed = self.closed_before(step)
        return self.stage_of(step).rules_over(closed[0].state.rules if closed else self.night.rules, step.step)

    def needs_results(self, step: Step) -> bool:
        stage = self.stage_of(step)
        return not (stage.kind == Kind.QUALIFYING and stage.seating == "mix" and step.step > 1)

    def candidates(self, step: Step) -> Ranks:
        """Those who are here and may be seated next, before any cut, with what the seating goes by.

        That is their rank, or between levels their chips. To Mix, all are level.
        """
        here, progress = {player.pk for player in self.room.present}, self.progress
        if self.carries_over(step):
            stacks = {who: chips for who, chips in progress.stacks.items() if who in here or who in self.stand_ins}
            late = self.tournament.entrants.filter(late=True).values_list("player", flat=True) if step.step == 2 else ()
            new = here - progress.order.keys() - {player.pk for player in self.stand_ins.values()}
            return stacks | {who: self.rules_for(step).chips for who in late if who in new}
        order = progress.order if progress.tables else self.seeds
        if not progress.tables or self.format.admits_latecomers(*step):
            pool = here
        elif step.step == 1 and self.stage_of(step).players:
            pool = here & {*order, *progress.seated_in(step.stage - 1)}  # the next takes an absentee's seat
        else:
            pool = here & progress.seated_in(step.stage - (step.step == 1))
        unranked = max(order.values(), default=0) + 1
        return {who: order.get(who, unranked) if self.needs_results(step) else 1 for who in sorted(pool)}

    @cached_property
    def upsets(self) -> list[Upset]:
        found = []
        for sitting in self.sittings:
            stage = sitting.stage or 0
            if stage and sitting.step == 1 and not any(table.stage < stage for table in self.progress.missing):
                now, seated = self.progress.order_after(stage - 1), self.progress.seated_in(stage)
                gaining, losing = upset(dict(cut_of(sitting)["ranks"]), now, seated)
                found += [Upset(sitting, gaining, losing)] if gaining else []
        return found
