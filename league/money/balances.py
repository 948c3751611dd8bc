"""What each player owes. It is worked out from who came, in the same few queries however old the club is."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from league.models import BookLine, Membership, Night, NightFees, Player, SeasonFees
from league.money.book import TO_WHAT_IS_OWED
from league.money.came import who_came
from league.money.fees import Fees


class Charge(NamedTuple):
    """For coming to one night. The subscription falls on a member's first of the season that has fees."""

    player: int
    season: int
    night: int
    table_money: Decimal
    subscription: Decimal

    @property
    def amount(self) -> Decimal:
        return self.table_money + self.subscription


class Balance(NamedTuple):
    player: Player
    owes: Decimal  # negative for someone in credit


def charges(players: Collection[int] | None = None) -> list[Charge]:
    """Everyone's, or these players', in order of date."""
    rows = NightFees.objects.select_related("night").order_by("night__date", "night")
    priced = [(row.night, fees) for row in rows if not (fees := Fees.of(row)).is_free]
    subscriptions = {fees.season_id: fees.subscription for fees in SeasonFees.objects.all()}
    guests = set(Membership.objects.filter(guest=True).values_list("season", "player"))
    came = defaultdict(list)
    for night_id, player in who_came(Night.objects.filter(fees__isnull=False), players):
        came[night_id].append(player)
    found, subscribed, nothing = [], set(), Decimal(0)
    for night, fees in priced:
        season = night.season_id
        for player in came[night.pk]:
            if (season, player) in guests:
                found.append(Charge(player, season, night.pk, fees.from_a_guest, nothing))
            else:
                subscription = nothing if (season, player) in subscribed else subscriptions.get(season, nothing)
                found.append(Charge(player, season, night.pk, fees.table_money, subscription))
                subscribed.add((season, player))
    return found


def owed_after(charged: Iterable[Charge], lines: QuerySet[BookLine]) -> defaultdict[int, Decimal]:
    """By player: those charges, less what those lines have paid or waived."""
    owed: defaultdict[int, Decimal] = defaultdict(Decimal)
    for charge in charged:
        owed[charge.player] += charge.amount
    sums = lines.filter(kind__in=TO_WHAT_IS_OWED).order_by().values_list("player", "kind").annotate(Sum("amount"))
    for player, kind, total in sums:
        owed[player] += total * TO_WHAT_IS_OWED[kind]
    return owed


def balance_of(player: Player) -> Decimal:
    return owed_after(charges([player.pk]), player.book_lines.all())[player.pk]


def balances() -> list[Balance]:
    """Of everyone who was ever charged or has paid, by name."""
    owed = owed_after(charges(), BookLine.objects.all())
    return [Balance(player, owed[player.pk]) for player in Player.objects.all() if player.pk in owed]
