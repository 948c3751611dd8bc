"""Recovery links, and the links with which one organiser lets another back in."""

from typing import cast

from django.contrib.auth import login
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.hosting import login_links
from league.hosting.models import LoginLink
from tables.web.forms import posted
from tables.web.staff import organiser_page, render_admin, showing_refusals

UNKEPT_LINK = "recovery_link"  # in the session, until its owner says that they have kept it
_HELP = "handing-on.md#on-a-host"


@never_cache
def follow_link(request: HttpRequest, key: str) -> HttpResponse:
    if not (found := login_links.find_link(key)):
        return render(request, "hosting/new_password.html", status=404)
    link, user = found
    form = SetPasswordForm(user, posted(request))
    form.fields["new_password1"].help_text = _("Eight characters or more, and not a common one.")
    form.fields["new_password2"].help_text = ""
    is_arriving = link.purpose == LoginLink.Purpose.ARRIVAL
    if is_arriving or form.is_valid():
        with showing_refusals(request):
            login_links.use_link(link, user, None if is_arriving else form.cleaned_data["new_password1"])
            login(request, user)
            if user.is_superuser:
                request.session[UNKEPT_LINK] = login_links.recovery_link(user)
        return redirect("admin:index")
    return render(request, "hosting/new_password.html", {"form": form, "account": user})


@organiser_page
def recovery_page(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if "kept" in request.POST:
        request.session.pop(UNKEPT_LINK, None)
        return redirect("admin:index")
    if request.method == "POST":
        request.session[UNKEPT_LINK] = login_links.recovery_link(user)
        return redirect("recovery-link")
    has_one = login_links.has_recovery_link(user)
    return render_admin(request, "hosting/recovery.html", _("Recovery link"), has_one=has_one, help_topic=_HELP)


@organiser_page
@require_POST
def password_link_page(request: HttpRequest, user_id: int) -> HttpResponse:
    account = get_object_or_404(User, pk=user_id, is_active=True, is_staff=True)
    link = login_links.reset_link(account, by=cast(User, request.user))
    context = {"account": account, "link": link, "help_topic": _HELP}
    return render_admin(request, "hosting/password_link.html", _("Logins"), **context)
