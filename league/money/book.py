"""Writing in the book. A line is never changed or deleted: a wrong one is reversed, and both stay."""

import datetime
import re
from collections.abc import Collection
from decimal import Decimal

from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from league.locks import lock_players
from league.models import BookLine, Night, NightPlan, Player, Season
from league.models.money import MAX_NOTE_LENGTH
from league.money.currency import Currency
from league.money.treasury import lock_treasury
from tables.keys import digest

Kind = BookLine.Kind

# What a line of each kind does, for each unit of its amount.
TO_THE_CASH: dict[str, int] = {Kind.PAYMENT: 1, Kind.INCOME: 1, Kind.REFUND: -1, Kind.EXPENSE: -1, Kind.PRIZE: -1}
TO_WHAT_IS_OWED: dict[str, int] = {Kind.PAYMENT: -1, Kind.WAIVER: -1, Kind.REFUND: 1}

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@transaction.atomic
def write_line(
    kind: str,
    amount: Decimal,
    season: Season,
    by: str,
    *,
    player: Player | None = None,
    night: Night | None = None,
    note: str = "",
    key: str = "",
    at: datetime.datetime | None = None,
) -> tuple[BookLine, bool]:
    """The line, and whether it is new: the same `key` again changes nothing. A closed night or season takes lines."""
    currency = lock_book(night, [player] if player else [])
    if before := line_written_with(key):
        return before, False
    note = " ".join(note.split())
    if not currency.check(amount):
        raise Refusal(_("The amount must be more than nothing."))
    if not player and kind not in (Kind.INCOME, Kind.EXPENSE):
        raise Refusal(_("A payment, a refund, a waiver or a prize needs a player."))
    if night and night.season_id != season.pk:
        raise Refusal(_("The night of %(night)s is not in %(season)s."), night=night, season=season.name)
    if len(note) > MAX_NOTE_LENGTH or _NOT_TEXT.search(note):
        raise Refusal(_("A note is a line of plain text of up to %(most)s characters."), most=MAX_NOTE_LENGTH)
    about = {"amount": amount, "season": season, "night": night, "player": player, "note": note}
    stamp = {"by": by, "at": at or timezone.now(), "key": digest(key) if key else None}
    line = BookLine.objects.create(kind=Kind(kind), **about, **stamp)
    _redraw_console(line)
    return line, True


def line_written_with(key: str) -> BookLine | None:
    return BookLine.objects.filter(key=digest(key)).first() if key else None


@transaction.atomic
def reverse_line(line_id: int, by: str) -> BookLine:
    """Returns the reversal. A line has one at most, so asking again changes nothing."""
    line = BookLine.objects.select_related("night", "player").get(pk=line_id)
    lock_book(line.night, [line.player] if line.player else [])
    if line.reverses_id:
        raise Conflict(_("This line is a reversal. To put back what it undid, write that line again."))
    if before := BookLine.objects.filter(reverses=line).first():
        return before
    about = {"season_id": line.season_id, "night": line.night, "player": line.player, "note": line.note}
    _redraw_console(line)
    return BookLine.objects.create(kind=line.kind, amount=-line.amount, reverses=line, by=by, **about)


@transaction.atomic
def reverse_lines(line_ids: Collection[int], by: str) -> None:
    """All of them, or none."""
    lines = list(BookLine.objects.filter(pk__in=line_ids).select_related("player"))
    for night_id in sorted({line.night_id for line in lines if line.night_id}):
        Night.objects.lock(night_id)
    lock_players([line.player for line in lines if line.player])
    for line in lines:
        reverse_line(line.pk, by)


def helper_may_reverse(line: BookLine, helper: str) -> bool:
    """Money that they took or handed over themselves, or that anyone did at a night that is still open."""
    is_tonights = bool(line.night and line.night.status == Night.Status.OPEN)
    return line.kind in (Kind.PAYMENT, Kind.PRIZE) and (line.by == helper or is_tonights)


def lock_book(night: Night | None, players: list[Player]) -> Currency:
    """Until the transaction ends, nobody else writes a line, and none of these players is merged away."""
    if night:
        Night.objects.lock(night.pk)
    lock_players(players)
    return Currency(lock_treasury().currency)


def standing(lines: QuerySet[BookLine]) -> QuerySet[BookLine]:
    """Without reversals, or what they undid."""
    return lines.filter(reverses=None, reversal=None)


def cash_of(lines: QuerySet[BookLine]) -> Decimal:
    """What these lines have brought in, less what they paid out."""
    sums = lines.order_by().values_list("kind").annotate(Sum("amount"))
    return sum((total * TO_THE_CASH.get(kind, 0) for kind, total in sums), Decimal(0))


def cash_in_hand() -> Decimal:
    return cash_of(BookLine.objects.all())


def _redraw_console(line: BookLine) -> None:
    NightPlan.objects.filter(night=line.night_id).update(version=F("version") + 1)
