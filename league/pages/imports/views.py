"""Choosing a file to import, the list of imports, and undoing one."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Import, Season
from league.names import MAX_NAME_LENGTH, checked_name
from league.pages.imports import uploads
from league.sheets.grid import MAX_FILE_BYTES
from league.sheets.importing import holds_up_play
from league.sheets.undoing import undo_import, undone_message
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals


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
        file = form.cleaned_data["file"]
        key = uploads.keep(file.read(MAX_FILE_BYTES + 1))
        query = {"season": form.cleaned_data["season"], "file": file.name}
        return redirect(reverse("import-preview", args=[key], query=query))
    return render_admin(
        request,
        "league/imports/upload.html",
        _("Import results"),
        form=form,
        seasons=Season.objects.filter(closed=False),
        imports=Import.objects.select_related("season").defer("answers_json"),
    )


@organiser_page
def undo(request: HttpRequest, import_id: int) -> HttpResponse:
    found = get_object_or_404(Import, pk=import_id)
    if request.method == "POST":
        with showing_refusals(request):
            messages.success(request, undone_message(undo_import(import_id, actor(request))))
        return redirect("import")
    title = _("Undo import %(number)d") % {"number": import_id}
    slow = holds_up_play(found.made_json["results"])
    return render_admin(request, "league/imports/undo.html", title, undone=found, holds_up_play=slow)
