"""What a treasurer does, and the laws of the book."""

from decimal import Decimal

from league.models import BookLine
from league.money import book, door, fees, treasury
from league.money.balances import balance_of
from league.money.prizes import fund_of, hand_over
from league.money.report import report_of, seasons_in_order
from tests.league.money.treasurer import decimals
from tests.life.club import BY, action
from tests.life.laws import law


def _some_fees(club):
    amounts = ("subscription", "table_money", "guest_money", "night_fund", "season_fund")
    shares = {name: club.pick([[100], [50, 30, 20], [25] * 4]) for name in ("night_shares", "season_shares")}
    typed = {name: club.pick(["0", "0.35", "2"]) for name in amounts}
    return decimals(**typed, **shares, round_to=club.pick(["0.01", "0.5"]))


@action
def set_fees(club):
    club.attempt(fees.change_season_fees, club.season.pk, BY, **_some_fees(club))
    club.attempt(fees.change_night_fees, club.night().pk, BY, **_some_fees(club))


@action
def change_the_currency_or_stop(club):
    if club.chance(0.7):
        club.attempt(fees.set_up_fees, club.season.pk, club.pick(["GBP", "EUR"]), BY, **_some_fees(club))
    else:
        club.attempt(treasury.stop_keeping_money, BY)


@action
def write_in_the_book(club):
    night, amount = club.night(), Decimal(club.pick(["0.1", "2", "12.35"]))
    about = {"player": club.player(), "night": night if club.chance() else None, "key": club.pick(["", "again"])}
    club.attempt(book.write_line, club.pick(BookLine.Kind.values), amount, night.season, BY, **about)
    if club.chance(0.3):
        club.attempt(book.reverse_line, club.pick(BookLine.objects.all()).pk, BY)


@action
def take_money_at_the_door(club):
    night = club.night()
    player, owes, *_rest = club.pick(door.takings_of(night).unpaid)
    club.attempt(door.pay_what_is_owed, night, player, owes, BY)
    assert balance_of(player) == 0
    cash = book.cash_in_hand()
    taken = club.attempt(door.everyone_paid, night, BY)
    assert (book.cash_in_hand(), door.takings_of(night).still_to_take) == (cash + taken, 0)
    club.attempt(book.reverse_lines, [line.pk for line in door.takings_of(night).paid_together], BY)


@action
def hand_over_a_prize(club):
    of = club.pick([club.night(), club.season])
    prize = club.pick(fund_of(of).rows)
    club.attempt(hand_over, of, prize.player, prize.amount, BY)
    assert all(each.handed_over == each.amount for each in fund_of(of).rows if each.player == prize.player)


@law
def prizes_never_exceed_their_fund(club):
    for of in (club.tonight, club.season) if treasury.kept_currency() else ():
        fund = fund_of(of)
        assert sum(prize.amount for prize in fund.prizes) <= fund.total


@law
def opening_cash_and_lines_give_closing_cash(club):
    cash = 0
    for season in seasons_in_order() if treasury.kept_currency() else ():
        report = report_of(season)
        income, spending, prizes = (total for _title, _items, total in report.cash_sections)
        assert report.brought_forward == cash
        cash += income - spending - prizes
        assert report.carried_forward == cash
    assert cash == book.cash_in_hand()
