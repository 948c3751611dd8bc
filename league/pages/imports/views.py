"""The admin's import: upload, preview, store."""

import hashlib
import re
import uuid
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.errors import Refusal
from league.models import Season
from league.names import MAX_NAME_LENGTH, checked_name, near_matches
from league.seasons.starting import find_season
from league.sheets import uploads
from league.sheets.columns import Role
from league.sheets.grid import MAX_FILE_BYTES
from league.sheets.importing import import_results, summary
from league.sheets.people import People
from league.sheets.planning import plan_import, read_file
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals

_SHOWN = 200  # new players or tables; a page of more would be no use, and a form of more can't be sent
_MOST_COLUMNS = 700
_ORDERS = {"day": True, "month": False}


class _UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Results sheet"), help_text=gettext_lazy("CSV or XLSX, or a file of match records.")
    )
    season = forms.CharField(
        label=gettext_lazy("Season"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"list": "seasons"}),
        help_text=gettext_lazy("One of yours, or a new name for a new season of the standard game."),
    )

    def clean(self) -> None:
        if "season" in self.cleaned_data:
            with showing_refusals(self):
                checked_name(self.cleaned_data["season"])


@organiser_page
def upload(request: HttpRequest) -> HttpResponse:
    form = _UploadForm(request.POST or None, request.FILES or None, initial={"season": request.GET.get("season")})
    if form.is_valid():
        key = uploads.keep(form.cleaned_data["file"].read(MAX_FILE_BYTES + 1))
        return redirect(reverse("import-preview", args=[key], query={"season": form.cleaned_data["season"]}))
    seasons = Season.objects.filter(closed=False)
    return render_admin(request, "league/imports/upload.html", _("Import results"), form=form, seasons=seasons)


@organiser_page
def preview(request: HttpRequest, key: uuid.UUID) -> HttpResponse:
    with showing_refusals(request):
        if (data := uploads.fetch(key)) is None:
            raise Refusal(_("That file has been imported already, or was kept too long. Choose it again."))
        return _preview(request, key, data, checked_name(request.GET.get("season", "")))
    return redirect("import")


def _preview(request: HttpRequest, key: uuid.UUID, data: bytes, season_name: str) -> HttpResponse:
    season = find_season(season_name)
    order = request.POST.get("order", "")
    # Only what the organiser changed is passed on, so that the other columns are worked out afresh around it.
    roles = {heading: Role(role) for heading, role in _answers(request, "role:").items() if role in Role.values}
    choices = {
        person: int(pk) for person, pk in _answers(request, "person:").items() if re.fullmatch("[0-9]{1,18}", pk)
    }
    found = read_file(data, season, _ORDERS.get(order), roles)
    plan = plan_import(found, season, choices)
    # Store only what was shown: if the columns or dates were changed since, show those first.
    reading = hashlib.sha256(repr((order, sorted(roles.items()))).encode()).hexdigest()
    if request.POST.get("store") == reading and not plan.problems:
        with showing_refusals(request):
            season, plan = import_results(found, season_name, actor(request), choices)
            uploads.discard(key)
            messages.success(request, summary(plan))
            return redirect("standings:season", season.pk)
    return render_admin(
        request,
        "league/imports/preview.html",
        _("Import results"),
        season_name=season.name if season else season_name,
        season=season,
        found=found,
        plan=plan,
        summary=summary(plan),
        tables=[(table, zip(table.places, table.seats, strict=True)) for table in plan.new[:_SHOWN]],
        columns=[(column, column.heading in roles) for column in found.columns[:_MOST_COLUMNS]],
        roles=Role.choices,
        order=order,
        reading=reading,
        **_people(plan.people),
    )


def _answers(request: HttpRequest, prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): text for name, text in request.POST.dict().items() if name.startswith(prefix)}


def _people(people: People) -> dict[str, Any]:
    """Those to ask about, and those who are simply new, each with any like name among the new."""
    unknown = [person for person in people.everyone if person.chosen or not person.player][:_SHOWN]
    doubtful = {person: players for person in unknown if (players := people.suggestions(person))}
    names = [person.name for person in unknown]
    return {
        "doubtful": list(doubtful.items()),
        "newcomers": [
            (person, near_matches(person.name, (name for name in names if name != person.name)))
            for person in unknown
            if person not in doubtful
        ],
    }
