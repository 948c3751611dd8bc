"""Changing how a season scores, with the effect shown before it is saved."""

import re
from copy import copy
from decimal import Decimal

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from engine.rules import MAX_SEATS
from league.models import Season
from league.pages.fields import PointsField
from league.pages.standings.audience import Audience
from league.seasons.managing import SCORING_FIELDS, change_scoring
from league.standings.outcomes import scoring_of
from league.standings.rows import season_standings
from league.standings.wording import how_points_are_earned
from tables.web.forms import form_for
from tables.web.staff import actor, organiser_page, showing_refusals


class PlacePointsField(forms.CharField):
    def prepare_value(self, value: str | list[str]) -> str:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: str) -> list[str]:
        texts = _split_places(super().clean(value))
        if len(texts) > MAX_SEATS:
            raise ValidationError(_("A table has eight places at most."))
        number = PointsField(max_digits=6)
        return [f"{number.clean(text):f}" for text in texts]  # text, because JSON's numbers aren't exact


def _split_places(typed: str) -> list[str]:
    """A comma between two digits is a decimal one where only spaces or semicolons part the places."""
    tight = len(re.findall(r"\d,[-\d]", typed))
    if not tight or (tight > 1 and not re.search(r"[;\s]", typed)):
        return re.findall(r"[^,;\s]+", typed)
    texts = re.findall(r"[^;\s]+", typed)
    if len(texts) == 1 or typed.count(",") > tight or any(text.count(",") > 1 for text in texts):
        raise ValidationError(
            _("Do these commas part the places, or mark decimals? Put only spaces between the places: 7,5 5 3.")
        )
    return texts


class _ScoringForm(forms.ModelForm):
    place_points = PlacePointsField(
        label=_("Points by place"),
        required=False,
        help_text=_("For “By place”: first place first, such as 7, 5, 3, 1."),
    )
    attendance_points = forms.DecimalField(
        label=_("Points for each night played"), required=False, min_value=0, max_digits=6, decimal_places=2
    )
    best_nights = forms.IntegerField(
        label=_("Count only each player's best nights"),
        required=False,
        min_value=1,
        max_value=1000,
        help_text=_("How many. Leave it empty to count them all."),
    )

    class Meta:
        model = Season
        fields = SCORING_FIELDS
        help_texts = {"scheme": _("Opponents beaten is fair to every size of table: 10 for a win, 5 on average.")}

    def clean_attendance_points(self) -> Decimal:
        return self.cleaned_data["attendance_points"] or Decimal(0)

    def clean(self) -> None:
        if self.cleaned_data.get("scheme") == Season.Scheme.BY_PLACE and self.cleaned_data.get("place_points") == []:
            self.add_error("place_points", _("Give the points for each place, such as 7, 5, 3, 1."))


@organiser_page
def scoring_page(request: HttpRequest, season_id: int) -> HttpResponse:
    audience = Audience(request, str(season_id))
    proposed = copy(audience.one_season)
    form = form_for(request, _ScoringForm, instance=proposed)
    if not form.is_valid():
        return audience.render("league/seasons/scoring.html", "manage", form=form, effect=None)
    # Save only what was shown: a field that was changed since gets a preview of its own.
    previewed = str(scoring_of(proposed))
    if request.POST.get("save") == previewed:
        with showing_refusals(form):
            change_scoring(proposed, actor(request))
            messages.success(request, _("The new points are saved."))
            return redirect("standings:season", season_id)
    now = {row.player_id: row for row in season_standings(audience.one_season)}
    effect = [(row, now.get(row.player_id, row)) for row in season_standings(proposed)]
    return audience.render(
        "league/seasons/scoring.html",
        "manage",
        form=form,
        effect=effect,
        previewed=previewed,
        earning=how_points_are_earned(proposed),
    )
