from django.db import models
from django.urls import reverse
from django.utils import timezone

from tables.keys import new_key
from tables.models.match import Match, Seat


class DealtTable(models.Model):
    """What the server knows, as dealer, that is not on the score sheet. Changed only under the match's lock."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="dealing")
    practice = models.BooleanField(default=False)  # gives hints
    move_seconds = models.PositiveSmallIntegerField(default=45)
    round_json = models.JSONField(null=True)  # holds the hidden cards: only tables.dealt.game reads it
    shown_at = models.DateTimeField(default=timezone.now)  # when screens will have shown every card played so far
    deadline = models.DateTimeField(null=True)  # for the people who must move
    due_at = models.DateTimeField(null=True)  # when a worker must next look; null while paused, and after the end
    for_people = models.BooleanField(default=False)  # someone is watching the clock, so this goes before bots' tables
    seen_version = models.PositiveIntegerField(default=0)  # of the match; behind if someone else has changed it

    def __str__(self) -> str:
        return f"dealing of match {self.pk}"


class SeatLink(models.Model):
    """The way to a person's seat or, with no seat, to a spectator's view."""

    table = models.ForeignKey(DealtTable, models.CASCADE, related_name="links")
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="link")
    key = models.CharField(max_length=32, unique=True, default=new_key)
    device = models.CharField(max_length=64, blank=True)  # a digest of the secret given to the device that holds it
    moved_in = models.JSONField(default=list)  # the rounds in which the seat went to another device
    away = models.BooleanField(default=False)  # a bot moves for them

    def __str__(self) -> str:
        return f"seat link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("seat", args=[self.key])
