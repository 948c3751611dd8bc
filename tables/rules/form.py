"""The one form for rules, whether of a season, a night or a table. The engine says which combinations can be played."""

import json
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.cards import DECK, face
from engine.rules import MAX_CHIPS, MAX_ROUNDS, PRESETS, Rules
from tables.web.staff import showing_refusals

_CHOICES: dict[str, list[tuple[str, Any, Any]]] = {
    "length": [
        ("fixed", _("A fixed number of rounds"), _("After round 10, say, the most chips wins.")),
        ("last", _("Last player standing"), _("Until one player has chips. It can take hundreds of rounds.")),
    ],
    "betting": [
        ("one_horse", _("On one horse"), _("With a bet of 2: both chips on the horse you fancy.")),
        ("every_horse", _("On every horse"), _("With a bet of 2: two chips on each horse, 8 in all.")),
        ("spread", _("Split as you like"), _("With a bet of 2: perhaps one on the ace and one on the jack.")),
    ],
    "ace": [
        ("high", _("High"), _("A run goes up to Q, K, A, and stops.")),
        ("low", _("Low"), _("A run may start A, 2, 3, and the king stops.")),
    ],
    "after_stop": [
        ("any_suit", _("Any suit"), _("After a stop in hearts, hearts again is fine.")),
        ("change_suit", _("Another suit"), _("After hearts: clubs, diamonds or spades, if you have any.")),
        ("change_colour", _("The other colour"), _("After hearts: clubs or spades, if you have any.")),
    ],
    "leftover": [
        ("unclaimed", _("Count for nobody"), _("Three chips left on the king go back in the box.")),
        ("deal_off", _("Go in one last deal"), _("The deck is dealt face up; whoever gets that king takes them.")),
    ],
}
PRESET_NAMES = {
    "Newmarket": pgettext_lazy("a set of rules", "Newmarket"),
    "British": pgettext_lazy("a set of rules", "British"),
    "Michigan": pgettext_lazy("a set of rules", "Michigan"),
}
_HORSES = [f"horse{number}" for number in range(1, 5)]


def _choice(key: str, label: Any) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [(value, format_html("<span>{} <small>{}</small></span>", *words)) for value, *words in _CHOICES[key]]

    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


def _chips(label: Any, example: Any, least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=example, min_value=least, max_value=MAX_CHIPS)


def _rounds(label: Any, example: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=example, min_value=1, max_value=MAX_ROUNDS, required=False)


class RulesForm(forms.Form):
    """When it is valid, `rules` holds what was chosen."""

    length = _choice("length", _("A match lasts"))
    rounds = _rounds(_("Rounds"), _("Ten take about half an hour."))
    raise_every = _rounds(_("Raise the ante every … rounds"), _("With 5, round 6 costs a chip more. Blank for never."))
    leftover = _choice("leftover", _("Chips on the horses at the end"))
    chips = _chips(_("Starting chips"), _("Each player's stack."), least=1)
    ante = _chips(_("Ante"), _("Won by going out."))
    bet = _chips(_("Bet"), _("Goes on the horses."))
    betting = _choice("betting", _("The bet goes"))
    dealer_doubles = forms.BooleanField(
        label=_("The dealer bets double"), help_text=_("Where the others bet 1, the dealer bets 2."), required=False
    )
    per_card = _chips(_("Pay for each card left"), _("With 1, someone holding four cards pays 4 to whoever went out."))
    ace = _choice("ace", _("The ace is"))
    after_stop = _choice("after_stop", _("After a stop, lead"))
    dummy_swap = forms.BooleanField(
        label=_("The dealer may swap with the dummy"),
        help_text=_("A dealer with poor cards takes the unseen hand instead."),
        required=False,
    )

    def __init__(self, data: QueryDict | None, rules: Rules) -> None:
        super().__init__(data, initial=form_values(rules))
        self.rules = rules
        cards = [(card, face(card)) for card in reversed(DECK)]
        for number, name in enumerate(_HORSES, 1):
            self.fields[name] = forms.ChoiceField(label=_("Horse %(number)s") % {"number": number}, choices=cards)

    def horses(self) -> list[forms.BoundField]:
        return [self[name] for name in _HORSES]

    def presets(self) -> list[tuple[str, str]]:
        return [(str(PRESET_NAMES[name]), json.dumps(form_values(rules))) for name, rules in PRESETS.items()]

    def clean(self) -> None:
        values = dict(self.cleaned_data)
        if values.get("length") == "last":
            self.errors.pop("rounds", None)  # the field is hidden, and plays no part
        horses = [values.get(name) for name in _HORSES]
        if twice := next((card for card in horses if card and horses.count(card) > 1), None):
            sentence = _("The horses must be four different cards, but %(card)s is chosen more than once.")
            self.add_error(None, sentence % {"card": face(twice)})
        if values.get("length") == "fixed" and not values.get("rounds") and "rounds" not in self.errors:
            self.add_error("rounds", _("Say how many rounds a match lasts."))
        if self.errors:
            return
        values["horses"] = [values.pop(name) for name in _HORSES]
        if values.pop("length") == "last":
            values["rounds"] = None
        with showing_refusals(self):
            self.rules = Rules.from_json(values)


def form_values(rules: Rules) -> dict[str, Any]:
    values = rules.to_json()
    horses = dict(zip(_HORSES, values.pop("horses"), strict=True))
    return values | horses | {"length": "fixed" if rules.rounds else "last", "rounds": rules.rounds or Rules().rounds}
