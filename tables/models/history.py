from django.db import models
from django.utils import timezone


class Change(models.Model):
    """Who changed what, when and why."""

    at = models.DateTimeField(default=timezone.now)
    by = models.CharField(max_length=200)
    what = models.TextField()
    reason = models.TextField(blank=True)
    match = models.ForeignKey("Match", models.PROTECT, null=True, related_name="changes")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.what
