"""A whole night, as its organiser and two phones go through it."""

import re
from collections import Counter
from fractions import Fraction

from playwright.sync_api import expect

from tests.journeys.browsing import choose, enter_counts, enter_round, make_account, tap_round
from tests.servers import wait_for

NAMES = [
    f"{first} {last}" for first in ("Ana", "Bo", "Cy", "Di", "Ed", "Flo") for last in ("Hill", "Kemp", "Moss", "Zaid")
]
REGULARS, LATE = NAMES[:22], "Արամ Գալստյան"


class Night:
    """The organiser's laptop, and beside it the points as they would be reckoned on paper."""

    def __init__(self, club, page, rounds=2):
        self.club, self.page, self.points = club, page, Counter()
        season = club.api("POST", "seasons/", {"name": "Autumn", "rules": {"rounds": rounds}})["id"]
        self.id = club.api("POST", "nights/", {"season": season, "date": "2026-10-02"})["id"]

    def console(self):
        self.page.goto(f"{self.club.url}/admin/nights/{self.id}/")
        return self.page

    def check_in(self, typed):
        self.page.get_by_label("Check in").fill(typed)
        self.page.keyboard.press("Enter")

    def start_sitting(self, number):
        self.page.get_by_role("button", name="Draw tables").click()
        self.page.get_by_role("button", name=f"Start sitting {number}").click()
        expect(self.page.get_by_text("5 tables are playing")).to_be_visible()
        return self.matches()[-5:]

    def matches(self):
        return [table["match"] for table in self.club.api("GET", f"nights/{self.id}/tables/")["results"]]

    def seated(self, match):
        return self.club.api("GET", f"matches/{match}/record/")["players"]

    def open(self, match, page=""):
        self.page.goto(f"{self.club.url}/admin/matches/{match}/{page}")
        return self.page

    def award(self, match, *merits):
        for name, own in zip(self.seated(match), merits, strict=True):
            beaten = sum(other < own for other in merits) + Fraction(merits.count(own) - 1, 2)
            self.points[name] += 10 * beaten / (len(merits) - 1)

    def count(self, match, counts=True):
        chips = [16, 12, 10, 2, 10][: len(self.seated(match))]
        enter_counts(self.open(match, "score/"), chips)
        if counts:
            self.award(match, *chips)


def all_on_the_ace(seats):
    return dict.fromkeys(range(seats), "AH")


