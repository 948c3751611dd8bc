"""Restoring in the browser: the form that the admin, the welcome page and the page that reports damage share."""

import datetime
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from engine.errors import Refusal
from league.accounts import first_invitation
from league.backups import copies
from league.backups.damage import Damage, find_damage
from league.backups.recovery import rescue, start_afresh
from league.backups.restoring import restore_backup
from tables.keys import digest
from tables.this_club import this_club
from tables.web.staff import showing_refusals

_OCCASIONS = {
    "during-night": gettext_lazy("During play"),
    "night-closed": gettext_lazy("A night was over"),
    "nightly": gettext_lazy("Overnight"),
    "before-upgrade": gettext_lazy("Before an upgrade"),
    "before-restore": gettext_lazy("Before a restore"),
}


@dataclass
class Copy:
    key: str  # stands for the path in a form, so that no other file can be named
    path: Path
    made_at: datetime.datetime
    size: int
    occasion: str
    in_second_folder: bool

    @property
    def label(self) -> str:
        when = date_format(timezone.localtime(self.made_at), "DATETIME_FORMAT")
        return " · ".join([when, self.occasion, *([_("Second folder")] if self.in_second_folder else [])])


def listed_copies() -> list[Copy]:
    """The newest first."""
    listed = []
    for path in copies.within_reach():
        occasion, elsewhere = str(_OCCASIONS.get(copies.occasion_of(path), "")), path.parent != copies.folder()
        with suppress(OSError):  # pruned, or unplugged, this moment
            listed.append(Copy(_key(path), path, copies.dated(path), path.stat().st_size, occasion, elsewhere))
    return listed


def _key(path: Path) -> str:
    return digest(str(path))[:16]


class RestoreForm(forms.Form):
    copy = forms.ChoiceField(label=gettext_lazy("An automatic copy"), required=False)
    file = forms.FileField(
        label=gettext_lazy("A backup file"), required=False, widget=forms.FileInput({"accept": ".zip"})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.copies = {copy.key: copy for copy in listed_copies()}
        if not self.copies:
            del self.fields["copy"]
            return
        choices = [("", _("Choose a copy")), *((key, copy.label) for key, copy in self.copies.items())]
        self.fields["copy"].choices = choices  # type: ignore[attr-defined]
        self.fields["file"].label = _("Or a backup file")
        self.fields["file"].help_text = _("If you choose a file, it is used instead of the copy.")

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError(_("Choose the backup to restore."))


def restore_and_enter(request: HttpRequest, form: RestoreForm, may_lose_nights: bool = True) -> HttpResponse:
    backup = form.cleaned_data["file"] or form.copies[form.cleaned_data["copy"]].path
    try:
        saved = restore_backup(backup, replace=True, may_lose_nights=may_lose_nights)
    except IntegrityError:
        raise Refusal(_("Parts of the club are missing from that backup. Nothing was changed.")) from None
    messages.success(request, _("The backup is restored. Its own logins and passwords apply."))
    return _enter(request, saved)


@never_cache
def recover(request: HttpRequest, key: str) -> HttpResponse:
    """The page that reports damage, at the link that `serve` printed when it found it."""
    if not rescue.opens_with(key):
        raise Http404
    latest = copies.latest_good_copy()
    restoring = request.method == "POST" and "fresh" not in request.POST
    form = RestoreForm(*([request.POST, request.FILES] if restoring else []), initial={"copy": latest and _key(latest)})
    if form.is_valid():
        with showing_refusals(form):
            return restore_and_enter(request, form)
    elif "fresh" in request.POST:
        with showing_refusals(request):
            return _enter(request, start_afresh())
    context = {
        "form": form,
        "lost": find_damage(thoroughly=False) is Damage.LOST,
        "latest": latest and copies.dated(latest),
        "stopped": rescue.stopped,
    }
    return render(request, "league/club/recover.html", context)


def _enter(request: HttpRequest, saved: Path | None) -> HttpResponse:
    """By logging in or, if the club now has no organiser who could, by making an account."""
    if saved:
        messages.info(request, _("What was here before is kept in %(path)s.") % {"path": this_club().shown(saved)})
    return redirect(first_invitation() or "admin:index")
