"""Starting a club from the host's front page: who may, and how often."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.urls import get_urlconf, set_urlconf
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.accounts import first_invitation, invite
from league.backups.restoring import restore_backup
from league.hosting import login_links
from league.hosting.clubs import new_club
from league.hosting.models import ClubInvitation, SignUp, Tenant
from league.seasons.club import set_club
from tables.facts import fact
from tables.history import record_change
from tables.keys import digest, new_key

MOST_IN_A_DAY_FROM_ONE_CALLER, MOST_IN_AN_HOUR = 10, 60
_INVITATION_LASTS = datetime.timedelta(days=30)


class Moved(NamedTuple):
    club_url: str
    welcome: str  # the link at which whoever brought it can make a login of their own
    has_organiser: bool


def invite_a_club() -> str:
    """The key of a new invitation. Only its hash is kept."""
    key = new_key()
    ClubInvitation.objects.create(key_hash=digest(key), expires_at=timezone.now() + _INVITATION_LASTS)
    return key


def find_club_invitation(key: str) -> ClubInvitation | None:
    return ClubInvitation.objects.filter(key_hash=digest(key), expires_at__gt=timezone.now()).first()


def is_open_to_all() -> bool:
    return settings.HOSTING == "open" and Tenant.objects.count() < settings.MOST_CLUBS  # type: ignore[misc]


def start_club(
    address: str, organiser: User, name: str, language: str, time_zone: str, permit: ClubInvitation | str
) -> str:
    """`permit` is an invitation or, with none, the caller. Returns the link that logs the organiser in there."""
    with _admitted(address, permit):
        organiser.is_staff = organiser.is_superuser = True
        organiser.save()
        record_change(organiser.username, fact("joined_as_organiser"))
        set_club(name, language, time_zone, organiser.username)
        return login_links.arrival_link(organiser)


def move_club_in(address: str, backup: IO[bytes], permit: ClubInvitation | str) -> Moved:
    with _admitted(address, permit) as tenant:
        restore_backup(backup, replace=False)
        first = first_invitation()
        return Moved(tenant.url, tenant.url + (first or invite(True, by=_("a restored backup"))), not first)


@contextmanager
def _admitted(address: str, permit: ClubInvitation | str) -> Iterator[Tenant]:
    if isinstance(permit, str):
        _count_attempt(permit)
    with _with_a_clubs_routes(), new_club(address) as tenant:
        if isinstance(permit, ClubInvitation) and not ClubInvitation.objects.filter(pk=permit.pk).delete()[0]:
            raise Conflict(_("This link has been used already."))
        yield tenant


@contextmanager
def _with_a_clubs_routes() -> Iterator[None]:
    """The request is to the front page, whose routes are all that `reverse` would know."""
    front = get_urlconf()
    set_urlconf(None)
    try:
        yield
    finally:
        set_urlconf(front)


@transaction.atomic
def _count_attempt(caller: str) -> None:
    """In the database, so that neither a restart nor a second web process gives anyone more."""
    connection.cursor().execute("LOCK TABLE host.sign_up")
    now, who = timezone.now(), salted_hmac("sign-up", caller, algorithm="sha256").hexdigest()
    today = SignUp.objects.filter(at__gt=now - datetime.timedelta(days=1))
    if not is_open_to_all():
        raise Conflict(_("To start a club here, ask whoever runs this host for an invitation."))
    if today.filter(caller_hash=who).count() >= MOST_IN_A_DAY_FROM_ONE_CALLER:
        raise Conflict(_("Too many clubs have been started from your network today. Try again tomorrow."))
    if today.filter(at__gt=now - datetime.timedelta(hours=1)).count() >= MOST_IN_AN_HOUR:
        raise Conflict(_("A great many clubs have been started here just now. Try again in an hour."))
    SignUp.objects.create(caller_hash=who)