def test_twenty_three_players_and_two_sittings_with_all_that_can_go_wrong(laptop_club, new_page):
    club, page = laptop_club, new_page()
    club.serve()
    make_account(page, club)
    for name in REGULARS:
        club.api("POST", "players/", {"name": name})
    night = Night(club, page)
    night.console()
    for name in REGULARS:
        night.check_in(re.sub(r"(\w\w)\w* (\w).*", r"\1 \2", name).lower())
        expect(page.locator("#door-answer")).to_contain_text(f"{name} is checked in.")
    page.get_by_label("Matches tonight").fill("2")
    expect(page.locator("match-forecast")).to_contain_text("It fits")
    expect(page.locator("match-forecast")).to_be_hidden()
    one, two, three, four, five = night.start_sitting(1)  # 5, 5, 4, 4 and 4 players

    # Two phones score, and one of them has no Wi-Fi until its match is over.
    steady, dropped = new_page(phone=True), new_page(phone=True)
    steady.goto(club.table_link(one))
    dropped.goto(club.table_link(two))
    enter_round(steady, 1, bets=all_on_the_ace(5), claims={"AH": 0}, out=1)
    enter_round(steady, 2, claims={"AH": 0}, out=0)
    dropped.context.set_offline(True)
    tap_round(dropped, bets=all_on_the_ace(5), out=4)
    tap_round(dropped, claims={"AH": 3}, out=2)
    expect(dropped.locator(".news")).to_contain_text("Not sent yet: Round 1, Round 2.")
    dropped.context.set_offline(False)
    expect(dropped.get_by_text("The match is over")).to_be_visible()
    night.award(two, 6, 6, 11, 16, 11)

    # A newcomer arrives, and joins the third table.
    night.check_in(LATE)
    page.get_by_role("button", name="as a newcomer").click()
    page.get_by_label("After round").fill("0")
    page.get_by_role("button", name="Join table 3").click()
    page.get_by_text("Who is here").click()
    expect(page.locator(".people li", has_text=LATE)).to_contain_text("table 3")
    night.count(three)

    # Whoever is winning at the fourth table goes home after one round.
    enter_round(night.open(four, "score/"), 1, bets=all_on_the_ace(4), claims={"AH": 0}, out=0)
    leaver = night.seated(four)[0]
    night.console().get_by_text("Who is here").click()
    page.get_by_role("link", name=f"Leaves {leaver}").click()
    page.get_by_label("After which round?").fill("1")
    page.get_by_role("button", name="Record a departure").click()
    enter_round(night.open(four, "score/"), 2, claims={"AH": 1}, out=3)
    night.award(four, -1, 9, 6, 9)

    # The fifth table's first match is void, and only its replay counts.
    night.count(five, counts=False)
    night.open(five).get_by_role("link", name="Void and replay").click()
    page.get_by_label("Reason").fill("A card was missing")
    page.get_by_role("button", name="Void and replay").click()
    expect(page.get_by_text("Done.")).to_be_visible()
    replay = night.matches()[-1]
    enter_counts(night.open(replay, "score/"), [0, 5, 15, 20])
    night.award(replay, 0, 5, 15, 20)

    # It was seat 3, not seat 2, who went out in the first table's first round.
    night.open(one).get_by_role("link", name="Correct Round 1").click()
    page.click("#out-2")
    page.get_by_label("Reason").fill("Misheard")
    page.click("#save")
    expect(page.get_by_text("Corrected round 1")).to_be_visible()
    night.award(one, 21, 6, 11, 6, 6)

    night.console()
    second = night.start_sitting(2)
    assert sorted(name for match in second for name in night.seated(match)) == sorted({*REGULARS, LATE} - {leaver})
    for match in second:
        night.count(match)
    expect(page.get_by_role("link", name="Tell the members")).to_be_visible()
    choose(page, "More", "Lock the results")
    page.get_by_role("button", name="Lock the results").click()
    expect(page.get_by_role("heading", name="The night is over")).to_be_visible()
    expect(steady.get_by_text("The night is closed.")).to_be_visible()

    for match in night.matches():
        club.settled(match)
    page.get_by_role("link", name="Standings", exact=True).click()
    rows = page.locator(".standings > tbody > tr")
    expect(rows).to_have_count(23)
    shown = dict(
        zip(
            rows.locator("th a").all_inner_texts(),
            map(str.strip, rows.locator(".opener").all_inner_texts()),
            strict=True,
        )
    )
    assert shown == {name: f"{float(points):.2f}" for name, points in night.points.items()}
    assert club.run("audit").stdout == "All 11 matches balance and equal their replay.\n"
    wait_for(lambda: list(club.folder.glob("data/backups/*-night-closed.zip")), "the backup at closing")
    assert "Traceback" not in club.logs()


def test_the_console_says_when_a_match_will_not_fit_and_sets_a_rule_that_does(laptop_club, new_page):
    laptop_club.serve()
    page = new_page()
    make_account(page, laptop_club)
    night = Night(laptop_club, page, rounds=None)
    for name in "ABCD":
        player = laptop_club.api("POST", "players/", {"name": name})["id"]
        laptop_club.api("PUT", f"nights/{night.id}/attendance/{player}/", {"here": True})
    night.console().get_by_label("Players at a table").fill("4")
    page.get_by_label("Minutes (0 for no limit)").fill("150")
    expect(page.locator("match-forecast")).to_contain_text("This may not fit in 150 minutes. Raise the ante every 5")
    expect(page.locator("match-forecast")).to_be_visible()
    page.get_by_role("button", name="Use this").click()
    expect(page.get_by_text("The rules are saved.")).to_be_visible()
    rules = laptop_club.api("GET", f"matches/{laptop_club.open_table('EFGH', night.id)}/")["rules"]
    assert (rules["rounds"], rules["raise_every"], rules["dummy_swap"]) == (None, 5, False)
