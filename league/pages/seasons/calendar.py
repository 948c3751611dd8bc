"""Planning a season's nights."""

import datetime

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from league.models import Season
from league.pages.fields import date_field, time_field
from league.seasons.calendar import Repeat, night_dates, plan_nights
from league.seasons.club import club_zone
from league.seasons.current import club_today
from tables.web.forms import form_for
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals


class _PlanForm(forms.Form):
    weekday = forms.TypedChoiceField(label=gettext_lazy("Day"), choices=WEEKDAYS, coerce=int, initial=4)
    repeat = forms.TypedChoiceField(label=gettext_lazy("How often"), choices=Repeat.choices, coerce=Repeat)
    starts_at = time_field(label=gettext_lazy("Starts at"), initial=datetime.time(19, 30))
    first = date_field(label=pgettext_lazy("date", "From"), initial=club_today)
    last = date_field(label=gettext_lazy("Until"))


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
    about = _("Times are on the club's clock (%s), summer and winter.") % club_zone()
    return render_admin(
        request, "admin/form.html", season.name, form=form, action=_("Plan nights"), about=about, back=back
    )
