from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from league.models import Season
from league.names import MAX_NAME_LENGTH, checked_name
from league.pages.model_admin import AddingForm, ClubAdmin
from league.seasons.starting import check_name_free, free_season_name, start_season
from tables.results import results_changed
from tables.web.staff import actor, showing_refusals


class SeasonForm(AddingForm):
    action = _("Start a season")
    name = forms.CharField(
        label=_("Name of the season"),
        max_length=MAX_NAME_LENGTH,
        initial=free_season_name,
        help_text=_("It starts with the standard game. You can change its rules and points at any time."),
    )

    def carry_out(self, request: HttpRequest) -> None:
        start_season(self.cleaned_data["name"], actor(request))


class _RenamingForm(forms.ModelForm):
    def clean(self) -> None:
        super().clean()
        with showing_refusals(self):
            self.cleaned_data["name"] = checked_name(self.cleaned_data.get("name", ""))
            if "name" in self.changed_data:
                check_name_free(self.cleaned_data["name"], of=self.instance)


@admin.register(Season)
class SeasonAdmin(ClubAdmin):
    adding_form = SeasonForm
    kept_because = _("A season with nights can't be deleted.")
    form = _RenamingForm
    fields = ["name"]
    list_display = ["name", "scheme", "status", "links"]

    @admin.display(description=_("Status"))
    def status(self, season: Season) -> str:
        if season.closed:
            return str(_("Closed, public") if season.published else _("Closed, private"))
        return str(_("Open, public") if season.published else _("Open, private"))

    @admin.display(description=_("Go to"))
    def links(self, season: Season) -> str:
        pages = [("standings:season", _("Standings")), ("season-rules", _("Rules")), ("season-manage", _("Manage"))]
        links = ((reverse(page, args=[season.pk]), text) for page, text in pages)
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    def save_model(self, request: HttpRequest, obj: Season, form: forms.ModelForm, change: bool) -> None:
        obj.save()
        results_changed()
