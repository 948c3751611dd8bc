"""Where a table or a sitting stands in a tournament, and what it is called there."""

from django.db import models
from django.utils.translation import gettext as _

from tables.facts import fact


class Name(models.TextChoices):
    """Each is also the kind of the fact that is its tables' title. Qualifying has none."""

    HEAT = "heat"
    QUARTER_FINAL = "quarter_final"
    SEMI_FINAL = "semi_final"
    FINAL = "final"
    LEVEL = "level"


class InStage(models.Model):
    stage = models.PositiveSmallIntegerField(null=True)  # from 0; null on an ordinary night
    step = models.PositiveSmallIntegerField(default=1, db_default=1)  # the stage's own sitting or level
    name = models.CharField(max_length=20, choices=Name, blank=True, default="", db_default="")

    class Meta:
        abstract = True


def table_name(name: str, number: int) -> str:
    """Among the tables of its own sitting."""
    return _("Table %(number)s") % {"number": number} if name in ("", Name.LEVEL) else str(fact(name, number=number))


def sitting_name(name: str, step: int) -> str:
    return {
        "": _("Qualifying, sitting %(step)s") % {"step": step},
        "heat": _("Heats"),
        "quarter_final": _("Quarter-finals"),
        "semi_final": _("Semi-finals"),
        "final": _("Final"),
        "level": _("Level %(step)s") % {"step": step},
    }[name]
