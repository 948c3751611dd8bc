"""A sitting's seating: whom it was drawn from, where each sits, and how a tie for its last seats was settled."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models.night import Night
from league.models.player import Player
from league.models.stage import InStage, sitting_name


@dataclass
class Seating:
    """A sitting's `Candidate` rows as plain values. A player is their id."""

    ranks: dict[int, int] = field(default_factory=dict)  # of all who could be seated, before any cut
    taken: dict[int, int] = field(default_factory=dict)  # the same, of those who made the cut
    away: list[int] = field(default_factory=list)  # still in the tournament, but not here
    tied: list[int] = field(default_factory=list)  # level for the last seats
    tables: list[list[int]] = field(default_factory=list)  # one that a freeze-out has broken is empty
    drawn: list[int] = field(default_factory=list)  # whose table was decided by lot
    later: list[list[list[int]]] = field(default_factory=list)  # Mix's plan for the sittings after this one

    @property
    def by_number(self) -> dict[int, list[int]]:
        return {number: players for number, players in enumerate(self.tables, 1) if players}

    @classmethod
    def from_rows(cls, candidates: Iterable["Candidate"]) -> "Seating":
        rows = sorted(candidates, key=lambda row: (row.seat or 0, row.player_id))
        ranks = {row.player_id: row.rank for row in rows if row.rank is not None}
        planned = max((len(row.later_tables) for row in rows), default=0)
        return cls(
            ranks=ranks,
            taken={row.player_id: ranks.get(row.player_id, 0) for row in rows if row.taken},
            away=[row.player_id for row in rows if row.away],
            tied=sorted(row.player_id for row in rows if row.tied),
            tables=_tables((row.player_id, row.table) for row in rows),
            drawn=sorted(row.player_id for row in rows if row.drawn),
            later=[
                _tables((row.player_id, row.later_tables[ahead]) for row in rows if ahead < len(row.later_tables))
                for ahead in range(planned)
            ],
        )

    def to_rows(self, sitting: "Sitting") -> list["Candidate"]:
        seats = {who: (number, seat) for number, table in self.by_number.items() for seat, who in enumerate(table)}
        later = [{who: number for number, table in enumerate(plan, 1) for who in table} for plan in self.later]
        ranks, away, tied, drawn = self.ranks or self.taken, set(self.away), set(self.tied), set(self.drawn)
        return [
            Candidate(
                sitting=sitting,
                player_id=who,
                rank=ranks.get(who),
                taken=who in self.taken,
                away=who in away,
                tied=who in tied,
                table=seats[who][0] if who in seats else None,
                seat=seats[who][1] if who in seats else None,
                drawn=who in drawn,
                later_tables=[plan.get(who) for plan in later],
            )
            for who in {*ranks, *self.taken, *away, *seats}
        ]


def _tables(numbers: Iterable[tuple[int, int | None]]) -> list[list[int]]:
    tables = defaultdict(list)
    for player, number in numbers:
        tables[number or 0].append(player)
    return [tables[number] for number in range(1, max(tables, default=0) + 1)]


def _part_of_seating(name: str) -> Any:
    return property(lambda self: getattr(self.seating, name), lambda self, value: setattr(self.seating, name, value))


