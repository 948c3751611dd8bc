"""What running a night needs besides its tables: who is there, and how many sittings of what size are planned."""

from django.db import models

from league.models.night import Night, Table
from league.models.player import Player
from league.models.seating import Sitting as Sitting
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

    def absorb(self, other: "Attendance") -> None:
        """The later answer stands, and a second yes keeps the first one's place in the queue."""
        answers = sorted((each for each in (self, other) if each.coming is not None), key=Attendance.answered_at)
        if answers:
            first = next(each for each in answers if each.coming == answers[-1].coming)
            self.coming, self.replied_at = first.coming, first.replied_at
        if other.here or self.here is None:
            self.here, self.back_from_id = other.here, other.back_from_id or self.back_from_id

    def answered_at(self) -> float:
        return self.replied_at.timestamp() if self.replied_at else 0


class NightPlan(models.Model):
    night = models.OneToOneField(Night, models.CASCADE, related_name="programme")  # its released name
    table_size = models.PositiveSmallIntegerField(default=5)
    sittings = models.PositiveSmallIntegerField(default=3)
    minutes = models.PositiveSmallIntegerField(default=40)  # for each sitting; with 0 the clock counts up
    capacity = models.PositiveSmallIntegerField(null=True)
    door_key = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001  (of the QR code at the door)
    version = models.PositiveIntegerField(default=0)  # moves with attendance, drafts and the clock, for polling

    class Meta:
        db_table = "league_programme"

    def __str__(self) -> str:
        return f"plan of {self.night}"


class Programme(NightPlan):
    """`NightPlan`, as outside programs know it."""

    class Meta:
        proxy = True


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
