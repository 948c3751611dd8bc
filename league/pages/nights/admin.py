from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy

from league.models import Night, Season
from league.pages.model_admin import AddingForm, ClubAdmin
from league.seasons.current import club_today, current_season
from league.seasons.starting import open_night


class NightForm(AddingForm):
    action = gettext_lazy("Add a night")
    season = forms.ModelChoiceField(
        Season.objects.filter(closed=False), label=gettext_lazy("Season"), empty_label=None, initial=current_season
    )
    date = forms.DateField(
        label=gettext_lazy("Date"), initial=club_today, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def carry_out(self, request: HttpRequest) -> Night:
        return open_night(**self.cleaned_data)[0]


@admin.register(Night)
class NightAdmin(ClubAdmin):
    adding_form = NightForm
    helpers_may_edit = True
    kept_because = gettext_lazy(
        "This night has tables, so it can't be deleted. A table that shouldn't count can be voided."
    )
    list_display = ["night", "season", "tables", "status"]
    list_filter = ["season"]
    list_select_related = ["season"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Night]:
        return super().get_queryset(request).annotate(table_count=Count("tables")).order_by("-date", "-id")

    @admin.display(description=gettext_lazy("night"), ordering="date")
    def night(self, night: Night) -> str:
        return str(night)

    @admin.display(description=gettext_lazy("tables"))
    def tables(self, night: Any) -> int:
        return night.table_count

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(self.get_object(request, object_id) or "admin:league_night_changelist")
