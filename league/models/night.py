from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from engine.rules import Rules
from league.models.player import Player
from league.models.season import Season
from league.models.stage import InStage, table_name
from tables.facts import Fact, fact
from tables.keys import new_key
from tables.models import Match, Seat, TableCode
from tables.models.locking import LockingManager

if TYPE_CHECKING:
    from league.models.tournament import Tournament


class Night(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        CLOSED = "closed", _("Closed")
        CANCELLED = "cancelled", _("Cancelled")

    season = models.ForeignKey(Season, models.PROTECT, related_name="nights", verbose_name=_("season"))
    date = models.DateField(_("date"))
    starts_at = models.TimeField(_("starts at"), null=True, blank=True)  # on the club's clock
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    # Played to its end, but unlike a closed night not locked. `league.nights.closing.is_over` has the whole test.
    over = models.BooleanField(default=False, db_default=False, editable=False)
    rule_changes = models.JSONField(default=dict, blank=True)  # laid over the season's rules
    weight = models.DecimalField(_("weight"), max_digits=4, decimal_places=2, default=1)  # 0 is a friendly
    title = models.CharField(_("title"), max_length=100, blank=True)
    venue = models.CharField(_("venue"), max_length=200, blank=True)
    note = models.CharField(_("note"), max_length=1000, blank=True)

    planned_for = models.DateField(null=True, editable=False)  # the date that it had before it was first moved
    cancelled_by_closing = models.BooleanField(default=False, editable=False)  # so it returns if the season reopens
    # What calendars know it by, and how many times they have had to change it.
    uid = models.CharField(max_length=64, default=new_key, editable=False)
    sequence = models.PositiveIntegerField(default=0, editable=False)

    objects = LockingManager["Night"]()

    class Meta:
        verbose_name = _("night")
        verbose_name_plural = _("nights")
        ordering = ["-date", "-id"]
        constraints = [models.UniqueConstraint(fields=["season", "date"], name="one_night_per_date")]

    def __str__(self) -> str:
        return date_format(self.date, "LONG_DATE_FORMAT")

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return self.season.rules.changed(self.rule_changes)

    @property
    def tournament(self) -> "Tournament":
        """At any of its evenings. An ordinary night has no such attribute."""
        return self.continuation.tournament if hasattr(self, "continuation") else self.first_of


class Table(InStage):
    """Where and when a match was played."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="tables")
    sitting = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.PROTECT, related_name="table")
    replaced = models.BooleanField(default=False)  # voided, and played again under the same number
    only_sitting = models.BooleanField(default=False, db_default=False)  # the club plays one, so its title names none

    class Meta:
        ordering = ["sitting", "number", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["night", "sitting", "number"], condition=models.Q(replaced=False), name="one_match_per_table"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return str(self.title_fact)

    @property
    def title_fact(self) -> Fact:
        if self.name:
            return fact(self.name, number=self.number, step=self.step)
        if self.only_sitting:
            return fact("only_table", number=self.number)
        return fact("table", number=self.number, sitting=self.sitting)

    @property
    def short_title(self) -> str:
        return table_name(self.name, self.number)


class Participation(models.Model):
    """Who sat in a seat. A bot's seat has none. The seat scores for `player`, even if a substitute took it over."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="participations", db_index=False)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="participation")
    player = models.ForeignKey(Player, models.PROTECT, related_name="participations")
    substitute = models.ForeignKey(Player, models.PROTECT, null=True, related_name="substitutions")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_seat_per_player")]

    def __str__(self) -> str:
        return f"{self.player} at {self.table}"


class TableCard(models.Model):
    """The code of one physical table. It lasts the whole night, so that its card is printed once."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="cards")
    number = models.PositiveSmallIntegerField()
    code = models.OneToOneField(TableCode, models.CASCADE, related_name="card")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "number"], name="one_card_per_table")]

    def __str__(self) -> str:
        return f"card of table {self.number}"
