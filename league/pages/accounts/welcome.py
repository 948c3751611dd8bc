"""The one-time link at which someone makes their account or, on a new installation, restores a backup."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from league.accounts import accept, find_invitation, invite
from league.models import Club
from league.pages.club.restoring import RestoreForm, restore_and_enter
from league.pages.club.settings import club_name_field
from league.seasons.club import set_club
from tables.web.forms import posted
from tables.web.staff import showing_refusals


@never_cache
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    invitation = find_invitation(key)
    if not invitation:
        if "or-home" in request.GET:  # a second double click, after the account was made
            return redirect("admin:index")
        return render(request, "league/accounts/welcome.html", status=404)
    # Only the link that the first start prints may bring in a whole club.
    restoring = not invitation.by and "restore" in request.POST
    restore_form = None if invitation.by else RestoreForm(*([request.POST, request.FILES] if restoring else []))
    if restore_form and restore_form.is_valid():
        with showing_refusals(restore_form):
            answer = restore_and_enter(request, restore_form)
            if answer["Location"] == reverse("admin:index"):  # the club has its organisers, and this may be a successor
                link = invite(True, by=_("a restored backup"))
                offer = format_html(
                    '{} <a href="{}">{}</a>', _("Taking the club over?"), link, _("Make your own login")
                )
                messages.info(request, offer)
            return answer
    form: UserCreationForm[User] = UserCreationForm(None if restoring else posted(request))
    form.fields["username"].help_text = _("One word, such as your first name.")
    form.fields["password1"].help_text = _("Eight characters or more, and not a common one.")
    form.fields["password2"].help_text = ""
    first_start = not invitation.by and not Club.objects.exists()
    if first_start:
        form.fields = {"club": club_name_field(), **form.fields}
        form.fields["username"].widget.attrs["autofocus"] = False
    if form.is_valid():
        with showing_refusals(form), transaction.atomic():
            user = form.save(commit=False)
            accept(invitation, user)
            if first_start:
                set_club(form.cleaned_data["club"], get_language(), "", user.username)
            login(request, user)
            return redirect("admin:index")
    context = {"form": form, "restore_form": restore_form, "invitation": invitation}
    return render(request, "league/accounts/welcome.html", context)
