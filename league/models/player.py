from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from league.names import MAX_NAME_LENGTH, MAX_TAG_LENGTH, sort_key
from tables.keys import new_key
from tables.models import Seat
from tables.models.locking import LockingManager


class _SortKeyField(models.TextField):
    """Follows the name on every save, also in bulk."""

    def pre_save(self, player: Any, add: bool) -> str:
        player.sort_key = sort_key(player.name)
        return player.sort_key

    def deconstruct(self) -> Any:
        name, _path, arguments, options = super().deconstruct()
        return name, "django.db.models.TextField", arguments, options


class Player(models.Model):
    """Add and rename players through `league.players.roster`, which keeps `key` and the labels on their seats right."""

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    key = models.TextField(editable=False)  # see league.names.name_key
    sort_key = _SortKeyField(editable=False, default="")
    tag = models.CharField(
        _("told apart as"),
        max_length=MAX_TAG_LENGTH,
        blank=True,
        help_text=_("Only for people who share a name, such as “senior”. It is shown after the name."),
    )
    contact = models.CharField(
        _("contact"), max_length=200, blank=True, help_text=_("A phone number or email address. Never public.")
    )
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("Keeps their results, but is no longer offered at the door.")
    )
    link_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)  # of their personal link

    objects = LockingManager["Player"]()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["sort_key", "key", "tag"]
        constraints = [models.UniqueConstraint(fields=["key", "tag"], name="namesakes_are_told_apart")]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """The name to show, anywhere."""
        return f"{self.name} ({self.tag})" if self.tag else self.name

    @property
    def exported_name(self) -> str:
        """With its tag, unless that makes it too long to import; the ID tells namesakes apart either way."""
        return self.label if len(self.label) <= MAX_NAME_LENGTH else self.name


class Alias(models.Model):
    """Another spelling of a player's name, remembered for imports."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    key = models.TextField(unique=True)

    class Meta:
        verbose_name_plural = "aliases"

    def __str__(self) -> str:
        return self.key


class Practice(models.Model):
    """A dealt table that a player opened from their personal link. It is at no night, so it never counts."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="practices")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"practice of {self.player}"