class Sitting(InStage):
    """A seating that the console made. It is a draft until it is started, and then its tables are the truth."""

    class Method(models.TextChoices):
        MIX = "mix", _("Mix: meet new people")
        NIGHT_ORDER = "night_order", _("By tonight's standing")
        SEASON_ORDER = "season_order", _("By the season's standing")
        BY_GROUP = "by_group", _("By group: each plays among themselves")
        NIGHT_FINAL = "night_final", _("Top table of tonight's best (counts as any match)")
        SEASON_FINAL = "season_final", _("Top table of the season's best (counts as any match)")

    night = models.ForeignKey(Night, models.CASCADE, related_name="sittings")
    number = models.PositiveSmallIntegerField(null=True)  # null for the draft
    method = models.CharField(max_length=20, choices=Method)
    by_lot = models.BooleanField(default=False)  # a tie for its last seats went to lots, and not to the organiser

    minutes = models.PositiveSmallIntegerField(default=0)
    clock_from = models.DateTimeField(default=timezone.now)  # moved on by the length of each pause
    paused_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "number"], name="one_sitting_per_number"),
            models.UniqueConstraint(fields=["night"], condition=models.Q(number=None), name="one_draft_per_night"),
        ]

    def __str__(self) -> str:
        return f"sitting {self.number or 'draft'} of {self.night}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Its seating is saved with it, if that has been read or set."""
        super().save(*args, **kwargs)
        if "seating" in self.__dict__:
            Candidate.objects.filter(sitting=self).delete()
            Candidate.objects.bulk_create(self.seating.to_rows(self))

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        self.__dict__.pop("seating", None)
        super().refresh_from_db(*args, **kwargs)

    @cached_property
    def seating(self) -> Seating:
        return Seating.from_rows(self.candidates.all()) if self.pk else Seating()

    @property
    def stage_title(self) -> str:
        return sitting_name(self.name, self.step)

    @property
    def seconds_played(self) -> int:
        return int(((self.paused_at or timezone.now()) - self.clock_from).total_seconds())

    # The seating, under the names that outside programs know it by.

    tables = _part_of_seating("tables")
    drawn = _part_of_seating("drawn")
    later = _part_of_seating("later")

    @property
    def made_for(self) -> list[list[int]]:
        return sorted(map(list, self.seating.taken.items()))

    @made_for.setter
    def made_for(self, pairs: Any) -> None:
        self.seating.taken = dict(pairs)

    @property
    def cut(self) -> dict[str, Any] | None:
        ranks = sorted(map(list, self.seating.ranks.items()))
        return None if self.stage is None else {"ranks": ranks, "tied": self.seating.tied, "by_lot": self.by_lot}

    @cut.setter
    def cut(self, cut: dict[str, Any] | None) -> None:
        if cut:
            self.seating.ranks, self.seating.tied, self.by_lot = dict(cut["ranks"]), cut["tied"], cut["by_lot"]


class Candidate(models.Model):
    """One player's part in a sitting's `Seating`, which explains the fields."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="candidates", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="candidacies")
    rank = models.PositiveIntegerField(null=True)
    taken = models.BooleanField(default=False)
    away = models.BooleanField(default=False)
    tied = models.BooleanField(default=False)
    table = models.PositiveSmallIntegerField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    drawn = models.BooleanField(default=False)
    later_tables = models.JSONField(default=list)  # their table's number in each sitting that Mix has planned

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sitting", "player"], name="one_candidate_per_player")]

    def __str__(self) -> str:
        return f"{self.player} for {self.sitting}"

    def absorb(self, other: "Candidate") -> None:
        """The record that got further stands."""

        def got_to(row: Candidate) -> tuple[float, ...]:
            return row.table is not None, row.taken, not row.away, -(row.rank or math.inf)

        if got_to(other) > got_to(self):
            for name in ("rank", "taken", "away", "tied", "table", "seat", "drawn", "later_tables"):
                setattr(self, name, getattr(other, name))


class TieBreak(models.Model):
    """How someone fared in a tie for the last seats. It outlives the draft, so that whoever won stays through."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="tie_breaks", db_index=False)  # a tournament's first
    stage = models.PositiveSmallIntegerField(null=True)  # null for an ordinary night's top table
    player = models.ForeignKey(Player, models.CASCADE, related_name="tie_breaks")
    # 1 if they were put through at once, 2 if when another seat came free, and so on. Null for those still out.
    turn = models.PositiveSmallIntegerField(null=True)
    by_lot = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "stage", "player"], name="one_tie_break_per_stage"),
            models.UniqueConstraint(
                fields=["night", "player"], condition=models.Q(stage=None), name="one_tie_break_per_night"
            ),
        ]

    def __str__(self) -> str:
        return f"tie of {self.player}"

    def absorb(self, other: "TieBreak") -> None:
        self.turn = min(filter(None, (self.turn, other.turn)), default=None)
