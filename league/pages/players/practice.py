"""The practice tables that a player opens from their personal link."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from engine.rules import MAX_SEATS, PRESETS, Rules
from league.models import Player
from league.players.practice import open_practice, unfinished_practices
from league.seasons.current import current_season
from tables import matches
from tables.dealt.bot_names import BOT_CHOICES
from tables.history import PERSONAL_LINK
from tables.models import SeatLink
from tables.rules.form import PRESET_NAMES
from tables.web.addresses import phone_url
from tables.web.forms import form_for
from tables.web.staff import showing_refusals


class _PracticeForm(forms.Form):
    game = forms.ChoiceField(label=_("Rules"), choices=[("club", _("As the club plays")), *PRESET_NAMES.items()])
    bots = forms.IntegerField(label=_("Bots"), min_value=0, max_value=MAX_SEATS - 1, initial=3)
    bot = forms.ChoiceField(label=_("Their play"), choices=BOT_CHOICES, initial="simple")
    guests = forms.IntegerField(
        label=_("Friends"), help_text=_("Each gets a link."), min_value=0, max_value=MAX_SEATS - 1, initial=0
    )
    after = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**62, required=False)

    def rules(self) -> Rules:
        return PRESETS.get(self.cleaned_data["game"]) or _club_rules()


def _as_last_time(player: Player) -> dict[str, object]:
    if not (latest := player.practices.select_related("seat__match").order_by("pk").last()):
        return {"after": 0}
    match = latest.seat.match
    kinds = [seat.bot for seat in match.seats.all()]
    presets = (name for name, rules in PRESETS.items() if rules == match.rules != _club_rules())
    return {
        "after": latest.pk,
        "game": next(presets, "club"),
        "bots": len(kinds) - kinds.count(""),
        "bot": kinds[-1] or "simple",
        "guests": kinds.count("") - 1,
    }


def _club_rules() -> Rules:
    return season.rules if (season := current_season()) else Rules()


@never_cache
def practice(request: HttpRequest, key: str) -> HttpResponse:
    player = get_object_or_404(Player, link_key=key)
    form = form_for(request, _PracticeForm, initial=_as_last_time(player))
    if form.is_valid():
        asked = form.cleaned_data
        with showing_refusals(form):
            bots = [asked["bot"]] * asked["bots"]
            opened = open_practice(player.pk, form.rules(), bots, asked["guests"], asked["after"])
            return redirect("practice", key) if asked["guests"] else redirect(opened.seat.link)
    tables = []
    for each in unfinished_practices(player).select_related("seat__match"):
        own, *guests = SeatLink.objects.filter(table=each.seat.match_id, seat__isnull=False).order_by("seat__number")
        tables.append((each, own, [(link.seat, phone_url(request, link.get_absolute_url())) for link in guests]))
    return render(request, "league/players/practice.html", {"player": player, "form": form, "tables": tables})


@require_POST
def end_practice(request: HttpRequest, key: str, practice_id: int) -> HttpResponse:
    player = get_object_or_404(Player, link_key=key)
    ended = get_object_or_404(player.practices, pk=practice_id)
    with showing_refusals(request):
        matches.call_time(ended.seat.match_id, PERSONAL_LINK)
    return redirect("practice", key)
