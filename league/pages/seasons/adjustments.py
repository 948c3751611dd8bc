"""A season's adjustments: making one, and withdrawing it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Night, Player, Season
from league.pages.fields import PointsField
from league.pages.posted import posted_number
from league.pages.standings.audience import Audience
from league.seasons.adjusting import MAX_REASON_LENGTH, add_adjustment, withdraw_adjustment
from tables.web.forms import posted
from tables.web.staff import actor, organiser_page, showing_refusals


class _AdjustmentForm(forms.Form):
    player = forms.ModelChoiceField(
        Player.objects.all(), label=gettext_lazy("Player"), empty_label=gettext_lazy("Choose a player")
    )
    points = PointsField(
        label=gettext_lazy("Points"), max_digits=8, help_text=gettext_lazy("Such as 2 to add, or -1 to take.")
    )
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=MAX_REASON_LENGTH,
        help_text=gettext_lazy("Whoever can see the standings can read it."),
    )
    night = forms.ModelChoiceField(
        Night.objects.none(),
        label=gettext_lazy("Night"),
        required=False,
        empty_label=gettext_lazy("None: the season as a whole"),
        help_text=gettext_lazy("With a night, it also counts in that night's standing and seating."),
    )

    def __init__(self, data: Any, season: Season, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["night"].queryset = season.nights.exclude(status=Night.Status.CANCELLED)  # type: ignore[attr-defined]


@organiser_page
def adjustments_page(request: HttpRequest, season_id: int) -> HttpResponse:
    audience = Audience(request, str(season_id))
    season = audience.one_season
    if "withdraw" in request.POST:
        with showing_refusals(request):
            withdraw_adjustment(season_id, posted_number(request, "withdraw"), actor(request))
            messages.success(request, _("The adjustment is withdrawn."))
        return redirect("season-adjustments", season_id)
    form = _AdjustmentForm(posted(request), season, {name: request.GET.get(name) for name in ("player", "night")})
    if form.is_valid():
        with showing_refusals(form):
            made = add_adjustment(season_id, by=actor(request), **form.cleaned_data)
            messages.success(request, _("The points of %(name)s are adjusted.") % {"name": made.player})
            return redirect("season-adjustments", season_id)
    made_so_far = season.adjustments.select_related("player", "night").order_by("-pk")
    return audience.render("league/seasons/adjustments.html", "manage", form=form, adjustments=made_so_far)
