"""The host's front page, where a club is started anew or from its backup."""

from urllib.parse import urlencode
from zoneinfo import available_timezones

from csp.decorators import csp_update
from django import forms
from django.conf import settings
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.errors import Refusal
from league.hosting import signing_up
from league.hosting.addresses import MOST_LETTERS, host_domain, url_of
from league.hosting.clubs import free_club_name
from league.hosting.models import ClubInvitation, Tenant
from league.names import MAX_NAME_LENGTH
from tables.web.forms import posted
from tables.web.staff import showing_refusals
from tables.web.throttle import caller

_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
_leading_to_a_club = csp_update({"form-action": [url_of("*")]})  # a browser checks where a form is redirected, too


class _AddressForm(forms.Form):
    address = forms.CharField(
        label=gettext_lazy("Its address"),
        max_length=MOST_LETTERS,
        widget=forms.TextInput(_AS_TYPED | {"autocomplete": "off"}),
    )

    def clean_address(self) -> str:
        try:
            return free_club_name(self.cleaned_data["address"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.explain(_)) from None


class _StartForm(_AddressForm):
    club = forms.CharField(label=gettext_lazy("Name of the club"), max_length=MAX_NAME_LENGTH)
    username = UsernameField(
        label=gettext_lazy("Your name"),
        help_text=gettext_lazy("One word, such as your first name."),
        max_length=150,
        validators=[User.username_validator],
    )
    password = forms.CharField(
        label=gettext_lazy("Password"),
        help_text=gettext_lazy("Eight characters or more, and not a common one."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)  # the phone's own, by start.js

    def clean_time_zone(self) -> str:
        return zone if (zone := self.cleaned_data["time_zone"]) in available_timezones() else ""


class _MoveForm(_AddressForm):
    file = forms.FileField(label=gettext_lazy("A backup file"), widget=forms.FileInput({"accept": ".zip"}))


@never_cache
@_leading_to_a_club
def start(request: HttpRequest, key: str = "") -> HttpResponse:
    permit, form = _permit(request, key), _StartForm(posted(request))
    if permit and form.is_valid():
        typed = form.cleaned_data
        organiser = User(username=typed["username"])
        organiser.set_password(typed["password"])
        with showing_refusals(form):
            where = typed["address"], organiser, typed["club"], get_language(), typed["time_zone"]
            return _go_to_club(request, signing_up.start_club(*where, permit))
    return _page(request, "hosting/start.html", form if permit else None, key)


@never_cache
@_leading_to_a_club
def move(request: HttpRequest, key: str = "") -> HttpResponse:
    permit, form = _permit(request, key), _MoveForm(posted(request), request.FILES or None)
    if permit and form.is_valid():
        with showing_refusals(form):
            moved = signing_up.move_club_in(form.cleaned_data["address"], form.cleaned_data["file"], permit)
            if moved.has_organiser:
                return render(request, "hosting/moved.html", moved._asdict())
            return _go_to_club(request, moved.welcome)
    return _page(request, "hosting/move.html" if permit else "hosting/start.html", form if permit else None, key)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Tenant.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is out of reach.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def _permit(request: HttpRequest, key: str) -> ClubInvitation | str | None:
    if key:
        return signing_up.find_club_invitation(key)
    return caller(request) if signing_up.is_open_to_all() else None


def _page(request: HttpRequest, template: str, form: forms.Form | None, key: str) -> HttpResponse:
    status = 200 if form else 404 if key else 403 if request.method == "POST" else 200
    return render(request, template, {"form": form, "key": key, "domain": host_domain()}, status=status)


def _go_to_club(request: HttpRequest, link: str) -> HttpResponse:
    """A language that was chosen here is chosen there too."""
    is_chosen = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    return redirect(f"{link}?{urlencode({'language': get_language()})}" if is_chosen else link)
