"""The treasurer's rows: the currency, the fees, and the lines of the book. `league.money` reads and writes them."""

from decimal import Decimal
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from league.models.night import Night
from league.models.player import Player
from league.models.season import Season

MAX_NOTE_LENGTH = 200

_PLACES = 3  # no currency's coins have more


class AmountField(models.BigIntegerField):
    """A Decimal that is stored in thousandths, since SQLite would add decimals up as floats."""

    def from_db_value(self, value: int | None, expression: Any, connection: Any) -> Decimal | None:
        return None if value is None else Decimal(value).scaleb(-_PLACES)

    def get_prep_value(self, value: Decimal | int | None) -> int | None:
        return None if value is None else int(Decimal(value).scaleb(_PLACES))


class Treasury(models.Model):
    """There is one row in a club that keeps money, and none in any other. Whoever writes a line locks it."""

    currency = models.CharField(max_length=3, blank=True)  # ISO 4217. Until one is named, amounts have two decimals.
    fees_since = models.DateField(null=True)  # the day on which the club first set a fee

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_treasury")]

    def __str__(self) -> str:
        return f"treasury in {self.currency or 'no named currency'}"


class StoredFees(models.Model):
    """The columns of `league.money.fees.Fees`, which explains them."""

    subscription: Any = AmountField()
    table_money: Any = AmountField()
    guest_money: Any = AmountField(null=True)
    night_fund: Any = AmountField()
    night_shares = models.JSONField()  # percentages, as text
    season_fund: Any = AmountField()
    season_shares = models.JSONField()
    round_to: Any = AmountField(null=True)

    class Meta:
        abstract = True


class SeasonFees(StoredFees):
    season = models.OneToOneField(Season, models.CASCADE, related_name="fees")

    def __str__(self) -> str:
        return f"fees of {self.season}"


class NightFees(StoredFees):
    """A night that people came to, and that has no such row, is free."""

    night = models.OneToOneField(Night, models.CASCADE, related_name="fees")
    own = models.BooleanField()  # set for this night, and not just taken from its season

    def __str__(self) -> str:
        return f"fees of {self.night}"


class BookLine(models.Model):
    """Triggers refuse to delete one, or to change more than its player (for merging) and its note (for anonymising)."""

    class Kind(models.TextChoices):
        PAYMENT = "payment", _("Payment")
        REFUND = "refund", _("Refund")
        WAIVER = "waiver", _("Waiver")
        INCOME = "income", _("Income")
        EXPENSE = "expense", _("Expense")
        PRIZE = "prize", pgettext_lazy("a line of the book", "Prize")

    kind = models.CharField(max_length=10, choices=Kind)
    amount: Any = AmountField()  # negative in a reversal, and only there
    season = models.ForeignKey(Season, models.PROTECT, related_name="book_lines")
    night = models.ForeignKey(Night, models.PROTECT, null=True, related_name="book_lines")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="book_lines")
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    by = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)  # the same for lines that one tap wrote
    key = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001  (a digest of its idempotency key)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(amount__gt=0, reverses=None) | models.Q(amount__lt=0, reverses__isnull=False),
                name="only_a_reversal_is_negative",
            )
        ]

    def __str__(self) -> str:
        return f"line {self.pk} of the book"
