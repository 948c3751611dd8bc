"""Where a tournament stands, and whom its next sitting is for. It adds a fixed few queries to each evening's Room."""

import datetime
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from django.db.models import Prefetch
from django.utils.translation import gettext as _

from engine.errors import Conflict
from engine.rules import Rules
from league.formats import MOST_PLAYERS, Kind, Stage
from league.models import Candidate, Night, Player, Sitting, Table, Tournament
from league.nights.room import Room
from league.standings.rows import season_scope, standings_of
from league.standings.stages import Played, Progress, Ranks, Step, with_the_unranked_last
from league.standings.tournaments import progress_from
from league.tournaments.cuts import Doubt, doubt


class Upset(NamedTuple):
    """A correction has changed who should be in a stage that has begun."""

    sitting: Sitting  # the stage's first
    gaining: list[int]  # left out, and now above the cut or level at it
    losing: list[int]  # seated, and now below it or level at it
    doubt: Doubt


class TournamentRoom:
    """A whole tournament, as seen from one of its evenings. Who is here means here on that evening."""

    def __init__(self, room: Room, tournament: Tournament) -> None:
        self.room, self.night, self.tournament, self.format = room, room.night, tournament, tournament.format

    @classmethod
    def find(cls, room: Room) -> "TournamentRoom | None":
        tournament = Tournament.objects.at(room.night).select_related("night").first()
        return cls(room, tournament) if tournament else None

    @classmethod
    def of(cls, night: Night) -> "TournamentRoom":
        if found := cls.find(Room(night)):
            return found
        raise Conflict(_("This night is not a tournament."))

    @cached_property
    def rooms(self) -> list[Room]:
        """Of all its evenings."""
        return [self.room if night == self.night else Room(night) for night in self.tournament.evenings]

    @cached_property
    def tables(self) -> list[Table]:
        return [table for room in self.rooms for table in room.tables]

    @property
    def goes_on_at(self) -> Night | None:
        """Its last evening so far, if that is a later one than this. Only there can a sitting be seated."""
        last = self.tournament.evenings[-1]
        return last if last.date > self.night.date else None

    @cached_property
    def progress(self) -> Progress:
        seated = {
            table.pk: [
                (each.player_id, each.seat.place)
                for each in sorted(table.participations.all(), key=lambda each: each.seat.number)
            ]
            for table in self.tables
        }
        return progress_from([self.tournament], self.tables, seated)[self.tournament]

    @cached_property
    def counted_on(self) -> set[int]:
        """Those who are taken to be there for the next sitting. Until its evening is under way, that is everyone."""
        if self.goes_on_at or not (self.room.sitting_number or self.room.draft):
            return set(self.players)
        return {player.pk for player in self.room.present} | self.stand_ins.keys()

    @cached_property
    def abandoned_stacks(self) -> dict[int, int]:
        """Between two levels, those of players who have gone home. The next level gives them to the bank."""
        step = self.progress.upcoming
        stacks = self.progress.stacks if step and self.carries_over(step) and not self.progress.missing else {}
        gone = {who: chips for who, chips in stacks.items() if who not in self.counted_on}
        return gone if len(gone) < len(stacks) else {}

    @cached_property
    def progress_of_those_here(self) -> Progress:
        """For showing: the order as it will be once those stacks have gone."""
        gone = self.abandoned_stacks
        return replace(self.progress, forfeited={*self.progress.forfeited, *gone}) if gone else self.progress

    @cached_property
    def sittings(self) -> list[Sitting]:
        """Those that have begun. Only the first of each stage comes with its seating."""
        of_cuts = Candidate.objects.filter(sitting__step=1)
        begun = Sitting.objects.filter(night__in=self.tournament.evenings, number__isnull=False, stage__isnull=False)
        return list(begun.order_by("stage", "step").prefetch_related(Prefetch("candidates", of_cuts)))

    @cached_property
    def players(self) -> dict[int, Player]:
        """Everyone who has been to any of its evenings."""
        return {player.pk: player for room in (*self.rooms, self.room) for player in (*room.attendances, *room.places)}

    @cached_property
    def seeds(self) -> dict[int, int]:
        """The season's ranks before its first evening. The first draw fixes them."""
        if self.progress.tables or not self.format.seeding:
            return dict(self.progress.seeds)
        scope = season_scope(self.night.season, after=self.tournament.night.date - datetime.timedelta(days=1))
        return {row.player_id: row.rank for row in standings_of(scope).rows}

    @cached_property
    def stand_ins(self) -> dict[int, Player]:
        """In a freeze-out, whoever took over a seat plays its stack on, until its owner is back."""
        present, stacks = set(self.room.present), self.progress.stacks
        latest = {table.match for table in self.progress.latest}
        return {
            seat.player_id: seat.substitute
            for table in self.tables
            if table.match_id in latest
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
        return self.stage_of(step).rules_over(closed[0].state.rules if closed else self.usual_rules, step.step)

    @property
    def usual_rules(self) -> Rules:
        """An evening with no rules of its own plays by those of the one before."""
        so_far = [night for night in self.tournament.evenings if night.date < self.night.date] + [self.night]
        return next((night for night in reversed(so_far) if night.rule_changes), self.night).rules

    def needs_results(self, step: Step) -> bool:
        stage = self.stage_of(step)
        return not (stage.kind == Kind.QUALIFYING and stage.seating == "mix" and step.step > 1)

    def still_in(self, step: Step) -> Ranks:
        """All who have a claim to a seat in it, here or not, with their rank or between levels their chips."""
        progress = self.progress
        if self.carries_over(step):
            late = self.tournament.entrants.filter(late=True).values_list("player", flat=True) if step.step == 2 else ()
            sat = {*progress.order, *(player.pk for player in self.stand_ins.values())}
            return progress.stacks | {who: self.rules_for(step).chips for who in late if who not in sat}
        if step.stage and step.step == 1:
            return progress.entitled_to(step.stage)
        return with_the_unranked_last(progress.order, progress.seated_in(step.stage))

    def is_open_to_all(self, step: Step) -> bool:
        return not self.progress.tables or self.format.admits_latecomers(*step)

    def candidates(self, step: Step) -> Ranks:
        """Those who are here and may be seated next, before any cut, with what the seating goes by.

        That is their rank, or between levels their chips. To Mix, all are level.
        """
        here = {player.pk for player in self.room.present}
        if self.is_open_to_all(step):
            ranks = with_the_unranked_last(self.progress.order if self.progress.tables else self.seeds, here)
        else:
            ranks = {who: rank for who, rank in self.still_in(step).items() if who in here or who in self.stand_ins}
        return ranks if self.needs_results(step) else dict.fromkeys(ranks, 1)

    def deserving(self, sitting: Sitting) -> Ranks:
        """Whom a stage that has begun would be seated from now, with the same people here as then."""
        away = set(sitting.seating.away)
        return {who: rank for who, rank in self.progress.entitled_to(sitting.stage or 0).items() if who not in away}

    @cached_property
    def upsets(self) -> list[Upset]:
        found = []
        for sitting in self.sittings:
            stage = sitting.stage or 0
            if not stage or sitting.step > 1 or self.format.admits_latecomers(stage, 1):
                continue
            if any(table.stage < stage for table in self.progress.missing):
                continue
            seated, taken = self.progress.seated_in(stage), sitting.seating.taken.keys()
            taken_out = taken - seated  # by the organiser
            then, now = (
                {who: rank for who, rank in ranks.items() if who not in taken_out}
                for ranks in (sitting.seating.ranks, self.deserving(sitting))
            )
            seats = (self.format.stages[stage].players or MOST_PLAYERS) + len(seated) - len(taken)
            if differs := doubt(then, now, seated, seats):
                gaining = differs.due + [who for who in differs.level if who not in seated]
                losing = [who for who in differs.level if who in seated] + differs.undue
                found.append(Upset(sitting, gaining, losing, differs))
        return found
