"""Merging two players, and anonymising one. Neither can be undone, so each says first what it will do."""

from django import forms
from django.contrib import messages
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Player
from league.names import near_matches
from league.players.anonymising import anonymise_player
from league.players.merging import check_mergeable, merge_players
from league.seasons.merge_effects import merge_effects
from tables.web.forms import form_for, posted
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals


class _MergeForm(forms.Form):
    kept = forms.ModelChoiceField(
        Player.objects.all(), label=gettext_lazy("Is the same person as"), empty_label=gettext_lazy("Choose a player")
    )


@organiser_page
def merge(request: HttpRequest, player_id: int) -> HttpResponse:
    duplicate = get_object_or_404(Player, pk=player_id)
    others = {player.label: player for player in Player.objects.exclude(pk=player_id)}
    likeliest = next((others[label] for label in near_matches(duplicate.name, others)), None)
    form = form_for(request, _MergeForm, initial={"kept": likeliest})
    preview = None
    if form.is_valid():
        with showing_refusals(form):
            kept = form.cleaned_data["kept"]
            check_mergeable(duplicate, kept)
            if request.POST.get("confirmed") == str(kept.pk):
                merge_players(player_id, kept.pk, actor(request))
                messages.success(request, _("%(old)s is now %(new)s.") % {"old": duplicate.label, "new": kept.label})
                return redirect("admin:league_player_changelist")
            preview = {
                "kept": kept,
                "careers": [_career(duplicate), _career(kept)],
                "effects": merge_effects(duplicate, kept),
            }
    title = _("Merge %s") % duplicate.label
    return render_admin(request, "league/players/merge.html", title, form=form, duplicate=duplicate, preview=preview)


@organiser_page
def anonymise(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    form = forms.Form(posted(request))
    if form.is_valid():
        with showing_refusals(form):
            messages.success(request, _("They are now %s.") % anonymise_player(player_id, actor(request)).label)
            return redirect("admin:league_player_changelist")
    about = _(
        "%(name)s loses their names, past and present, their contact details, and their personal link and practice "
        "tables, for good. Everybody's results stay as they are. Older backups, including the automatic copies, and "
        "exports still hold the names and contact details."
    ) % {"name": player.label}
    back = reverse("admin:league_player_change", args=[player_id])
    context = {"form": form, "action": _("Anonymise"), "about": about, "back": back}
    return render_admin(request, "admin/form.html", player.label, for_good=True, **context)


def _career(player: Player) -> dict[str, object]:
    dates = "table__night__date"
    return {"player": player} | player.participations.aggregate(matches=Count("pk"), first=Min(dates), last=Max(dates))
