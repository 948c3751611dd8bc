"""A format in plain words. `league.formats` has the last word on what can work."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.errors import Refusal
from engine.rules import MAX_CHIPS, MAX_ROUNDS, MAX_SEATS, MIN_SEATS, Rules
from league.formats import MOST_PLAYERS, MOST_SITTINGS, Format, Kind, Stage
from league.models import Tournament
from league.models.tournament import MAX_TOURNAMENT_NAME
from league.names import checked_name
from league.tournaments.planning import MOST_EVENINGS

_OWN_RULES = ("rounds", "raise_every", "chips")


class WishForm(forms.Form):
    """What a proposal is made from."""

    style = forms.ChoiceField(choices=Tournament.Style, required=False, widget=forms.RadioSelect)
    expected = forms.IntegerField(label=_("How many players?"), min_value=MIN_SEATS, max_value=MOST_PLAYERS)
    minutes = forms.IntegerField(label=_("Minutes an evening"), min_value=10, max_value=1440)
    evenings_planned = forms.IntegerField(
        label=_("How many evenings?"), min_value=1, max_value=MOST_EVENINGS, required=False
    )

    def clean_evenings_planned(self) -> int:
        return self.cleaned_data["evenings_planned"] or 1


class StageForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Played as"),
        choices=[
            (Kind.QUALIFYING.value, _("Qualifying: points over several matches")),
            (Kind.KNOCKOUT.value, _("Knockout: one match each")),
            (Kind.FREEZE_OUT.value, _("Freeze-out: until one has all the chips")),
        ],
    )
    players = forms.IntegerField(
        label=_("Takes the best"), required=False, widget=forms.NumberInput({"placeholder": _("everyone")})
    )
    table_size = forms.IntegerField(label=_("Players at a table"), min_value=MIN_SEATS, max_value=MAX_SEATS)
    sittings = forms.IntegerField(label=_("Matches each"), min_value=1, max_value=MOST_SITTINGS, required=False)
    seating = forms.ChoiceField(
        label=pgettext_lazy("in what way", "Seated"),
        choices=[("mix", _("To meet new people")), ("standing", _("By standing"))],
        required=False,
    )
    rounds = forms.IntegerField(
        label=_("Rounds a match"),
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": _("to the last")}),
    )
    raise_every = forms.IntegerField(
        label=_("Rounds per ante rise"),
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": _("no rise")}),
    )
    chips = forms.IntegerField(label=_("Starting chips"), min_value=1, max_value=MAX_CHIPS)
    antes = forms.CharField(label=_("Antes by level, then doubling"), max_length=500, required=False)
    other_rules = forms.JSONField(required=False, widget=forms.HiddenInput)  # such as a script has set

    @classmethod
    def showing(cls, stage: Stage, usual: Rules, index: int) -> "StageForm":
        rules = usual.to_json() | dict(stage.rules)
        initial = {key: rules[key] for key in _OWN_RULES} | {
            "kind": stage.kind.value,
            "players": stage.players,
            "table_size": stage.table_size,
            "sittings": stage.sittings,
            "seating": stage.seating,
            "antes": ", ".join(map(str, stage.antes or (1, 2, 4))),
            "other_rules": {key: value for key, value in stage.rules.items() if key not in _OWN_RULES},
        }
        return cls(initial=initial, prefix=f"stage{index}")

    def clean_antes(self) -> list[int]:
        typed = self.cleaned_data["antes"].replace(",", " ").split()
        if self.cleaned_data.get("kind") != Kind.FREEZE_OUT:
            return []
        if not all(re.fullmatch("[0-9]{1,7}", each) for each in typed):
            raise forms.ValidationError(_("Write whole numbers with commas between them, such as 1, 2, 4."))
        return [int(each) for each in typed]

    def to_json(self, usual: Rules) -> dict[str, Any]:
        """Rules that are the night's own are left out, so that they follow it."""
        data, kind = self.cleaned_data, Kind(self.cleaned_data["kind"])
        others = data["other_rules"] if isinstance(data["other_rules"], dict) else {}
        rules = others | {key: data[key] for key in _OWN_RULES if key == "rounds" or data[key] != getattr(usual, key)}
        if kind == Kind.FREEZE_OUT:
            rules.pop("raise_every", None)
        sittings, seating = data["sittings"] or 1, data["seating"] or "mix"
        stage = Stage(kind, None, data["table_size"], rules, sittings, seating, tuple(data["antes"])).to_json()
        return stage if data["players"] is None else stage | {"players": data["players"]}


class StakesForm(forms.Form):
    """What the tournament has to do with the season, and what is played for."""

    name = forms.CharField(label=_("Its name"), max_length=MAX_TOURNAMENT_NAME, required=False)
    seeded = forms.BooleanField(label=_("Seed it by the season's standing"), required=False)
    decides_title = forms.BooleanField(label=_("Its winner is the season's champion"), required=False)
    prizes = forms.CharField(
        label=_("Prizes"),
        help_text=_("A line for each place, from the first."),
        max_length=5000,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["form"] = "plan"  # they stand outside it, where a new proposal leaves them alone

    def clean_name(self) -> str:
        try:
            return self.cleaned_data["name"] and checked_name(self.cleaned_data["name"], MAX_TOURNAMENT_NAME)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.explain(gettext)) from None

    @staticmethod
    def initial_for(format: Format) -> dict[str, Any]:
        return {
            "seeded": bool(format.seeding),
            "decides_title": format.decides_title,
            "prizes": "\n".join(format.prizes),
        }

    def to_json(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "seeding": "season" if data["seeded"] else None,
            "decides_title": data["decides_title"],
            "prizes": data["prizes"].rstrip().splitlines(),
        }
