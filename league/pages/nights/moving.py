"""Moving or cancelling a night."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Night
from league.pages.fields import date_field, time_field
from league.seasons.calendar import move_night, set_cancelled
from tables.web.forms import form_for
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals


class _MoveForm(forms.Form):
    date = date_field(label=gettext_lazy("Date"))
    starts_at = time_field(label=gettext_lazy("Starts at"), required=False)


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
    return render_admin(request, "league/nights/move.html", night, form=form, night=night, action=_("Move the night"))
