"""Whether the club keeps money at all, and in which currency."""

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from league.models import BookLine, NightFees, SeasonFees, Treasury
from league.money.currency import Currency, currencies_in_use
from tables.facts import fact
from tables.history import record_change
from tables.results import results_changed

_AMOUNTS = ("subscription", "table_money", "guest_money", "night_fund", "season_fund", "round_to")


def kept_currency() -> Currency | None:
    """None in a club that keeps no money. One query."""
    return next((Currency(code) for code in Treasury.objects.values_list("currency", flat=True)), None)


def club_currency() -> Currency:
    return kept_currency() or Currency()


def lock_treasury() -> Treasury:
    """After any season, night and players. From now on the club keeps money."""
    return Treasury.objects.select_for_update().get_or_create(pk=1)[0]


@transaction.atomic
def set_currency(code: str, by: str) -> None:
    """Once the book has lines, a currency can be named if there was none, but not changed."""
    if code not in currencies_in_use():
        raise Refusal(_("There is no currency with the code %(code)s."), code=code[:10])
    treasury, new = lock_treasury(), Currency(code)
    if code == treasury.currency:
        return
    if (treasury.currency or new.digits != Currency().digits) and BookLine.objects.exists():
        raise Conflict(_("The book has lines, so its currency can't be changed."))
    fees = [*SeasonFees.objects.values_list(*_AMOUNTS), *NightFees.objects.values_list(*_AMOUNTS)]
    if any(amount % new.unit for row in fees for amount in row if amount):
        raise Conflict(
            _("Some fees can't be paid in that currency's coins. Choose “We take no money”, and start again.")
        )
    Treasury.objects.update(currency=code)
    record_change(by, fact("currency_set", currency=code))
    results_changed()  # a tournament's podium shows its prize money


@transaction.atomic
def stop_keeping_money(by: str) -> None:
    """Every fee is forgotten, so nobody owes anything. Only while the book is empty."""
    treasury = lock_treasury()
    if BookLine.objects.exists():
        raise Conflict(_("The book has lines, which are never deleted. To charge nothing more, empty the fees."))
    SeasonFees.objects.all().delete()
    NightFees.objects.all().delete()
    treasury.delete()
    record_change(by, fact("money_stopped"))
    results_changed()
