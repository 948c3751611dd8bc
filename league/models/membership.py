"""What an organiser has decided about one player in one season."""

from django.db import models

from league.models.night import Night
from league.models.player import Player
from league.models.season import Season
from league.names import MAX_NAME_LENGTH


class Membership(models.Model):
    """A player who has none is an ordinary member, in no group."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    guest = models.BooleanField(default=False)
    group = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # a division or a team

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_membership_per_season")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"

    def absorb(self, other: "Membership") -> None:
        self.group = self.group or other.group


class Adjustment(models.Model):
    """Points added or taken by hand."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="adjustments")
    player = models.ForeignKey(Player, models.PROTECT, related_name="adjustments")
    night = models.ForeignKey(Night, models.PROTECT, null=True, related_name="adjustments")
    points = models.DecimalField(max_digits=8, decimal_places=2)
    reason = models.CharField(max_length=200)
    # For one that belongs to no night: the latest night played when it was made. Null is the season's start.
    counts_from = models.DateField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.points:+} for {self.player}"
