"""What the host knows of its clubs. It is in the schema `host`, and in no club's backup."""

from typing import ClassVar

from django.db import models
from django.utils import timezone

from league.hosting.addresses import MOST_LETTERS, url_of


class Tenant(models.Model):
    """A club, as seen from outside."""

    name = models.CharField(max_length=MOST_LETTERS, unique=True)  # the first part of its address
    key = models.CharField(max_length=63, unique=True)  # names its schema and folder; unlike a name, never used again
    release = models.CharField(max_length=64)  # see `releases.this_release`; empty if it is between two
    upgrade_failure = models.TextField(blank=True)
    used_at = models.DateTimeField(null=True)
    size = models.BigIntegerField(default=0)  # in bytes
    size_is_stale = models.BooleanField(default=False)
    changed_at = models.DateTimeField(null=True)  # first, since its last nightly backup was begun
    backup_is_owed = models.BooleanField(default=False)

    objects: ClassVar[models.Manager["Tenant"]] = models.Manager()

    class Meta:
        db_table = '"host"."tenant"'
        default_permissions = ()
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        return url_of(self.name)

    def store(self, **values: object) -> None:
        """Only these fields. Unlike `save`, it does nothing if the club has just been deleted."""
        Tenant.objects.filter(pk=self.pk).update(**values)


class Mark(models.Model):
    """Says that a club has changed, and may have something due. The backend leaves them, and the sweep takes them.

    Each is a new row, so that two writers never wait for each other here.
    """

    club = models.CharField(max_length=63)  # its key

    objects: ClassVar[models.Manager["Mark"]] = models.Manager()

    class Meta:
        db_table = '"host"."mark"'
        default_permissions = ()

    def __str__(self) -> str:
        return self.club


class LoginLink(models.Model):
    """Lets someone into their account, once, without its password. See `login_links.py`."""

    class Purpose(models.TextChoices):
        ARRIVAL = "arrival"  # from the host's front page, which can't set the club's cookies
        RECOVERY = "recovery"
        RESET = "reset"

    club = models.CharField(max_length=63, db_index=True)  # its key
    purpose = models.CharField(max_length=10, choices=Purpose)
    key_hash = models.CharField(max_length=64, unique=True)
    # Both, since after a restore the same name may be someone else's.
    username = models.CharField(max_length=150)
    joined_at = models.DateTimeField()
    by = models.CharField(max_length=150, blank=True)  # the other organiser who gave it out
    expires_at = models.DateTimeField(null=True)

    objects: ClassVar[models.Manager["LoginLink"]] = models.Manager()

    class Meta:
        db_table = '"host"."login_link"'
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.purpose} link of {self.username}"


class ClubInvitation(models.Model):
    """A link at which one club can be started."""

    key_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    objects: ClassVar[models.Manager["ClubInvitation"]] = models.Manager()

    class Meta:
        db_table = '"host"."club_invitation"'
        default_permissions = ()

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class SignUp(models.Model):
    """An attempt to start a club with no invitation. It is kept for a day, to count them."""

    caller_hash = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[models.Manager["SignUp"]] = models.Manager()

    class Meta:
        db_table = '"host"."sign_up"'
        default_permissions = ()

    def __str__(self) -> str:
        return f"sign-up {self.pk}"


class Blueprint(models.Model):
    """The SQL that makes an empty club of one release. See `schemas.py`."""

    release = models.CharField(max_length=64, primary_key=True)
    sql = models.TextField()

    objects: ClassVar[models.Manager["Blueprint"]] = models.Manager()

    class Meta:
        db_table = '"host"."blueprint"'
        default_permissions = ()

    def __str__(self) -> str:
        return self.release
