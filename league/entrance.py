"""The pages that anyone may reach: the front door, the one-time welcome link and the health check."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.accounts import accept, find_invitation
from league.models import Season
from tables.web.forms import form_for
from tables.web.staff import showing_refusals


@require_safe
def front_door(request: HttpRequest) -> HttpResponse:
    if request.user.is_staff:
        return redirect("admin:index")
    published = Season.objects.filter(published=True)
    return render(request, "league/front_door.html", {"has_public_season": published.exists()})


@never_cache
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    invitation = find_invitation(key)
    if not invitation:
        return render(request, "league/welcome.html", status=404)
    form: UserCreationForm[User] = form_for(request, UserCreationForm)
    form.fields["username"].help_text = _("One word, such as your first name.")
    form.fields["password1"].help_text = _("Eight characters or more, and not a common one.")
    form.fields["password2"].help_text = ""
    if form.is_valid():
        with showing_refusals(form):
            user = form.save(commit=False)
            accept(invitation, user)
            login(request, user)
            return redirect("admin:index")
    return render(request, "league/welcome.html", {"form": form, "invitation": invitation})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Season.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is out of reach.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
