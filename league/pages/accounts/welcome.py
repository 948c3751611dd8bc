"""The one-time link at which someone makes their account."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from league.accounts import accept, find_invitation
from tables.web.forms import form_for
from tables.web.staff import showing_refusals


@never_cache
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    invitation = find_invitation(key)
    if not invitation:
        return render(request, "league/accounts/welcome.html", status=404)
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
    return render(request, "league/accounts/welcome.html", {"form": form, "invitation": invitation})
