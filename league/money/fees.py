"""What a season and a night charge. A night takes its season's fees when the first person comes, and keeps them."""

import datetime
from dataclasses import asdict, dataclass, fields, replace
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.locks import check_season_open
from league.models import Night, NightFees, Season, SeasonFees, Treasury
from league.models.money import StoredFees
from league.money.came import has_begun
from league.money.currency import Currency
from league.money.treasury import lock_treasury, set_currency
from league.seasons.current import club_today
from tables.facts import fact
from tables.history import record_change
from tables.results import results_changed

MOST_SHARES = 100
NOTHING = Decimal(0)

Shares = tuple[Decimal, ...]  # percentages by place

_SHARES = ("night_shares", "season_shares")


@dataclass(frozen=True)
class Fees:
    subscription: Decimal = NOTHING  # once a season, from each member who came to a night that has fees
    table_money: Decimal = NOTHING  # from each who came
    guest_money: Decimal | None = None  # by default, the same
    night_fund: Decimal = NOTHING  # goes into the night's prizes for each who came, paid yet or not
    night_shares: Shares = ()
    season_fund: Decimal = NOTHING  # the same, for the season's
    season_shares: Shares = ()
    round_to: Decimal | None = None  # by default, the smallest coin

    @classmethod
    def of(cls, row: StoredFees | None) -> "Fees":
        if not row:
            return cls()
        values = {each.name: getattr(row, each.name) for each in fields(cls)}
        return cls(**values | {name: tuple(map(Decimal, values[name])) for name in _SHARES})

    def columns(self) -> dict[str, Any]:
        return asdict(self) | {name: list(map(str, getattr(self, name))) for name in _SHARES}

    @property
    def from_a_guest(self) -> Decimal:
        return self.table_money if self.guest_money is None else self.guest_money

    @property
    def is_free(self) -> bool:
        return not any((self.subscription, self.table_money, self.guest_money, self.night_fund, self.season_fund))

    def check(self, currency: Currency) -> None:
        for amount in asdict(self).values():
            if isinstance(amount, Decimal):
                currency.check(amount)
        if self.round_to == 0:
            raise Refusal(_("Prizes can't be rounded to nothing."))
        check_shares(self.night_shares, self.night_fund)
        check_shares(self.season_shares, self.season_fund)


def check_shares(shares: Shares, fund: Decimal) -> None:
    if fund and not shares:
        raise Refusal(_("Say how the prize fund is shared, such as 50, 30, 20."))
    if len(shares) > MOST_SHARES or any(share < 0 for share in shares):
        raise Refusal(_("There can be %(most)s shares, and none below 0."), most=MOST_SHARES)
    if shares and sum(shares) != 100:
        raise Refusal(_("The shares add up to %(total)s, and must add up to 100."), total=sum(shares))


def season_fees(season_id: int) -> Fees:
    return Fees.of(SeasonFees.objects.filter(season=season_id).first())


def night_fees(night: Night) -> Fees:
    """Those that it has, or else those that it will take."""
    row = NightFees.objects.filter(night=night).first()
    return Fees.of(row) if (row and row.own) or has_begun(night) else season_fees(night.season_id)


def fees_in_force(night: Night) -> Fees:
    """The night's, but with today's subscription and season shares, which apply to the whole season."""
    own, today = night_fees(night), season_fees(night.season_id)
    if own.is_free:
        return own
    shares = own.season_shares and (today.season_shares or own.season_shares)
    return replace(own, subscription=today.subscription, season_shares=shares)


def fees_for_an_earlier_date(season: Season, date: datetime.date) -> Fees | None:
    """What entering a night would charge, if it was played before the club had any fees."""
    if not Treasury.objects.filter(fees_since__gt=date).exists():
        return None
    night = season.nights.filter(date=date).first()
    if night and (has_begun(night) or NightFees.objects.filter(night=night, own=True).exists()):
        return None
    return None if (fees := season_fees(season.pk)).is_free else fees


@transaction.atomic
def change_season_fees(season_id: int, by: str, **changes: Any) -> None:
    """`changes` are fields of `Fees`. No night that anyone has come to changes its price."""
    season = Season.objects.lock(season_id)
    check_season_open(season)
    before = season_fees(season_id)
    if (fees := replace(before, **changes)) != before:
        _admit(fees)
        SeasonFees.objects.update_or_create(season=season, defaults=fees.columns())
        record_change(by, fact("fees_changed", of=season))


@transaction.atomic
def set_up_fees(season_id: int, currency: str, by: str, **changes: Any) -> None:
    """The currency and a season's fees, or neither."""
    Season.objects.lock(season_id)
    set_currency(currency, by)
    change_season_fees(season_id, by, **changes)


@transaction.atomic
def change_night_fees(night_id: int, by: str, **changes: Any) -> None:
    """From now on they are its own, whatever its season's become."""
    night = Night.objects.lock(night_id)
    check_season_open(night.season)
    before = night_fees(night)
    if changes and ((fees := replace(before, **changes)) != before or not fees.is_free):
        _admit(fees)
        NightFees.objects.update_or_create(night=night, defaults=fees.columns() | {"own": True})
        record_change(by, fact("fees_changed", of=night))
        results_changed()  # a tournament's podium shows its prize money


def charge_nothing(night_id: int, by: str) -> None:
    """It is a night that has no fees, so it makes no subscription due either."""
    change_night_fees(night_id, by, **asdict(Fees()))


def take_fees(night: Night) -> None:
    """Call before anyone is noted as having come. The night must be locked."""
    fees = SeasonFees.objects.filter(season=night.season_id).first()
    if fees and not has_begun(night) and not NightFees.objects.filter(night=night, own=True).exists():
        NightFees.objects.update_or_create(night=night, defaults=Fees.of(fees).columns() | {"own": False})


def give_back_fees(night: Night) -> None:
    """Call once a check-in is undone: if it was the only one, the night is as if nobody had come."""
    taken = NightFees.objects.filter(night=night, own=False)
    if taken.exists() and not has_begun(night):
        taken.delete()


def carry_fees_over(last: Season, new: Season) -> None:
    if fees := SeasonFees.objects.filter(season=last).first():
        SeasonFees.objects.create(season=new, **Fees.of(fees).columns())


def _admit(fees: Fees) -> None:
    treasury = lock_treasury()
    fees.check(Currency(treasury.currency))
    if not fees.is_free and not treasury.fees_since:
        Treasury.objects.update(fees_since=club_today())
