from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.models import Attendance, Participation, Player
from league.names import MAX_TAG_LENGTH, checked_name, name_key
from league.pages.model_admin import AddingForm, ClubAdmin
from league.players.lookup import search_players
from league.players.roster import add_players, edit_player
from league.seasons.current import current_season
from league.seasons.members import guests_of
from league.standings.rows import season_standings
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
            key = self.instance.key if name == self.instance.name else name_key(name)
            namesakes = Player.objects.filter(key=key, tag=tag and checked_name(tag, MAX_TAG_LENGTH))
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
    list_display = ["player", "nights_played", "last_seen", "rank"]
    search_fields = ["name"]  # gives the list its search box

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        seats = Participation.objects.filter(player=OuterRef("pk"), seat__place__isnull=False).values("player")
        visits = Attendance.objects.filter(player=OuterRef("pk"), here__isnull=False).values("player")
        nights = Subquery(seats.annotate(n=Count("table__night", distinct=True)).values("n"))
        played = Subquery(seats.annotate(last=Max("table__night__date")).values("last"))
        came = Subquery(visits.annotate(last=Max("night__date")).values("last"))
        seen = Greatest(Coalesce(played, came), Coalesce(came, played))
        return super().get_queryset(request).annotate(nights=Coalesce(nights, 0), seen=seen)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing, season = super().get_changelist_instance(request), current_season()
        ranks = {row.player_id: row.rank for row in season_standings(season)} if season else {}
        guests = guests_of(season.pk) if season else set()
        for player in listing.result_list:
            player.standing = _("Guest") if player.pk in guests else ranks.get(player.pk, "")
        return listing

    @admin.display(description=gettext_lazy("player"), ordering="sort_key")
    def player(self, player: Player) -> str:
        return _("%(name)s (retired)") % {"name": player.label} if player.retired else player.label

    @admin.display(description=gettext_lazy("Nights played"), ordering="nights")
    def nights_played(self, player: Any) -> int:
        return player.nights

    @admin.display(description=gettext_lazy("Last seen"), ordering="seen")
    def last_seen(self, player: Any) -> str:
        return date_format(player.seen) if player.seen else _("Not yet")

    @admin.display(description=gettext_lazy("Rank this season"), empty_value="")
    def rank(self, player: Any) -> object:
        return player.standing

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return search_players(search_term, queryset) if search_term.strip() else queryset, False

    def save_model(self, request: HttpRequest, obj: Player, form: forms.ModelForm, change: bool) -> None:
        edit_player(obj.pk, actor(request), **{name: getattr(obj, name) for name in self.fields})

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> None:
        """`edit_player` has written the history."""
