"""Keeping a club's money in a test."""

from decimal import Decimal

from league.money.balances import balances
from league.money.fees import change_season_fees
from league.money.prizes import fund_of

FEES = {
    "subscription": "10.00",
    "night": "2.00",
    "guest_night": "3.00",
    "night_prizes": {"each": "1.00", "shares": [50, 30, 20]},
    "season_prizes": {"each": "0.50", "shares": [60, 40]},
    "round_to": "0.10",
}


def decimals(**typed):
    return {
        name: Decimal(value) if isinstance(value, str) else tuple(map(Decimal, value)) for name, value in typed.items()
    }


def charge(season, **typed):
    change_season_fees(season.pk, "ann", **decimals(**typed))


def charge_the_usual(season):
    """The same as FEES."""
    prizes = {"night_fund": "1", "night_shares": [50, 30, 20], "season_fund": "0.5", "season_shares": [60, 40]}
    charge(season, subscription="10", table_money="2", guest_money="3", round_to="0.1", **prizes)


def owed():
    return {each.player.name: each.owes for each in balances() if each.owes}


def prizes(of):
    return {each.player.name: f"{each.amount:.2f}" for each in fund_of(of).prizes}
