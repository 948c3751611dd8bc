"""Backups in the admin: taking one away, the automatic copies, and restoring."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.db import DatabaseError
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league import local_state
from league.backups import copies
from league.backups.automatic import name_second_folder
from league.backups.damage import is_laptop
from league.backups.lost_nights import NightsWouldBeLost
from league.backups.writing import backup_in_memory
from league.pages.club.restoring import RestoreForm, listed_copies, restore_and_enter
from tables.facts import fact
from tables.history import record_change
from tables.this_club import this_club
from tables.web.forms import posted
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals


class SecondFolderForm(forms.Form):
    folder = forms.CharField(
        label=gettext_lazy("Second folder"),
        help_text=gettext_lazy("The whole path of a USB stick or a synced folder. Leave it empty to have none."),
        required=False,
        max_length=1000,
    )


@organiser_page
def backups_page(request: HttpRequest) -> HttpResponseBase:
    second = local_state.read("second_folder") or {}
    naming = is_laptop() and "folder" in request.POST
    form = SecondFolderForm(request.POST if naming else None, initial={"folder": second.get("path")})
    if form.is_valid():
        with showing_refusals(form):
            name_second_folder(form.cleaned_data["folder"])
            messages.success(request, _("Saved.") if form.cleaned_data["folder"] else _("There is no second folder."))
            return redirect("backups")
    elif request.method == "POST" and not naming:
        with showing_refusals(request):
            return download(request)
    return render_admin(
        request,
        "league/club/backups.html",
        _("Backups"),
        copies=[copy for copy in listed_copies() if not copy.in_second_folder],
        folder="" if this_club().is_hosted else copies.folder(),
        is_hosted=this_club().is_hosted,
        is_laptop=is_laptop(),
        form=form,
        second=second,
        reached_at=parse_datetime(second.get("reached_at") or ""),
    )


@organiser_page
def restore_page(request: HttpRequest) -> HttpResponse:
    form = RestoreForm(posted(request), request.FILES or None, initial={"copy": request.GET.get("copy")})
    lost = None
    if form.is_valid():
        with showing_refusals(form):
            try:
                entered = restore_and_enter(request, form, may_lose_nights="lose" in request.POST)
            except NightsWouldBeLost as refusal:
                lost = refusal
            else:  # htmx sends the form, so that the chosen file is still chosen after a warning
                return (
                    HttpResponse(headers={"HX-Redirect": entered["Location"]})
                    if "HX-Request" in request.headers
                    else entered
                )
    return render_admin(request, "league/club/restore.html", _("Restore a backup"), form=form, lost=lost)


def download(request: HttpRequest) -> FileResponse:
    name = f"newmarket-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    backup = backup_in_memory(name)
    with suppress(DatabaseError):  # a full disk is when a download matters most
        record_change(actor(request), fact("backup_downloaded"))  # it holds every link, and any hands in play
    return FileResponse(backup, as_attachment=True, filename=name)
