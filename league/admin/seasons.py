from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from league.admin.base import ClubAdmin
from league.models import Season
from league.players.names import checked_name
from tables.results import results_changed
from tables.web.staff import showing_refusals


class _SeasonForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        with showing_refusals(self):
            self.cleaned_data["name"] = checked_name(self.cleaned_data.get("name", ""))


@admin.register(Season)
class SeasonAdmin(ClubAdmin):
    kept_because = _("Its nights, and any results that they have.")
    form = _SeasonForm
    fields = ["name"]
    list_display = ["name", "scheme", "published", "closed", "links"]

    @admin.display(description=_("Go to"))
    def links(self, season: Season) -> str:
        pages = [("standings:season", _("Standings")), ("season-rules", _("Rules")), ("season-manage", _("Manage"))]
        links = ((reverse(page, args=[season.pk]), text) for page, text in pages)
        return format_html_join(" · ", '<a class="link" href="{}">{}</a>', links)

    def save_model(self, request: HttpRequest, obj: Season, form: forms.ModelForm, change: bool) -> None:
        obj.save()
        results_changed()
