"""{{ amount|money:currency }}, and {% owes player %} for a page that has `league.pages.money.night.money_context`."""

from decimal import Decimal

from django import template

from league.models import Player
from league.money.currency import Currency

register = template.Library()


@register.filter
def money(amount: Decimal, currency: Currency) -> str:
    return currency.show(amount)


@register.inclusion_tag("league/money/_owes.html", takes_context=True)
def owes(context: template.RequestContext, player: Player, form: str = "paying") -> dict[str, object]:
    """What they owe, with its button, which sends the form of that id."""
    account = context["takings"].accounts.get(player.pk)
    last = account.lines[-1] if account and account.lines else None
    return {"account": account, "last": last, "currency": context["currency"], "form": form, "user": context["user"]}


@register.filter
def plain(amount: Decimal, currency: Currency) -> str:
    """As it would be typed."""
    return str(currency.plain(amount))
