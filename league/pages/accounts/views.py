"""Who can log in: roles, invitations and API tokens."""

from typing import cast

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin  # noqa: F401  (importing registers them)
from django.contrib.auth.models import Group, User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from rest_framework.authtoken.admin import TokenAdmin  # noqa: F401
from rest_framework.authtoken.models import TokenProxy

from engine import fields
from league.accounts import find_invitation, invite, revoke_token, set_role
from league.models import Invitation
from tables.facts import fact
from tables.history import record_change
from tables.web.addresses import phone_origin, phone_url
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals

_NEW_LINK, _NEW_LINK_SECONDS = "new_invitation", 120

admin.site.unregister([User, Group, TokenProxy])  # the stock admins would be ways round roles and the history


@organiser_page
@require_safe
def accounts_page(request: HttpRequest) -> HttpResponse:
    path = request.get_signed_cookie(_NEW_LINK, "", salt=str(request.user.pk), max_age=_NEW_LINK_SECONDS)
    return render_admin(
        request,
        "league/accounts/accounts.html",
        _("Logins"),
        accounts=User.objects.select_related("auth_token").order_by("-is_active", "username"),
        invitations=Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("pk"),
        link=phone_url(request, path) if path and find_invitation(resolve(path).kwargs["key"]) else "",
        phone_origin=phone_origin(request),
    )


@organiser_page
@require_POST
def invite_page(request: HttpRequest) -> HttpResponse:
    organiser = request.POST.get("role") == "organiser"
    record_change(actor(request), fact("invited_organiser" if organiser else "invited_helper"))
    # A redirect, so that reloading makes no second link. It travels in a cookie, as the database keeps only its hash.
    answer, path = redirect("accounts"), invite(organiser, actor(request))
    where = {"path": reverse("accounts"), "secure": request.is_secure(), "httponly": True, "samesite": "Strict"}
    answer.set_signed_cookie(_NEW_LINK, path, str(request.user.pk), max_age=_NEW_LINK_SECONDS, **where)
    return answer


@organiser_page
@require_POST
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    get_object_or_404(Invitation, pk=invitation_id).delete()
    record_change(actor(request), fact("invitation_revoked"))
    return redirect("accounts")


@organiser_page
@require_POST
def change_account(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    with showing_refusals(request):
        if "revoke_token" in request.POST:
            revoke_token(user, actor(request))
        else:
            role = fields.one_of(request.POST.get("role"), "role", ("organiser", "helper", "removed"))
            set_role(user.pk, role, cast(User, request.user))
    return redirect("accounts")
