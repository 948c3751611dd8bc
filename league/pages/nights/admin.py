from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, gettext_lazy

from league.models import Night, Season
from league.pages.model_admin import AddingForm, ClubAdmin
from league.pages.standings.views import nights
from league.seasons.calendar import set_cancelled
from league.seasons.current import club_today, current_season
from league.seasons.starting import open_night
from tables.results import results_changed
from tables.web.staff import actor


class NightForm(AddingForm):
    action = gettext_lazy("Add a night")
    season = forms.ModelChoiceField(
        Season.objects.filter(closed=False), label=gettext_lazy("Season"), empty_label=None, initial=current_season
    )
    date = forms.DateField(
        label=gettext_lazy("Date"), initial=club_today, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def carry_out(self, request: HttpRequest) -> Night:
        night = open_night(**self.cleaned_data)[0]
        if night.status == Night.Status.CANCELLED:
            set_cancelled(night.pk, False, actor(request))
            messages.success(
                request, gettext("The night of %(night)s was cancelled. It is on again.") % {"night": night}
            )
        return night


@admin.register(Night)
class NightAdmin(ClubAdmin):
    adding_form = NightForm
    helpers_may_edit = True
    kept_because = gettext_lazy(
        "This night has tables or adjustments, so it can't be deleted. A table that shouldn't count can be voided."
    )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The one list of nights is a season's calendar."""
        season = current_season()
        if not season:
            return redirect("admin:index")
        return nights(request, request.GET.get("season__id__exact") or str(season.pk))

    def delete_model(self, request: HttpRequest, obj: Night) -> None:
        super().delete_model(request, obj)
        results_changed()  # the title odds counted it

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(self.get_object(request, object_id) or "admin:league_night_changelist")
