from django.db import models
from django.utils import timezone

from tables.facts import Things
from tables.models.sentence_fields import SentenceCharField, SentenceTextField


class Change(models.Model):
    """Who changed what, when and why. A line with no facts has only its text."""

    at = models.DateTimeField(default=timezone.now)
    by = SentenceCharField(max_length=200)
    by_fact = models.JSONField(null=True)
    what = SentenceTextField()
    what_fact = models.JSONField(null=True)
    reason = models.TextField(blank=True)
    match = models.ForeignKey("Match", models.PROTECT, null=True, related_name="changes")

    things: "Things | None" = None  # the rows that its facts mention, if they were fetched for a whole page

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.what
