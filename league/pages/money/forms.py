"""The forms for fees and for a line of the book. Each reads its amounts in the club's currency."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.errors import Refusal
from league.models import BookLine, Night, Player
from league.models.money import MAX_NOTE_LENGTH
from league.money.currency import Currency, currencies_in_use, currency_name
from league.money.fees import NOTHING, Fees, Shares, check_shares
from league.names import sort_key
from tables.keys import new_key

Kind = BookLine.Kind


class AmountField(forms.CharField):
    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    currency = Currency()

    def __init__(self, if_empty: Decimal | None = None, **options: Any) -> None:
        super().__init__(**{"required": False} | options)
        self.if_empty = if_empty

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, Decimal):
            return value
        return "" if value == self.if_empty else str(self.currency.plain(value))

    def clean(self, value: Any) -> Decimal | None:
        try:
            return self.currency.read(typed) if (typed := super().clean(value)) else self.if_empty
        except Refusal as refusal:
            raise forms.ValidationError(refusal.explain(gettext)) from None


class SharesField(forms.CharField):
    def __init__(self) -> None:
        widget = forms.TextInput({"placeholder": "50, 30, 20", "autocomplete": "off"})
        super().__init__(label=_("Percentages by place"), required=False, widget=widget)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(f"{share.normalize():f}" for share in value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> Shares:
        typed = [part for part in re.split(r"[\s,;/%]+", super().clean(value)) if part]
        if not all(re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", part) for part in typed):
            raise forms.ValidationError(_("Write the percentages like this: 50, 30, 20."))
        return tuple(map(Decimal, typed))


class _InCurrency(forms.Form):
    def use(self, currency: Currency) -> None:
        for field in self.fields.values():
            if isinstance(field, AmountField):
                field.currency = currency


def _currencies() -> list[tuple[str, str]]:
    named = ((code, currency_name(code)) for code in currencies_in_use())
    return sorted(((code, f"{name} ({code})") for code, name in named), key=lambda choice: sort_key(choice[1]))


class FeesForm(_InCurrency):
    """But for the currency, its fields are those of `Fees`."""

    currency = forms.ChoiceField(label=_("Currency"), choices=_currencies, widget=forms.Select({"translate": "no"}))
    table_money = AmountField(NOTHING, label=_("Table money"), help_text=_("From each who comes to a night."))
    subscription = AmountField(NOTHING, label=_("Subscription"), help_text=_("Once a season, from each member."))
    guest_money = AmountField(label=_("Table money for a guest"), help_text=_("If it is different."))
    night_fund = AmountField(NOTHING, label=_("Into the night's prizes, for each who comes"))
    night_shares = SharesField()
    season_fund = AmountField(NOTHING, label=_("Into the season's prizes, for each who comes"))
    season_shares = SharesField()
    round_to = AmountField(label=_("Round prizes down to"), help_text=_("Such as the smallest coin that you keep."))

    def __init__(self, data: Any, fees: Fees, currency: Currency, without: tuple[str, ...] = ()) -> None:
        super().__init__(data, initial=vars(fees) | {"currency": currency.code})
        for name in without:
            del self.fields[name]
        self.use(currency)

    def clean_currency(self) -> str:
        self.use(Currency(self.cleaned_data["currency"]))  # it is the first field, so the amounts are still to be read
        return self.cleaned_data["currency"]

    def clean(self) -> None:
        for shares, fund in (("night_shares", "night_fund"), ("season_shares", "season_fund")):
            try:
                if shares in self.cleaned_data:
                    check_shares(self.cleaned_data[shares], self.cleaned_data.get(fund, NOTHING))
            except Refusal as refusal:
                self.add_error(shares, refusal.explain(gettext))

    @property
    def shows_prizes(self) -> bool:
        folded = self.fields.keys() - {"currency", "table_money", "subscription"}
        return any(name in self.errors or self.initial[name] for name in folded)


_EXPLAINED = {
    Kind.EXPENSE: _("An expense, such as the hall"),
    Kind.INCOME: _("Income, such as a raffle, or the cash that you start with"),
    Kind.PAYMENT: _("A player has paid"),
    Kind.WAIVER: _("A player is let off paying"),
    Kind.REFUND: _("A player is given money back"),
    Kind.PRIZE: _("A prize is handed over"),
}


class LineForm(_InCurrency):
    """Its fields are arguments of `write_line`."""

    kind = forms.ChoiceField(label=_("What happened?"), widget=forms.RadioSelect)
    amount = AmountField(label=_("Amount"), required=True)
    note = forms.CharField(label=_("Note"), required=False, max_length=MAX_NOTE_LENGTH)
    player = forms.ModelChoiceField(Player.objects.all(), label=_("Player"), required=False, empty_label="")
    night = forms.ModelChoiceField(Night.objects.none(), label=_("Night"), required=False, empty_label="")
    key = forms.CharField(required=False, widget=forms.HiddenInput)  # names this filling in of the page

    def __init__(self, data: Any, currency: Currency, kinds: tuple[Kind, ...] = tuple(_EXPLAINED), **initial: Any):
        super().__init__(data, initial={"kind": kinds[0], "key": new_key()} | initial)
        self.fields["kind"].choices = [(kind, _EXPLAINED[kind]) for kind in kinds]  # type: ignore[attr-defined]
        if len(kinds) == 1:
            self.fields["kind"].widget = forms.HiddenInput()
        self.use(currency)

    def clean(self) -> None:
        """Going back in the browser brings the old key back, so only the very same line counts as sent twice."""
        if self.cleaned_data.get("key"):
            self.cleaned_data["key"] = repr([self.data.get(name) for name in self.base_fields])
