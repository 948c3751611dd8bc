"""A host sends no mail, so a forgotten password is mended by a link: one's own recovery link, or one that another
organiser or the operator gives out. Each works once, and only its hash is kept."""

import datetime

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.accounts import reset_password
from league.hosting.models import LoginLink
from tables.facts import fact
from tables.history import record_change
from tables.keys import digest, new_key
from tables.this_club import this_club

_Purpose = LoginLink.Purpose


def arrival_link(user: User) -> str:
    return _replace_link(user, _Purpose.ARRIVAL, datetime.timedelta(minutes=10))


def recovery_link(user: User) -> str:
    return _replace_link(user, _Purpose.RECOVERY, None)


@transaction.atomic
def reset_link(user: User, by: User | None) -> str:
    """With no `by`, it is the operator's."""
    if by:
        record_change(by.username, fact("password_link_made", account=user))
    return _replace_link(user, _Purpose.RESET, datetime.timedelta(days=1), by.username if by else "")


def has_recovery_link(user: User) -> bool:
    return _links_of(user).filter(purpose=_Purpose.RECOVERY).exists()


def find_link(key: str) -> tuple[LoginLink, User] | None:
    """A link dies with its account, and with the role of the organiser who gave it out."""
    in_time = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    link = LoginLink.objects.filter(in_time, club=this_club().key, key_hash=digest(key)).first()
    active = User.objects.filter(is_active=True, is_staff=True)
    if not link or (link.by and not active.filter(username=link.by, is_superuser=True).exists()):
        return None
    user = active.filter(username=link.username, date_joined=link.joined_at).first()
    return (link, user) if user else None


@transaction.atomic
def use_link(link: LoginLink, user: User, new_password: str | None = None) -> None:
    if not LoginLink.objects.filter(pk=link.pk).delete()[0]:
        raise Conflict(_("This link has been used already."))
    if new_password:
        reset_password(user, new_password, by_link=True)
        _links_of(user).delete()  # whoever had the old password could have made one


@transaction.atomic
def _replace_link(user: User, purpose: str, lasts: datetime.timedelta | None, by: str = "") -> str:
    key = new_key()
    LoginLink.objects.filter(club=this_club().key, username=user.username, purpose=purpose).delete()
    LoginLink.objects.create(
        club=this_club().key,
        purpose=purpose,
        key_hash=digest(key),
        username=user.username,
        joined_at=user.date_joined,
        by=by,
        expires_at=timezone.now() + lasts if lasts else None,
    )
    return this_club().url + reverse("login-link", args=[key])


def _links_of(user: User) -> QuerySet[LoginLink]:
    return LoginLink.objects.filter(club=this_club().key, username=user.username, joined_at=user.date_joined)
