"""Money at the door: what each who came owes, taking it, and what should be in the tin."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.models import BookLine, Night, Player
from league.money.balances import balance_of, charges, owed_after
from league.money.book import TO_THE_CASH, Kind, lock_book, standing, write_line
from league.money.came import came_to


class Account(NamedTuple):
    player: Player
    owes: Decimal  # in all, or negative for someone in credit
    owes_for_tonight: Decimal  # the part of that which this night added
    lines: list[BookLine]  # their payments and waivers at this night

    @property
    def owes_for_other_nights(self) -> Decimal:
        return self.owes - self.owes_for_tonight

    @property
    def credit(self) -> Decimal:
        return max(-self.owes, Decimal(0))


@dataclass(frozen=True)
class Takings:
    accounts: dict[int, Account]  # by player, in order of name: those who came, and anyone else who paid here
    lines: list[BookLine]  # those of the night that stand

    @property
    def unpaid(self) -> list[Account]:
        return [account for account in self.accounts.values() if account.owes > 0]

    @property
    def still_to_take(self) -> Decimal:
        return sum((account.owes_for_tonight for account in self.accounts.values()), Decimal(0))

    @property
    def taken(self) -> Decimal:
        return sum((line.amount for line in self.lines if TO_THE_CASH.get(line.kind) == 1), Decimal(0))

    @property
    def paid_out(self) -> Decimal:
        return sum((line.amount for line in self.lines if TO_THE_CASH.get(line.kind) == -1), Decimal(0))

    @property
    def in_the_tin(self) -> Decimal:
        return self.taken - self.paid_out

    @property
    def paid_together(self) -> list[BookLine]:
        """The payments of the latest "Everyone paid"."""
        payments = (line for line in self.lines if line.kind == Kind.PAYMENT)
        taps = [list(together) for _tap, together in groupby(payments, attrgetter("at", "by"))]
        return next((together for together in reversed(taps) if len(together) > 1), [])


def takings_of(night: Night) -> Takings:
    lines = list(standing(night.book_lines.all()))
    settled = [line for line in lines if line.kind in (Kind.PAYMENT, Kind.WAIVER)]
    players = list(Player.objects.filter(pk__in=[*came_to(night), *(line.player_id for line in settled)]))
    charged = charges([player.pk for player in players])
    in_all = owed_after(charged, BookLine.objects.filter(player__in=players))
    tonight = owed_after((each for each in charged if each.night == night.pk), night.book_lines.all())
    accounts = {
        player.pk: Account(player, in_all[player.pk], max(min(tonight[player.pk], in_all[player.pk]), Decimal(0)), [])
        for player in players
    }
    for line in settled:
        accounts[line.player_id or 0].lines.append(line)
    return Takings(accounts, lines)


@transaction.atomic
def pay_what_is_owed(night: Night, player: Player, shown: Decimal, by: str) -> None:
    """`shown` is what the door asked them for. So a second tap, or a second helper's, takes nothing."""
    currency = lock_book(night, [player])
    if (owes := balance_of(player)) <= 0:
        return
    if owes != shown:
        message = _("%(name)s now owes %(amount)s. Nothing was written.")
        raise Conflict(message, name=player.label, amount=currency.show(owes))
    write_line(Kind.PAYMENT, owes, night.season, by, player=player, night=night)


@transaction.atomic
def everyone_paid(night: Night, by: str, shown: Decimal | None = None) -> Decimal:
    """Each who came pays what this night added, subscription included. Older debts stay. Returns the total."""
    Night.objects.lock(night.pk)
    if not (came := list(Player.objects.filter(pk__in=came_to(night)))):
        return Decimal(0)
    currency = lock_book(night, came)
    takings, now = takings_of(night), timezone.now()
    if takings.still_to_take and shown not in (None, takings.still_to_take):
        message = _("The night's total is now %(amount)s. Nothing was written.")
        raise Conflict(message, amount=currency.show(takings.still_to_take))
    for player, _owes, due, _lines in takings.accounts.values():
        if due:
            write_line(Kind.PAYMENT, due, night.season, by, player=player, night=night, at=now)
    return takings.still_to_take
