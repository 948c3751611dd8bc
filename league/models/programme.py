"""What running a night needs besides its tables: who is there, how they are seated, and the clock."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models.night import Night, Table
from league.models.player import Player
from league.models.stage import InStage, sitting_name
from league.names import MAX_NAME_LENGTH
from tables.keys import new_key


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="attendances", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances")
    coming = models.BooleanField(null=True)  # their own answer, if they gave one
    replied_at = models.DateTimeField(null=True)  # when a night is full, the earlier yes has the place
    here = models.BooleanField(null=True)  # null until they check in, and false once they have gone
    back_from = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")  # left it, and came back

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_attendance_per_night")]

    def __str__(self) -> str:
        return f"{self.player} on {self.night}"


class Programme(models.Model):
    night = models.OneToOneField(Night, models.CASCADE, related_name="programme")
    table_size = models.PositiveSmallIntegerField(default=5)
    sittings = models.PositiveSmallIntegerField(default=3)
    minutes = models.PositiveSmallIntegerField(default=40)  # for each sitting; with 0 the clock counts up
    capacity = models.PositiveSmallIntegerField(null=True)
    door_key = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001  (of the QR code at the door)
    version = models.PositiveIntegerField(default=0)  # moves with attendance, drafts and the clock, for polling

    def __str__(self) -> str:
        return f"programme of {self.night}"


class Arrival(models.Model):
    """Someone who scanned the code at the door. See `league.nights.arrivals`."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="arrivals")
    key = models.CharField(max_length=32, unique=True, default=new_key)  # of the page on their phone
    typed = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # emptied once they are admitted or turned away
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="arrivals")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"arrival {self.pk}"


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

    # In these, a player is their id.
    tables = models.JSONField()
    made_for = models.JSONField()  # [player, rank] of everyone present, to tell when the draft is out of date
    drawn = models.JSONField(default=list)  # players whose table was decided by lot
    later = models.JSONField(default=list)  # Mix's plan for the sittings after this one
    cut = models.JSONField(null=True)  # how a stage of a tournament chose its players: see league.tournaments.drafting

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

    @property
    def stage_title(self) -> str:
        return sitting_name(self.name, self.step)

    @property
    def seconds_played(self) -> int:
        return int(((self.paused_at or timezone.now()) - self.clock_from).total_seconds())
