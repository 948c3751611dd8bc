"""A forgotten password, reset by whoever sits at the laptop."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from league.accounts import first_invitation, reset_password
from league.laptop.running_program import running_program
from tables.web.addresses import is_from_this_computer
from tables.web.forms import posted


class _ResetForm(SetPasswordForm):
    def __init__(self, data: Any) -> None:
        super().__init__(User(), data)
        accounts = User.objects.filter(is_active=True, is_staff=True).order_by("-is_superuser", "username")
        self.fields["account"] = forms.ModelChoiceField(accounts, label=_("Login"), empty_label=None)
        self.fields["new_password1"].help_text = _("Eight characters or more, and not a common one.")
        self.fields["new_password2"].help_text = ""
        self.order_fields(["account"])


@never_cache
def forgotten(request: HttpRequest) -> HttpResponse:
    at_laptop = bool(running_program.controls) and is_from_this_computer(request)
    if offered := at_laptop and request.method == "POST":
        running_program.offer_reset()
    context = {"on_laptop": bool(running_program.controls), "at_laptop": at_laptop, "offered": offered}
    return render(request, "league/laptop/forgotten.html", context)


@never_cache
def reset(request: HttpRequest, key: str) -> HttpResponse:
    if not (running_program.resets_with(key) and is_from_this_computer(request)):
        return render(request, "league/laptop/reset.html", status=404)
    if welcome := first_invitation():
        return redirect(welcome)
    form = _ResetForm(posted(request))
    if form.is_valid():
        running_program.end_reset()
        reset_password(form.cleaned_data["account"], form.cleaned_data["new_password1"])
        login(request, form.cleaned_data["account"])
        return redirect("admin:index")
    return render(request, "league/laptop/reset.html", {"form": form})
