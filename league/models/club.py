from django.db import models
from django.utils.translation import gettext_lazy as _

from league.languages import ENGLISH, LANGUAGES
from league.names import MAX_NAME_LENGTH


class Club(models.Model):
    """There is one row at most. Read it with `Club.current()`."""

    name = models.CharField(_("the club's name"), max_length=MAX_NAME_LENGTH, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)  # empty for the computer's own
    language = models.CharField(_("the club's language"), max_length=10, choices=LANGUAGES, default=ENGLISH)
    # How it plays, or null if it was never asked. Read these through `league.seasons.habit`.
    one_match = models.BooleanField(null=True)  # a night
    final_chips = models.BooleanField(null=True)  # are all that is written down

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Club":
        """One query. A club that has set nothing yet has the defaults."""
        return next(iter(cls.objects.all()), None) or cls(pk=1)
