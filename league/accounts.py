"""Accounts of organisers and helpers. There is no default password: everyone comes in by a one-time link."""

import datetime

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.authtoken.models import Token

from engine.errors import Conflict, Refusal
from league.models import Invitation
from tables.facts import fact
from tables.history import record_change
from tables.keys import digest, new_key

_INVITATION_LASTS = datetime.timedelta(days=7)


def invite(organiser: bool, by: str) -> str:
    """The path of a new one-time link. Only its hash is kept, so it can be shown only now."""
    key = new_key()
    expires_at = timezone.now() + _INVITATION_LASTS
    Invitation.objects.create(key_hash=digest(key), organiser=organiser, by=by, expires_at=expires_at)
    return reverse("welcome", args=[key])


def first_invitation() -> str | None:
    """A link for the first organiser, for as long as no organiser can log in. It replaces any earlier one."""
    Invitation.objects.filter(by="").delete()
    organisers = User.objects.filter(is_superuser=True, is_active=True)
    return None if organisers.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists() else invite(True, by="")


def find_invitation(key: str) -> Invitation | None:
    return Invitation.objects.filter(key_hash=digest(key), expires_at__gt=timezone.now()).first()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Conflict(_("This link has been used already."))
    user.is_staff, user.is_superuser = True, invitation.organiser
    user.save()
    record_change(user.username, fact("joined_as_organiser" if invitation.organiser else "joined_as_helper"))


@transaction.atomic
def api_token(username: str) -> str:
    """That account's token. An account that has to be made is an organiser's, with no password."""
    user = User.objects.filter(username=username).first()
    if not user:
        user = User(username=username, is_staff=True, is_superuser=True)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise Refusal(" ".join(error.messages)) from None
        user.save()
    return Token.objects.get_or_create(user=user)[0].key


@transaction.atomic
def set_role(user_id: int, role: str, by: User) -> None:
    """`role` is organiser, helper or removed. Nobody changes their own, so a club always keeps an organiser."""
    locked = {user.pk: user for user in User.objects.select_for_update().filter(pk__in=[user_id, by.pk]).order_by("pk")}
    if user_id == by.pk or not (locked[by.pk].is_superuser and locked[by.pk].is_active):
        raise Refusal(_("Only another organiser can change your role."))
    user = locked[user_id]
    user.is_active, user.is_superuser = role != "removed", role == "organiser"
    user.save(update_fields=["is_active", "is_superuser"])
    Invitation.objects.filter(by=user.username).delete()
    record_change(by.username, fact(f"made_{role}", account=user))


@transaction.atomic
def reset_password(user: User, password: str, *, by_link: bool = False) -> None:
    """Which also ends that account's logins everywhere."""
    user.set_password(password)
    user.save(update_fields=["password"])
    record_change(user.username, fact("password_reset_by_link" if by_link else "password_reset"))


def revoke_token(user: User, by: str) -> None:
    Token.objects.filter(user=user).delete()
    record_change(by, fact("token_revoked", account=user))
