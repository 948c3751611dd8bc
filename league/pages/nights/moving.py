"""Changing a night: its date, its weight and what is said of it, or cancelling it."""

from decimal import Decimal

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Night
from league.pages.fields import PointsField, date_field, time_field
from league.seasons.calendar import MAX_WEIGHT, describe_night, move_night, set_cancelled
from tables.web.forms import form_for
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals


class _NightForm(forms.Form):
    date = date_field(label=gettext_lazy("Date"))
    starts_at = time_field(label=gettext_lazy("Starts at"), required=False)
    title = forms.CharField(label=gettext_lazy("Title"), required=False, max_length=100)
    venue = forms.CharField(label=gettext_lazy("Venue"), required=False, max_length=200)
    note = forms.CharField(
        label=gettext_lazy("Note"),
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 2}),
        help_text=gettext_lazy("Members see the title, the venue and the note, also in their calendars."),
    )
    weight = PointsField(
        label=gettext_lazy("Weight"),
        required=False,
        min_value=0,
        max_value=MAX_WEIGHT,
        help_text=gettext_lazy("It multiplies the night's match points: 2 doubles them, and 0 makes it a friendly."),
    )


@organiser_page
def move(request: HttpRequest, night_id: int) -> HttpResponse:
    night, by = get_object_or_404(Night, pk=night_id), actor(request)
    back, names = reverse("standings:nights", args=[night.season_id]), {"night": night}
    if cancelled := request.POST.get("cancelled"):
        with showing_refusals(request):
            set_cancelled(night_id, cancelled == "yes", by)
            told = _("The night of %(night)s is cancelled.") if cancelled == "yes" else _on_again()
            messages.success(request, told % names)
        return redirect(back)
    initial = {name: getattr(night, name) for name in _NightForm.base_fields}
    form = form_for(request, _NightForm, initial=initial | {"weight": f"{night.weight.normalize():f}"})
    closed, was_cancelled = night.status == Night.Status.CLOSED, night.status == Night.Status.CANCELLED
    if closed:
        del form.fields["date"], form.fields["starts_at"]
    if form.is_valid():
        data = form.cleaned_data
        with showing_refusals(form), transaction.atomic():
            described = {name: data[name] for name in ("title", "venue", "note")}
            describe_night(night_id, by, weight=Decimal(1) if data["weight"] is None else data["weight"], **described)
            if not closed:
                move_night(night_id, data["date"], data["starts_at"], by)
            night.refresh_from_db()
            restored = was_cancelled and night.status == Night.Status.OPEN
            messages.success(request, (_on_again() if restored else _("The night of %(night)s is saved.")) % names)
            return redirect(back)
    about = _("This night is cancelled. With a new date or time, it is on again.") if was_cancelled else ""
    context = {"form": form, "night": night, "heading": _("Edit night"), "action": _("Save the night"), "about": about}
    return render_admin(request, "league/nights/move.html", night, **context)


def _on_again() -> str:
    return _("The night of %(night)s was cancelled. It is on again.")
