from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.models import Player
from league.names import MAX_TAG_LENGTH, checked_name, name_key
from league.pages.model_admin import AddingForm, ClubAdmin
from league.players.roster import add_players, rename_player
from tables.web.staff import actor, showing_refusals


class PasteForm(AddingForm):
    action = gettext_lazy("Add players")
    names = forms.CharField(
        label=gettext_lazy("Names, one on each line"),
        help_text=gettext_lazy("Type them, or paste a column from a spreadsheet."),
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
    change_form_template = "league/players/change_form.html"
    fields = ["name", "tag", "contact", "retired"]
    list_display = ["player", "contact", "status"]
    search_fields = ["name", "key", "tag"]

    @admin.display(description=gettext_lazy("player"), ordering="key")
    def player(self, player: Player) -> str:
        return player.label

    @admin.display(description=gettext_lazy("status"), ordering="retired")
    def status(self, player: Player) -> str:
        return _("Retired") if player.retired else _("Member")

    def save_model(self, request: HttpRequest, obj: Player, form: forms.ModelForm, change: bool) -> None:
        rename_player(obj.pk, obj.name, obj.tag, actor(request))
        obj.save(update_fields=["contact", "retired"])
