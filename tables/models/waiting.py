"""What has reached a match and is not on its score sheet."""

from django.db import models
from django.utils import timezone

from engine.events import EVENTS, Event
from tables.models.match import Match


class WaitingEvent(models.Model):
    """An arrival, a departure or a call of time whose round has yet to come in. See `tables.between_rounds`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="waiting")
    kind = models.CharField(max_length=20)
    seat = models.PositiveSmallIntegerField(null=True)  # null for a call of time
    after = models.PositiveIntegerField()
    by = models.CharField(max_length=200)
    assumed_at = models.DateTimeField(null=True)  # as on an entry

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind} after round {self.after}"


class EarlyCall(models.Model):
    """Time was called on a sitting while this match had no round entered. See `tables.moments`."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="early_call")
    after_round_in_play = models.BooleanField()  # or else where the match stood
    by = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"early call of match {self.pk}"


class KeptReport(models.Model):
    """What someone entered and the match couldn't take. It stays until a person decides. See `tables.kept`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="kept")
    kind = models.CharField(max_length=20)
    round = models.PositiveIntegerField()  # 0 unless it is a round
    event_json = models.JSONField()
    key = models.CharField(max_length=64, blank=True)  # a digest of its idempotency key, which a mended copy shares
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["match", "round", "id"]

    def __str__(self) -> str:
        return f"kept {self.kind} {self.round}"

    @property
    def event(self) -> Event:
        return EVENTS[self.kind].from_json(self.event_json)


class Receipt(models.Model):
    """Says that the request with this idempotency key has been carried out."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=64)  # a digest

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "key"], name="one_receipt_per_key")]

    def __str__(self) -> str:
        return f"receipt {self.pk}"
