from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.models import Player
from league.names import MAX_TAG_LENGTH, checked_name, name_key
from league.pages.model_admin import AddingForm, ClubAdmin
from league.players.lookup import search_players
from league.players.roster import add_players, edit_player
from tables.web.staff import actor, showing_refusals


class PasteForm(AddingForm):
    action = gettext_lazy("Add players")
    names = forms.CharField(
        label=gettext_lazy("Names, one on each line"),
        help_text=gettext_lazy("Type or paste them. An email address or a phone number may follow each."),
        widget=forms.Textarea({"rows": 8, "autofocus": True}),
        strip=False,
    )

    def carry_out(self, request: HttpRequest) -> None:
        added, known = add_players(self.cleaned_data["names"], actor(request))
        messages.success(request, ngettext("Added %d player.", "Added %d players.", len(added)) % len(added))
        if known:
            note = _(
                "Already in the club, so not added again: %s. For a namesake, write something like “Tom (senior)”."
            )
            messages.warning(request, note % ", ".join(known[:20]))


class _PlayerForm(forms.ModelForm):
    def clean(self) -> None:
        with showing_refusals(self):
            name, tag = checked_name(self.cleaned_data.get("name", "")), self.cleaned_data.get("tag", "")
            namesakes = Player.objects.filter(key=name_key(name), tag=tag and checked_name(tag, MAX_TAG_LENGTH))
            if namesakes.exclude(pk=self.instance.pk).exists():
                self.add_error("tag", _("Another player has this name. Say here how to tell the two apart."))


@admin.register(Player)
class PlayerAdmin(ClubAdmin):
    adding_form = PasteForm
    helpers_may_edit = True
    kept_because = gettext_lazy("A player with results can't be deleted. You can retire, merge or anonymise them.")
    form = _PlayerForm
    list_after_template = "league/players/_exports.html"
    change_form_template = "league/players/change_form.html"
    fields = ["name", "tag", "contact", "retired"]
    list_display = ["player", "contact", "status"]
    search_fields = ["name"]  # gives the list its search box

    @admin.display(description=gettext_lazy("player"), ordering="sort_key")
    def player(self, player: Player) -> str:
        return player.label

    @admin.display(description=gettext_lazy("status"), ordering="retired")
    def status(self, player: Player) -> str:
        return _("Retired") if player.retired else _("Member")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return search_players(search_term, queryset) if search_term.strip() else queryset, False

    def save_model(self, request: HttpRequest, obj: Player, form: forms.ModelForm, change: bool) -> None:
        edit_player(obj.pk, actor(request), **{name: getattr(obj, name) for name in self.fields})

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> None:
        """`edit_player` has written the history."""
