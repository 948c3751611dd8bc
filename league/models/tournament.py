"""What a night needs to be a tournament. Its stages' tables and sittings are those of any night, with a `stage`."""

from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from league.formats import Format
from league.models.night import Night
from league.models.player import Player


class Tournament(models.Model):
    class Style(models.TextChoices):
        CHAMPIONSHIP = "championship", _("Championship")
        FREEZE_OUT = "freeze_out", _("Freeze-out")
        PLAY_OFF = "play_off", _("Season play-off")

    night = models.OneToOneField(Night, models.CASCADE, related_name="tournament")
    format_json = models.JSONField()

    # What the organiser asked a proposal for, so that one can be made again for those who turn up.
    style = models.CharField(max_length=20, choices=Style, blank=True)
    expected = models.PositiveSmallIntegerField(null=True)
    minutes = models.PositiveSmallIntegerField(null=True)

    time_called = models.BooleanField(default=False)  # it ends with the sitting that was being played
    announced = models.BooleanField(default=False)  # the wall may show the podium

    def __str__(self) -> str:
        return f"tournament of {self.night}"

    @cached_property
    def format(self) -> Format:
        return Format.from_json(self.format_json)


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
