import datetime
from decimal import Decimal

import pytest

from engine.errors import Conflict
from engine.events import FinalCounts
from league.models import BookLine
from league.money.book import cash_in_hand
from league.money.fees import change_night_fees
from league.money.prizes import fund_of, hand_over
from league.nights.closing import close_night
from league.pages.tournaments.bracket import finishing_order
from league.seasons.calendar import describe_night
from league.seasons.members import MemberChange, set_members
from league.tournaments.evenings import continue_on
from league.tournaments.room import TournamentRoom
from tables.corrections import correct_final_counts
from tests.club import a_counted_table, a_night, players, settle
from tests.league.money.treasurer import charge, charge_the_usual, decimals, owed, prizes
from tests.league.nights.steps import arrive
from tests.league.tournaments.playing import QUALIFYING, a_tournament, count, knockout, seat_next

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    night = a_night()
    charge_the_usual(night.season)
    return night


def test_a_guest_can_win_the_night_even_a_friendly_but_not_the_season(night):
    a_counted_table(night, Guest=14, A=10, B=6)
    set_members(night.season_id, {players("Guest")[0]: MemberChange(guest=True)}, "ann")
    assert prizes(night.season) == {"A": "0.90", "B": "0.60"}
    charge(night.season, season_shares=[100], season_fund="5", night_shares=[100])
    assert prizes(night.season) == {"A": "1.50"}
    describe_night(night.pk, "ann", weight=Decimal(0))
    assert prizes(night) == {"Guest": "1.50", "A": "0.90", "B": "0.60"}


def test_a_correction_shows_the_difference_and_only_a_person_changes_the_book(night):
    table, (a, b) = a_counted_table(night, A=14, B=10, C=6), players("A", "B")
    for _tap in range(2):
        hand_over(night, a, Decimal("1.5"), "ann")
        hand_over(night, b, Decimal("0.9"), "ann")
    correct_final_counts(table.match_id, FinalCounts((10, 14, 6)), "ann", "Mixed up")
    settle()
    differences = {each.player.name: each.to_hand_over - each.to_give_back for each in fund_of(night).rows}
    assert differences == {"B": Decimal("0.6"), "A": Decimal("-0.6"), "C": Decimal("0.6")}
    assert (cash_in_hand(), BookLine.objects.count()) == (Decimal("-2.4"), 2)
    with pytest.raises(Conflict, match=r"is now 0\.90"):
        hand_over(night, a, Decimal("1.5"), "ann")
    hand_over(night, a, Decimal("0.9"), "ann")
    hand_over(night, b, Decimal("1.5"), "ann")
    assert [each.handed_over for each in fund_of(night).rows] == [Decimal("1.5"), Decimal("0.9"), 0]
    assert [each.handed_over for each in fund_of(night.season).rows] == [0, 0]


def test_a_tournament_over_two_evenings_has_one_fund_which_the_first_divides(night):
    change_night_fees(night.pk, "ann", **decimals(table_money="5", night_fund="4", night_shares=[70, 30], round_to="1"))
    a_tournament(night, "ABCDEFGH", QUALIFYING | {"sittings": 1}, knockout(4), prizes=["The cup"])
    seat_next(night)
    count(night, A=11, B=10, C=9, D=8, E=1, F=1, G=1, H=1)
    later = continue_on(night.pk, night.date + datetime.timedelta(weeks=1), "ann")
    close_night(night.pk, "ann")
    arrive(later, "ABCDEFG")
    assert [(fund_of(each).total, prizes(each)) for each in (night, later)] == [(39, {})] * 2
    (final,) = seat_next(later, draw=True)
    first, second, *rest = final.match.labels
    count(later, **{first: 20, second: 10}, **dict.fromkeys(rest, 2))
    assert prizes(night) == prizes(later) == {first: "27.00", second: "11.00"}
    assert [each.prize for each in finishing_order(TournamentRoom.of(later))[:3]] == ["The cup + 27.00", "11.00", ""]
    hand_over(later, *players(first), Decimal(27), "ann")
    assert fund_of(night).rows[0].handed_over == 27
    assert (owed()["A"], owed()["H"]) == (17, 15)
