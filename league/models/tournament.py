"""A tournament and its evenings. Its stages' tables and sittings are those of any night, with a `stage`."""

from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.formats import Format
from league.models.night import Night
from league.models.player import Player

MAX_TOURNAMENT_NAME = 100


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def at(self, night: Night | int) -> "TournamentQuerySet":
        """The one that has this night among its evenings, if any has."""
        continued = Continuation.objects.filter(night=night).values("tournament")
        return self.filter(models.Q(night=night) | models.Q(pk__in=continued))


class Tournament(models.Model):
    class Style(models.TextChoices):
        CHAMPIONSHIP = "championship", _("Championship")
        FREEZE_OUT = "freeze_out", _("Freeze-out")
        PLAY_OFF = "play_off", _("Season play-off")

    # Its first evening. `Night.tournament` answers at any of them.
    night = models.OneToOneField(Night, models.CASCADE, related_name="first_of", related_query_name="tournament")
    name = models.CharField(max_length=MAX_TOURNAMENT_NAME, blank=True, default="", db_default="")
    format_json = models.JSONField()

    # What the organiser asked a proposal for, so that one can be made again for those who turn up.
    style = models.CharField(max_length=20, choices=Style, blank=True)
    expected = models.PositiveSmallIntegerField(null=True)
    minutes = models.PositiveSmallIntegerField(null=True)  # of each evening
    evenings_planned = models.PositiveSmallIntegerField(default=1, db_default=1)
    breaks = models.JSONField(default=list)  # the `stage` and `step` with which each later evening is meant to begin

    time_called = models.BooleanField(default=False)  # it ends with the sitting that was being played
    announced = models.BooleanField(default=False)  # the wall may show the podium

    objects = TournamentQuerySet.as_manager()

    def __str__(self) -> str:
        return f"tournament of {self.night}"

    def get_absolute_url(self) -> str:
        return reverse("standings:tournament", args=[self.night.season_id, self.pk])

    @property
    def display_name(self) -> str:
        return self.name or self.night.title or self.get_style_display() or gettext("Tournament")

    @cached_property
    def evenings(self) -> list[Night]:
        """In order. A later one that was cancelled is none of them, until it is restored."""
        later = (each.night for each in self.continuations.all())
        held = (night for night in later if night.status != Night.Status.CANCELLED)
        return [self.night, *sorted(held, key=lambda night: night.date)]

    @cached_property
    def format(self) -> Format:
        return Format.from_json(self.format_json)


class ContinuationManager(models.Manager["Continuation"]):
    def get_queryset(self) -> models.QuerySet["Continuation"]:
        return super().get_queryset().select_related("night")


class Continuation(models.Model):
    """A later evening of a tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="continuations")
    night = models.OneToOneField(Night, models.CASCADE, related_name="continuation")

    objects = ContinuationManager()

    def __str__(self) -> str:
        return f"{self.tournament}, continued on {self.night}"


class Entrant(models.Model):
    """What a tournament knows of a player that its tables don't say. Most players need no row."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entrants")
    seed = models.PositiveIntegerField(null=True)  # their rank in the season when the first draw was made
    late = models.BooleanField(default=False)  # checked in during a freeze-out's first level
    forfeited = models.BooleanField(default=False)  # had gone home with chips when time was called

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entrant_per_player")]

    def __str__(self) -> str:
        return f"{self.player} in the {self.tournament}"

    def absorb(self, other: "Entrant") -> None:
        self.seed = min(filter(None, (self.seed, other.seed)), default=None)
        self.late, self.forfeited = self.late or other.late, self.forfeited or other.forfeited
