"""A treasurer's night in a browser, and what is printed at the end of the season."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from league.languages import CODES
from tests.journeys.browsing import axe_findings, choose, look, make_account, open_setting
from tests.journeys.test_plain_night import _CONTROLS, FIRST, PHONE, SECOND, enter_by_api, first_start, weeks_ago

# Two closed seasons, of which the second has every award and the fullest report that there can be.
_A_FULL_SEASON = """
import datetime
from decimal import Decimal
from league.models import Season
from league.money.book import write_line
from league.money.treasury import set_currency
from league.seasons.managing import close_season, set_published
from tests.club import *
from tests.league.money.treasurer import charge_the_usual
from tests.league.seasons.test_awards import a_cup, day, group
A, B, C, D = "Zoë Marsh", "Արամ Գալստյան", "Bartholomew Featherstonehaugh-Cholmondeley of Much Wenlock", "Ольга Петрова"
a_counted_table(last := a_night(date=datetime.date(2026, 3, 1), name="Spring 2026"), **{D: 16, C: 12, B: 8, A: 4})
season = (first := a_night(name="Autumn 2026")).season
set_currency("GBP", "ann")
charge_the_usual(season)
play(a_table(first, A, B, C, rounds=2).match, *WORKED)
settle()
a_counted_table(a_night(season, day(9)), **{A: 16, B: 12, C: 8, D: 4})
a_cup(a_night(season, day(16)), "Harvest Cup", {B: 15, A: 10, D: 5})
group(season, **{"Division 1": [A, C], "Division 2": [B, D]})
write_line("income", Decimal(1250), last.season, "ann", note="Opening balance")
for kind in ("income", "expense"):
    for number, note in enumerate(["Hall", "Raffle", "Tea", "Cards", "Trophies", "Coach", "", "Long words " * 18]):
        write_line(kind, Decimal(10 + number * 7), season, "ann", note=note)
for kind, night in (("payment", first), ("waiver", None), ("refund", None), ("prize", first), ("prize", None)):
    write_line(kind, Decimal(90 if kind == "payment" else 1), season, "ann", player=players(A)[0], night=night)
for each in Season.objects.all():
    close_season(each.pk, "ann")
    set_published(each, True, "ann")
"""


def checked(page, name):
    look(page, f"money-{page.viewport_size['width']}-{name}")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    assert axe_findings(page) == [], name


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_from_turning_it_on_to_the_book(laptop_club, new_page, screen):
    she = first_start(club := laptop_club, page := new_page(**screen))
    enter_by_api(club, weeks_ago(club, 2), FIRST, SECOND)
    open_setting(page, "Money")
    checked(page, "turning-on")
    page.get_by_label("Table money", exact=True).fill("£2")
    page.get_by_label("Subscription").fill("10,00")
    page.get_by_text("Prizes, and guests").click()
    page.fill("[name=night_fund]", "1")
    page.fill("[name=night_shares]", "50, 30, 20")
    checked(page, "prizes")
    she.click("Save the fees")
    she.sees("Nobody owes anything")

    she.open(f"{club.url}/admin/results/?date={weeks_ago(club, 1)}")
    she.at_the_form()
    she.sees("This date is before the club had any fees")
    she.type_table(FIRST, letters=2)
    expect(page.get_by_label("Everyone paid")).not_to_be_checked()
    checked(page, "entering")
    she.click("Save")
    she.sees("In the tin from this night: £0.00")
    assert she.clicks == 1
    she.click("Paid Ann Lee")
    she.click("Handed over Ann Lee")
    she.sees("£12.00 taken, less £2.00 paid out.")
    checked(page, "saved")

    night = club.api("POST", "nights/", {"season": 1, "date": str(weeks_ago(club, 0))})["id"]
    page.goto(f"{club.url}/admin/nights/{night}/")
    for name in ("Ann Lee", "Bob Marsh", "Cy Young", "Ed Ng", "Flo Ward"):
        page.get_by_role("checkbox", name=name).click()
    expect(page.locator(".ticks .owes b")).to_have_text(["£2.00", "£14.00", "£14.00", "£12.00", "£12.00"])
    she.click("Paid Bob Marsh")
    she.click("Undo Bob Marsh")
    she.click("Paid Ed Ng")
    expect(page.locator("#everyone-paid")).to_contain_text("£18.00")
    checked(page, "door")
    page.locator("#next").click()
    she.click("Start playing")
    she.sees("1 table is playing")
    assert not [each for each in page.evaluate(_CONTROLS) if re.search("paid|money|amount", each, re.IGNORECASE)]
    page.get_by_label("Check in").fill("Gus Hale")
    page.keyboard.press("Enter")
    expect(page.locator("#door-answer .owes b")).to_have_text("£12.00")
    page.locator("#who-is-here").click()
    checked(page, "playing")
    page.locator("#door-answer").get_by_role("button", name="Paid").click()
    she.sees("Gus Hale: paid")

    choose(page, "More", "The night's money")
    she.click("Flo Ward", "link")
    page.get_by_label("Amount").fill("20")
    checked(page, "another-amount")
    she.click("Write it in the book")
    she.sees("In credit: £8.00.")
    page.locator("#everyone-paid").click()
    she.sees("In the tin from this night: £50.00")
    checked(page, "night")
    page.goto(f"{club.url}/admin/nights/{night}/close/")
    checked(page, "finishing")
    open_setting(page, "The book")
    she.click("Add a line", "link")
    page.get_by_label("Amount").fill("15")
    page.get_by_label("Note").fill("Hall")
    checked(page, "line")
    she.click("Write it in the book")
    she.sees("Cash in hand: £45.00")
    she.sees("Owed to the club: £36.00")
    checked(page, "book")


def printed_pages(page, name):
    folder = os.environ.get("SCREENSHOTS")
    page.evaluate("document.fonts.ready")
    pdf = page.pdf(prefer_css_page_size=True, format="A4", path=folder and Path(folder, f"{name}.pdf"))
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_the_presentation_evening_and_the_report_in_every_language(laptop_club, new_page):
    club, page = laptop_club, new_page()
    club.serve()
    make_account(page, club)
    club.shell(_A_FULL_SEASON)
    season = f"{club.url}/admin/seasons/2"
    page.goto(f"{club.url}/admin/standings/2/")
    page.get_by_role("link", name="Presentation evening").click()
    awards = page.locator(".to-read h3").all_text_contents()
    page.get_by_role("link", name="Show the awards on the wall").click()
    page.wait_for_url("**/#0")
    for award in awards:
        page.keyboard.press("Space")
        expect(page.get_by_role("heading", name=award)).to_be_visible()
        expect(page.locator(".winners:visible")).to_have_count(0)
        page.keyboard.press("ArrowRight")
        expect(page.locator(".winners:visible")).to_be_in_viewport(ratio=1)
    page.reload()
    expect(page.locator(".the-title .winners")).to_have_text("Zoë Marsh")

    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 720})
        for name in ("awards/", "awards/wall/#16", "awards/certificates/", "report/", "book/"):
            page.goto(f"{season}/{name}")
            checked(page, re.sub(r"\W", "", name))
        page.goto(f"{club.url}/standings/honours/")
        checked(page, "honours")
    for language in CODES:
        club.shell(
            f"from league.seasons.club import set_club; set_club('The Crown Card Club', '{language}', '', 'ann')"
        )
        page.goto(f"{season}/report/")
        assert printed_pages(page, f"report-{language}") == 1
        page.goto(f"{season}/awards/certificates/")
        assert printed_pages(page, f"certificates-{language}") == page.locator(".certificate").count() > len(awards)
