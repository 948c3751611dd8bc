from django.db import models

from engine.chips import Move


class Transfer(models.Model):
    """Chips moved between two accounts of a match. Only `tables.ledger` writes these, and none is ever changed."""

    match = models.ForeignKey("Match", models.PROTECT, related_name="transfers")
    entry = models.ForeignKey("Entry", models.PROTECT, related_name="transfers", db_index=False)
    line = models.PositiveSmallIntegerField()  # which of the entry's moves
    reversal = models.BooleanField(default=False)
    round = models.PositiveIntegerField()
    source = models.CharField(max_length=10)
    target = models.CharField(max_length=10)
    chips = models.PositiveIntegerField()
    reason = models.CharField(max_length=12)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(chips__gt=0), name="transfer_is_positive"),
            models.CheckConstraint(condition=~models.Q(source=models.F("target")), name="transfer_has_two_accounts"),
            models.UniqueConstraint(fields=["entry", "line", "reversal"], name="transfer_is_posted_once"),
        ]

    def __str__(self) -> str:
        return f"{self.chips} from {self.source} to {self.target}"

    @property
    def move(self) -> Move:
        return Move(self.source, self.target, self.chips, self.reason)


class Revision(models.Model):
    """One row, whose token changes whenever any result does. See `tables.results`."""

    token = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.token
