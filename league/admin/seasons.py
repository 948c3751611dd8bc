from django import forms
from django.contrib import admin
from django.http import HttpRequest

from league.admin.base import ClubAdmin
from league.models import Season
from league.players import checked_name
from tables.results import results_changed
from tables.staff import showing_refusals


class _SeasonForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        with showing_refusals(self):
            self.cleaned_data["name"] = checked_name(self.cleaned_data.get("name", ""))


@admin.register(Season)
class SeasonAdmin(ClubAdmin):
    form = _SeasonForm
    fields = ["name"]
    list_display = ["name", "scheme", "published", "closed"]

    def save_model(self, request: HttpRequest, obj: Season, form: forms.ModelForm, change: bool) -> None:
        obj.save()
        results_changed()
