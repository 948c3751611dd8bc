"""The treasurer's report of one season, for the annual meeting. It names no player."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Min
from django.utils.translation import gettext as _

from league.models import BookLine, Night, Season
from league.money.balances import charges, owed_after
from league.money.book import Kind, cash_of, standing
from league.money.prizes import fund_of
from league.names import name_key

_MOST_NOTES = 6  # of income, and of expenses, so that it fits one page


class Item(NamedTuple):
    label: str
    amount: Decimal


@dataclass(frozen=True)
class Report:
    brought_forward: Decimal
    income: list[Item]
    spending: list[Item]
    prizes: list[Item]
    carried_forward: Decimal
    # None of these is cash.
    charged: list[Item]
    outstanding: list[Item]

    @property
    def cash_sections(self) -> list[tuple[str, list[Item], Decimal]]:
        named = ((_("Income"), self.income), (_("Spending"), self.spending), (_("Prizes"), self.prizes))
        return [(title, items, sum((item.amount for item in items), Decimal(0))) for title, items in named]

    @property
    def other_sections(self) -> list[tuple[str, list[Item]]]:
        named = ((_("Charged this season"), self.charged), (_("Still to be settled"), self.outstanding))
        return [(title, items) for title, items in named if items]


def seasons_in_order() -> list[Season]:
    """By their first nights, since an old season may have been imported last. One with no night goes by its lines."""
    nights = dict(Night.objects.order_by().values_list("season").annotate(Min("date")))
    lines = dict(BookLine.objects.order_by().values_list("season").annotate(Min("at")))
    began = {season: at.date() for season, at in lines.items()} | nights
    return sorted(Season.objects.all(), key=lambda season: (began.get(season.pk, datetime.date.max), season.pk))


def report_of(season: Season) -> Report:
    order = [each.pk for each in seasons_in_order()]
    earlier = order[: order.index(season.pk)]
    lines = list(standing(season.book_lines.all()))

    def total(kind: str, at_a_night: bool | None = None) -> Decimal:
        chosen = (line for line in lines if line.kind == kind and at_a_night in (None, bool(line.night_id)))
        return sum((line.amount for line in chosen), Decimal(0))

    charged = charges()
    own = [charge for charge in charged if charge.season == season.pk]
    # A payment settles the oldest debt first, so later seasons' payments count and their charges don't.
    so_far = {*earlier, season.pk}
    debts = owed_after((charge for charge in charged if charge.season in so_far), BookLine.objects.all()).values()
    today = owed_after(charged, BookLine.objects.all()).values()
    return Report(
        brought_forward=cash_of(BookLine.objects.filter(season__in=earlier)),
        income=_unless_nothing(
            (_("Subscriptions and table money"), total(Kind.PAYMENT)), *_by_note(lines, Kind.INCOME, _("Other income"))
        ),
        spending=_unless_nothing(
            *_by_note(lines, Kind.EXPENSE, _("Other expenses")), (_("Refunds"), total(Kind.REFUND))
        ),
        prizes=_unless_nothing(
            (_("Nights and tournaments"), total(Kind.PRIZE, True)), (_("The season"), total(Kind.PRIZE, False))
        ),
        carried_forward=cash_of(BookLine.objects.filter(season__in=so_far)),
        charged=_unless_nothing(
            (_("Subscriptions"), sum(charge.subscription for charge in own)),
            (_("Table money"), sum(charge.table_money for charge in own)),
            (_("Waived"), -total(Kind.WAIVER)),
        ),
        outstanding=[
            Item(_("Still owed to the club"), sum((owes for owes in debts if owes > 0), Decimal(0))),
            *_unless_nothing(
                (_("Paid ahead"), -sum(owes for owes in today if owes < 0)),
                (
                    _("The season's prizes, not yet handed over"),
                    sum(each.to_hand_over for each in fund_of(season).rows),
                ),
            ),
        ],
    )


def _unless_nothing(*items: tuple[str, Decimal | int]) -> list[Item]:
    return [Item(label, Decimal(amount)) for label, amount in items if amount]


def _by_note(lines: list[BookLine], kind: str, the_rest: str) -> Iterator[Item]:
    """Lines with the same note, in any case and spacing, are one item. The largest come first."""
    sums: defaultdict[str, Decimal] = defaultdict(Decimal)
    spellings: dict[str, str] = {}
    for line in lines:
        if line.kind == kind:
            sums[spellings.setdefault(name_key(line.note), line.note)] += line.amount
    for note in sorted(filter(None, sums), key=sums.__getitem__, reverse=True)[:_MOST_NOTES]:
        yield Item(note, sums.pop(note))
    yield Item(the_rest, sum(sums.values(), Decimal(0)))
