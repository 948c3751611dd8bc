"""The prize fund of a night, a tournament or a season: who gets what as things stand, and what was handed over."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.models import BookLine, Night, NightFees, Player, Season, Tournament
from league.money.book import Kind, lock_book, reverse_lines, standing, write_line
from league.money.came import who_came
from league.money.fees import Shares, night_fees, season_fees
from league.money.sharing import Places, share_money, share_texts
from league.money.treasury import club_currency, kept_currency
from league.standings.rows import night_standings, season_standings
from league.standings.stages import Progress
from league.standings.tournaments import progress_of


class Prize(NamedTuple):
    place: int | None  # None for someone who was handed a prize, and has no result any more
    player: Player
    amount: Decimal
    handed_over: Decimal

    @property
    def to_hand_over(self) -> Decimal:
        return max(self.amount - self.handed_over, Decimal(0))

    @property
    def to_give_back(self) -> Decimal:
        return max(self.handed_over - self.amount, Decimal(0))


@dataclass(frozen=True)
class Fund:
    total: Decimal
    rows: list[Prize]  # best first. With anyone who was handed a prize that a correction has taken away.

    @property
    def prizes(self) -> list[Prize]:
        return [prize for prize in self.rows if prize.amount]

    @property
    def left_over(self) -> Decimal:
        return self.total - sum(prize.amount for prize in self.rows)


def fund_of(of: Night | Season) -> Fund:
    """At any evening of a tournament, it is the whole tournament's."""
    if isinstance(of, Season):
        fees, total = season_fees(of.pk), _paid_in(of.nights.all(), "season_fund")
        places = {row.player_id: row.rank for row in season_standings(of)}
        return _fund(total, fees.season_shares, fees.round_to, places, _handed_over(of))
    if tournament := Tournament.objects.at(of).select_related("night").first():
        return _evenings_fund(tournament.evenings, _finishing_places(progress_of(tournament)), _handed_over(of))
    return _evenings_fund([of], {row.player_id: row.rank for row in night_standings(of)}, _handed_over(of))


def tournament_prizes(tournament: Tournament, progress: Progress) -> dict[int, str]:
    """By player: their line of text, and beside it their prize money."""
    texts = share_texts(tournament.format.prizes, progress.order)
    if not progress.finished or not (currency := kept_currency()):
        return texts
    fund = _evenings_fund(tournament.evenings, progress.order, BookLine.objects.none())
    money = {prize.player.pk: currency.show(prize.amount) for prize in fund.prizes}
    return {player: " + ".join(filter(None, (text, money.get(player)))) for player, text in texts.items()}


@transaction.atomic
def hand_over(of: Night | Season, player: Player, amount: Decimal, by: str) -> None:
    """Make the book say that they have had `amount` from this fund in all, which must be their prize as it stands.

    After a correction, that hands over the difference, or takes it back.
    """
    night, season = (of, of.season) if isinstance(of, Night) else (None, of)
    currency = lock_book(night, [player])
    nothing = Prize(None, player, Decimal(0), Decimal(0))
    prize = next((each for each in fund_of(of).rows if each.player == player), nothing)
    if prize.amount != amount:
        message = _("%(name)s: the prize has changed, and is now %(amount)s. Nothing was written.")
        raise Conflict(message, name=player.label, amount=currency.show(prize.amount))
    if prize.to_give_back:
        reverse_lines([line.pk for line in prize_lines(of, player)], by)
    if due := prize.amount if prize.to_give_back else prize.to_hand_over:
        write_line(Kind.PRIZE, due, season, by, player=player, night=night)


def prize_lines(of: Night | Season, player: Player) -> QuerySet[BookLine]:
    return standing(_handed_over(of)).filter(player=player).select_related("night")


def _finishing_places(progress: Progress) -> Places:
    return progress.order if progress.finished else {}


def _evenings_fund(evenings: list[Night], places: Places, handed_over: QuerySet[BookLine]) -> Fund:
    fees, nights = night_fees(evenings[0]), Night.objects.filter(pk__in=[night.pk for night in evenings])
    return _fund(_paid_in(nights, "night_fund"), fees.night_shares, fees.round_to, places, handed_over)


def _paid_in(nights: QuerySet[Night], column: str) -> Decimal:
    each = dict(NightFees.objects.filter(night__in=nights).values_list("night", column))
    return sum((each[night] for night, _player in who_came(nights) if night in each), Decimal(0))


def _handed_over(of: Night | Season) -> QuerySet[BookLine]:
    """A prize that names no night is the season's."""
    lines = BookLine.objects.filter(kind=Kind.PRIZE)
    if isinstance(of, Season):
        return lines.filter(season=of, night=None)
    tournament = Tournament.objects.at(of).first()
    return lines.filter(night__in=[of, *(tournament.evenings if tournament else ())])


def _fund(total: Decimal, shares: Shares, round_to: Decimal | None, places: Places, lines: QuerySet[BookLine]) -> Fund:
    amounts = share_money(total, shares, round_to or club_currency().unit, places)
    sums = lines.order_by().values_list("player").annotate(Sum("amount"))
    handed = {player: amount for player, amount in sums if amount}
    rows = [
        Prize(places.get(player.pk), player, amounts.get(player.pk, Decimal(0)), handed.get(player.pk, Decimal(0)))
        for player in Player.objects.filter(pk__in=[*amounts, *handed])
    ]
    return Fund(total, sorted(rows, key=lambda prize: (prize.place is None, prize.place)))
