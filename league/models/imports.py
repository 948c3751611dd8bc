from django.db import models
from django.utils import timezone

from league.models.season import Season
from league.names import MAX_NAME_LENGTH
from tables.models.locking import LockingManager


class Import(models.Model):
    """One file's results as they were stored, so that they can be undone as a whole. Its id is its number."""

    at = models.DateTimeField(default=timezone.now)
    by = models.CharField(max_length=200)
    file_name = models.CharField(max_length=200, blank=True)
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="imports")
    season_name = models.CharField(max_length=MAX_NAME_LENGTH)  # at the time; undoing may delete the season
    first_date = models.DateField(null=True)
    last_date = models.DateField(null=True)
    made_json = models.JSONField()  # the ids of its matches, and of the nights, players, aliases and season it added
    answers_json = models.JSONField()  # see league.sheets.remembering
    undone_at = models.DateTimeField(null=True)

    objects = LockingManager["Import"]()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"import {self.pk}"

    @property
    def match_ids(self) -> list[int]:
        return self.made_json["matches"]
