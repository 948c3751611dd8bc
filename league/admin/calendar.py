"""Planning a season's nights, and moving or cancelling one."""

import datetime

from django import forms
from django.contrib import messages
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.models import Night, Season
from league.seasons.calendar import Repeat, move_night, night_dates, plan_nights, set_cancelled
from league.seasons.current import club_today
from tables.web.forms import form_for
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals

_DATE = forms.DateInput({"type": "date"}, "%Y-%m-%d")
_TIME = forms.TimeInput({"type": "time"}, "%H:%M")
_PLAUSIBLE = [MinValueValidator(datetime.date(1900, 1, 1)), MaxValueValidator(datetime.date(2199, 12, 31))]


class _PlanForm(forms.Form):
    weekday = forms.TypedChoiceField(label=gettext_lazy("Day"), choices=WEEKDAYS, coerce=int, initial=4)
    repeat = forms.TypedChoiceField(label=gettext_lazy("How often"), choices=Repeat.choices, coerce=Repeat)
    starts_at = forms.TimeField(label=gettext_lazy("Starts at"), widget=_TIME, initial=datetime.time(19, 30))
    first = forms.DateField(label=gettext_lazy("From"), widget=_DATE, validators=_PLAUSIBLE, initial=club_today)
    last = forms.DateField(label=gettext_lazy("Until"), widget=_DATE, validators=_PLAUSIBLE)


class _MoveForm(forms.Form):
    date = forms.DateField(label=gettext_lazy("Date"), widget=_DATE, validators=_PLAUSIBLE)
    starts_at = forms.TimeField(label=gettext_lazy("Starts at"), widget=_TIME, required=False)


@organiser_page
def plan(request: HttpRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    back = reverse("standings:nights", args=[season_id])
    form = form_for(request, _PlanForm)
    if form.is_valid():
        with showing_refusals(form):
            starts_at = form.cleaned_data.pop("starts_at")
            added = plan_nights(season, night_dates(**form.cleaned_data), starts_at, actor(request))
            messages.success(request, ngettext("Added %d night.", "Added %d nights.", added) % added)
            return redirect(back)
    about = _("Times are on the club's clock (%s), summer and winter.") % timezone.get_default_timezone_name()
    return render_admin(
        request, "admin/form.html", season.name, form=form, action=_("Plan nights"), about=about, back=back
    )


@organiser_page
def move(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    back = reverse("standings:nights", args=[night.season_id])
    if cancelled := request.POST.get("cancelled"):
        with showing_refusals(request):
            set_cancelled(night_id, cancelled == "yes", actor(request))
        return redirect(back)
    initial = {"date": night.date, "starts_at": night.starts_at}
    form = form_for(request, _MoveForm, initial=initial)
    if form.is_valid():
        with showing_refusals(form):
            move_night(night_id, by=actor(request), **form.cleaned_data)
            return redirect(back)
    return render_admin(
        request, "admin/league/move_night.html", night, form=form, night=night, action=_("Move the night")
    )
