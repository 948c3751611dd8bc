"""How the club plays: asked once at the first start, and changed under Settings."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.rules import MAX_CHIPS, Rules
from league.models import Season
from league.pages.seasons.scoring import PlacePointsField
from league.seasons.current import current_season
from league.seasons.habit import Habit, club_habit, is_to_be_asked, set_habit
from tables.web.forms import form_for
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals

_USUAL_PLACE_POINTS = ["5", "3", "2", "1"]


class _HabitForm(forms.Form):
    chips = forms.IntegerField(label=gettext_lazy("Chips each, to start"), min_value=1, max_value=MAX_CHIPS)
    sittings = forms.ChoiceField(
        label=gettext_lazy("Matches in a night"),
        choices=[("one", gettext_lazy("One")), ("several", gettext_lazy("Several, changing tables"))],
        widget=forms.RadioSelect,
    )
    written = forms.ChoiceField(
        label=gettext_lazy("What you write down"),
        choices=[("chips", gettext_lazy("The final chips")), ("rounds", gettext_lazy("Every round"))],
        widget=forms.RadioSelect,
    )
    scheme = forms.ChoiceField(choices=Season.Scheme)
    place_points = PlacePointsField(label=gettext_lazy("Points by place"), required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("scheme") == Season.Scheme.BY_PLACE and self.cleaned_data.get("place_points") == []:
            self.add_error("place_points", _("Give the points for each place, such as 7, 5, 3, 1."))


@organiser_page
def habit_page(request: HttpRequest) -> HttpResponse:
    first_start, season = is_to_be_asked(), current_season()
    habit = Habit(one_match=True, final_chips=True) if first_start else club_habit()
    stored_points = season.place_points if season else []
    initial = {
        "chips": (season.rules if season else Rules()).chips,
        "sittings": "one" if habit.one_match else "several",
        "written": "chips" if habit.final_chips else "rounds",
        "scheme": season.scheme if season else Season.Scheme.BY_PLACE,
        "place_points": stored_points or _USUAL_PLACE_POINTS,
    }
    form = form_for(request, _HabitForm, initial=initial)
    if form.is_valid():
        data = form.cleaned_data
        points = data["place_points"] if data["scheme"] == Season.Scheme.BY_PLACE else stored_points
        with showing_refusals(form):
            chosen = Habit(data["sittings"] == "one", data["written"] == "chips")
            set_habit(chosen, data["chips"], data["scheme"], points, actor(request))
            if first_start:
                return redirect("enter-results")
            messages.success(request, _("The club's settings are saved."))
            return redirect("settings")
    context = {"form": form, "first_start": first_start, "season": season}
    return render_admin(request, "league/club/habit.html", _("How does your club play?"), **context)
