"""The one page that assigns a season's groups and guests."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy, ngettext

from league.models import Membership, Player, Season
from league.names import MAX_NAME_LENGTH
from league.pages.standings.audience import Audience
from league.seasons.current import previous_season
from league.seasons.members import MemberChange, set_group_best, set_members
from league.standings.groups import group_names, group_rows
from league.standings.rows import season_scope, standings_of
from tables.web.forms import posted
from tables.web.staff import actor, organiser_page, showing_refusals

_PAGE = 200  # players, which keeps a form under the number of fields that Django accepts


class _MembersForm(forms.Form):
    """Each field carries what it showed, so that saving doesn't undo what the door has marked meanwhile."""

    group_best = forms.IntegerField(
        label=gettext_lazy("Rank groups by their best members only"),
        required=False,
        min_value=1,
        max_value=1000,
        help_text=gettext_lazy("How many. Leave it empty to count them all."),
    )

    def __init__(self, data: Any, season: Season, players: list[Player]) -> None:
        super().__init__(data, initial={"group_best": season.group_best})
        stored = {each.player_id: each for each in season.memberships.all()}
        self.players = players
        for player in players:
            member, shared = stored.get(player.pk, Membership()), {"required": False, "show_hidden_initial": True}
            box = forms.TextInput({"list": "groups", "autocomplete": "off", "aria-labelledby": f"p{player.pk} group"})
            tick = forms.CheckboxInput({"aria-labelledby": f"p{player.pk} guest"})
            self.fields[f"group{player.pk}"] = forms.CharField(
                max_length=MAX_NAME_LENGTH,
                initial=member.group,
                widget=box,
                **shared,  # type: ignore[arg-type]
            )
            self.fields[f"guest{player.pk}"] = forms.BooleanField(initial=member.guest, widget=tick, **shared)  # type: ignore[arg-type]

    def changes(self) -> dict[Player, MemberChange]:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        every = {
            each: MemberChange(changed.get(f"guest{each.pk}"), changed.get(f"group{each.pk}")) for each in self.players
        }
        return {player: change for player, change in every.items() if change != MemberChange()}


@organiser_page
def members_page(request: HttpRequest, season_id: int) -> HttpResponse:
    audience = Audience(request, str(season_id))
    season = audience.one_season
    now, last = standings_of(season_scope(season)), previous_season(season)
    then = standings_of(season_scope(last)) if last else None
    ranks = {row.player_id: row.rank for row in now.rows}
    old_ranks = {row.player_id: row.rank for row in then.rows} if then else {}
    old_groups = {
        row.player_id: (name, row.rank)
        for name in (group_names(then.groups) if then else ())
        for row in (group_rows(then, name) if then else ())
    }
    listed = {*ranks, *season.memberships.values_list("player", flat=True)}
    players = [each for each in Player.objects.all() if not each.retired or each.pk in listed]
    players.sort(key=lambda each: old_ranks.get(each.pk, len(old_ranks) + 1))
    page = Paginator(players, _PAGE).get_page(request.GET.get("page"))
    form = _MembersForm(posted(request), season, list(page))
    if form.is_valid():
        with showing_refusals(form), transaction.atomic():
            set_group_best(season_id, form.cleaned_data["group_best"], actor(request))
            count = set_members(season_id, form.changes(), actor(request))
            told = ngettext("Saved, with %(count)d player changed.", "Saved, with %(count)d players changed.", count)
            messages.success(request, told % {"count": count})
            return redirect(request.get_full_path())
    rows = [
        {
            "player": each,
            "rank": ranks.get(each.pk),
            "old_rank": old_ranks.get(each.pk),
            "old_group": old_groups.get(each.pk),
            "group": form[f"group{each.pk}"],
            "guest": form[f"guest{each.pk}"],
        }
        for each in page
    ]
    context = {"form": form, "rows": rows, "page": page, "last": last, "names": group_names(now.groups)}
    return audience.render("league/seasons/members.html", "manage", **context)
