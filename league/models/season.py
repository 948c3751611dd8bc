from django.db import models
from django.utils.translation import gettext_lazy as _

from engine.rules import Rules
from league import schemes
from league.names import MAX_NAME_LENGTH
from tables.models.locking import LockingManager


class Season(models.Model):
    Scheme = schemes.Scheme

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, unique=True)
    rules_json = models.JSONField(default=dict, blank=True)
    scheme = models.CharField(_("points scheme"), max_length=20, choices=Scheme, default=Scheme.OPPONENTS_BEATEN)
    place_points = models.JSONField(_("points by place"), default=list, blank=True)
    attendance_points = models.DecimalField(_("points for attending"), max_digits=6, decimal_places=2, default=0)
    best_nights = models.PositiveSmallIntegerField(_("best nights counted"), null=True, blank=True)
    group_best = models.PositiveSmallIntegerField(_("members counted in a group"), null=True, blank=True)
    published = models.BooleanField(_("published"), default=False)
    closed = models.BooleanField(_("closed"), default=False)

    objects = LockingManager["Season"]()

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return Rules.from_json(self.rules_json)
