import datetime
import io
from decimal import Decimal

import openpyxl
import pytest
from django.urls import reverse

from league.models import BookLine, Night, Treasury
from league.money.book import cash_in_hand, write_line
from league.money.fees import season_fees
from league.money.treasury import set_currency
from league.nights.closing import close_night
from league.seasons.current import club_today
from league.seasons.managing import set_published
from tests.club import a_counted_table, a_night, players
from tests.league.money.treasurer import charge, charge_the_usual, owed
from tests.league.nights.steps import arrive


def text(answer):
    return " ".join(answer.text.split())


@pytest.fixture
def night(db):
    night = a_night(date=club_today())
    charge_the_usual(night.season)
    set_currency("GBP", "ann")
    return night


def test_a_club_with_no_money_sees_none(admin_client):
    night = a_night(date=club_today())
    a_counted_table(night, A=12, B=10, C=8)
    pages = [reverse(name, args=[night.pk]) for name in ("night", "night-close", "night-counts", "night-money")]
    for page in (*pages, reverse("personal", args=[players("A")[0].link_key])):
        shown = text(admin_client.get(page, follow=True)).lower()
        assert [word for word in ("money", "paid", " owe ", "fees") if word in shown] == [], page


def test_turning_it_on_keeps_what_was_typed_until_all_of_it_can_be_read(admin_client):
    season = a_night().season
    page, typed = reverse("season-fees", args=[season.pk]), {"currency": "GBP", "table_money": "£2,50"}
    refused = text(
        admin_client.post(page, typed | {"subscription": "1,500", "night_fund": "1", "night_shares": "50 30"})
    )
    assert "1.5 or 1500?" in refused and "add up to 80" in refused and 'value="£2,50"' in refused
    assert not Treasury.objects.exists()
    admin_client.post(page, typed | {"night_fund": "1", "night_shares": "70% / 30%"})
    fees = season_fees(season.pk)
    assert (fees.table_money, fees.night_shares, Treasury.objects.get().currency) == (Decimal("2.5"), (70, 30), "GBP")


def test_a_nights_entry_fee_changes_that_night_only_or_makes_it_free(admin_client, night):
    arrive(night, "A")
    page = reverse("night-fees", args=[night.pk])
    admin_client.post(page, {"table_money": "5"})
    assert (owed(), season_fees(night.season_id).table_money) == ({"A": 15}, 2)
    admin_client.post(page, {"free": ""})
    assert owed() == {}


def test_a_helper_takes_money_and_undoes_it_but_waives_nothing(helper_client, night):
    ann, bob = arrive(night, ["Ann", "Bob"])
    page = reverse("night-money", args=[night.pk])
    assert "now owes £12.00" in helper_client.post(page, {"paid": f"{ann.pk} 2"}).text
    helper_client.post(page, {"paid": f"{ann.pk} 12.000"})
    assert owed() == {"Bob": 12}
    helper_client.post(page, {"undo": BookLine.objects.get().pk})
    other = reverse("night-other-amount", args=[night.pk, bob.pk])
    for kind in ("waiver", "payment", "payment"):
        helper_client.post(other, {"kind": kind, "amount": "20", "key": "one filling in"})
    assert owed() == {"Ann": 12, "Bob": -8}
    waiver = write_line("waiver", Decimal(12), night.season, "ann", player=ann, night=night)[0]
    assert helper_client.post(page, {"undo": waiver.pk}).status_code == 403


def entered(client, date, **more):
    typed = {"date": date, "key": "k"} | more
    for row, (name, chips) in enumerate({"Ann": 14, "Bob": 10, "Cy": 6}.items()):
        typed |= {f"new0-name{row}": name, f"new0-chips{row}": chips}
    return text(client.post(reverse("enter-results"), typed, follow=True))


def test_saving_results_says_what_is_in_the_tin_and_who_gets_which_prize(admin_client, night):
    for _tap in range(2):
        shown = entered(admin_client, night.date, paid="on")
    assert "In the tin from this night: £36.00" in shown and shown.count("Handed over") == 3
    assert (owed(), cash_in_hand()) == ({}, 36)


@pytest.mark.parametrize(("more", "owes"), [({}, 12), ({"free": "on"}, None)])
def test_a_night_from_before_the_fees_says_what_it_will_charge_and_can_be_free(admin_client, night, more, owes):
    last_week = night.date - datetime.timedelta(weeks=1)
    assert "Charge nothing" not in admin_client.get(reverse("enter-results")).text
    offer = text(admin_client.get(reverse("enter-results"), {"date": last_week}))
    assert "Table money: £2.00." in offer and "Charge nothing" in offer
    entered(admin_client, last_week, **more)
    assert Night.objects.get(date=last_week).tables.exists() and owed().get("Ann") == owes


def test_only_their_own_link_shows_what_someone_owes(admin_client, client, night):
    charge(night.season, subscription="75.31")
    a_counted_table(night, A=12, B=10, C=8)
    a, b = players("A", "B")
    write_line("payment", Decimal(80), night.season, "ann", player=b)
    set_published(night.season, True, "ann")
    close_night(night.pk, "ann")
    assert "You owe the club £77.31." in client.get(reverse("personal", args=[a.link_key])).text
    own = client.get(reverse("personal", args=[b.link_key])).text
    assert "You have paid £2.69 ahead." in own and "77.31" not in own
    shared = [reverse(name, args=[night.pk]) for name in ("night-wall", "night-news", "night-news-print")]
    shared += [reverse(name, args=[night.season_id]) for name in ("season-site", "public:season", "public:json")]
    for page in (*shared, reverse("public:player", args=[night.season_id, a.pk])):
        answer = admin_client.get(page)
        assert answer.status_code == 200 and "77.31" not in answer.text, page


def test_the_book_takes_a_line_reverses_it_and_exports_numbers(admin_client, night):
    season = night.season_id
    for kind, amount, note in (("income", "100", "Opening"), ("expense", "12,5", "=Hall"), ("expense", "9", "Slip")):
        admin_client.post(
            reverse("book-add", args=[season]), {"kind": kind, "amount": amount, "note": note, "key": "k"}
        )
    page = admin_client.post(reverse("book", args=[season]), {"reverse": BookLine.objects.last().pk}, follow=True)
    assert "Cash in hand: £87.50" in page.text

    def sheet(name):
        content = admin_client.get(reverse(name, args=[season, "xlsx"])).content
        return list(openpyxl.load_workbook(io.BytesIO(content)).active.values)[1:]

    assert [row[1:3] for row in sheet("report-export")[1:4]] == [("Opening", 100), ("=Hall", 12.5), (None, 87.5)]
    assert [row[4] for row in sheet("book-export")] == [100, -12.5, -9, 9]
    assert "Spending,'=Hall,12.50,GBP" in admin_client.get(reverse("report-export", args=[season, "csv"])).text
