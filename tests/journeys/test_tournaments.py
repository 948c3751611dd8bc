"""A championship and a freeze-out, from an empty night to the podium, on the console, the wall and a phone."""

import os
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.journeys.browsing import axe_findings, choose, enter_counts, make_account

NAMES = [
    *(
        f"{first} {last}"
        for first in ("Ana", "Boris", "Chloé", "Dev", "Edith")
        for last in ("Hill", "Kemp", "Okafor", "Zaid")
    ),
    *("Արամ Գալստյան", "Bartholomew Featherstonehaugh", "欧阳娜娜"),
]
_CHECK_IN = """
from league.models import Player
from league.nights.attendance import check_in_newcomer
print(*[check_in_newcomer({night}, name, "ann").link_key for name in {names!r}])
"""
_FITS = """[document.documentElement, ...document.querySelectorAll('#board')].every(
    (each) => each.scrollWidth <= each.clientWidth + 1 && (!each.id || each.scrollHeight <= each.clientHeight))"""
_FIGURES_CUT_OFF = """[...document.querySelectorAll('.entry b')]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.parentElement.innerText)"""


class Hall:
    def __init__(self, club, new_page):
        club.serve()
        self.club, self.page, self.phone = club, new_page(), new_page(phone=True)
        make_account(self.page, club)
        season = club.api("POST", "seasons/", {"name": "Autumn"})["id"]
        self.night = club.api("POST", "nights/", {"season": season, "date": time.strftime("%Y-%m-%d")})["id"]
        self.season, self.url = season, f"{club.url}/admin/nights/{self.night}/"
        self.wall = new_page(viewport={"width": 1920, "height": 1080}, storage_state=self.page.context.storage_state())
        self.wall.goto(f"{self.url}wall/")
        self.page.goto(self.url)

    def arrive(self, names):
        keys = self.club.shell(_CHECK_IN.format(night=self.night, names=names)).split()
        self.links = {name: f"{self.club.url}/me/{key}/" for name, key in zip(names, keys, strict=True)}

    def press(self, label):
        """The console's large button."""
        expect(self.page.locator("#next")).to_have_text(label)
        self.page.locator("#next").click()

    def playing(self):
        tables = self.club.api("GET", f"nights/{self.night}/tables/")["results"]
        matches = [self.club.api("GET", f"matches/{table['match']}/") for table in tables]
        return [match for match in matches if match["status"] == "playing"]

    def count(self, match, chips, **horses):
        self.club.api("PUT", f"matches/{match['id']}/final-counts/", {"chips": chips, **horses})
        self.club.settled(match["id"])

    def order(self):
        return [row["player"] for row in self.club.api("GET", f"nights/{self.night}/results/")["results"]]

    def look(self, page, name):
        """It fits the screen and passes axe. With SCREENSHOTS set, a picture is kept there."""
        if shots := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(shots, "tournaments", f"{name}.png"), full_page=True)
        page.wait_for_function(_FITS)
        assert axe_findings(page) == []
        assert page.evaluate(_FIGURES_CUT_OFF) == []


@pytest.fixture
def hall(laptop_club, new_page):
    return Hall(laptop_club, new_page)


def test_the_wall_fits_its_type_again_when_a_wider_font_arrives_late(hall):
    def widen_fonts(route):
        css = route.fetch().text().replace("font-display: swap;", "font-display: swap; size-adjust: 300%;")
        route.fulfill(body=css, content_type="text/css")

    def send_once_fitted(route):
        wall.wait_for_function("() => document.getElementById('board')?.style.fontSize")
        route.continue_()

    wall = hall.wall
    hall.arrive([f"{first} Գալստյան" for first in ("Արամ", "Մարիամ", "Համբարձում")])
    hall.page.reload()
    hall.press("Draw tables")
    hall.press("Start sitting 1")
    expect(wall.locator("#board .name")).to_have_count(3)
    wall.route("**/cardroom*.css", widen_fonts)
    wall.route("**/*.woff2", send_once_fitted)
    wall.reload()
    wall.wait_for_function("() => document.fonts.status === 'loaded'")
    wall.wait_for_function(_FITS, timeout=10_000)


def test_a_championship_of_twenty_three(hall):
    page, wall, phone = hall.page, hall.wall, hall.phone
    choose(page, "More", "Make it a tournament")
    page.get_by_label("How many players?").fill("72")
    page.get_by_label("Minutes an evening").fill("140")
    expect(page.locator("#outlook .strip b")).to_have_text(["72", "24", "12", "6"])
    expect(page.get_by_text("It fits in 140 minutes.")).to_be_visible()
    page.get_by_role("button", name="Use this format").click()
    hall.arrive(NAMES)
    page.get_by_role("link", name="Propose a format for 23").click()
    expect(page.locator("#outlook .strip b")).to_have_text(["23", "12", "6"])
    page.get_by_text("Change the stages").click()
    page.get_by_text("Name, prizes and the season's title").click()
    page.locator("[name=stage2-players]").fill("2")
    expect(page.locator("#outlook")).to_contain_text("Stage 3: A stage needs at least three players, not 2.")
    page.locator("[name=stage2-players]").fill("6")
    page.get_by_label("Prizes").fill("The club cup\nA bottle of port\nA new deck")
    expect(page.locator("#outlook")).to_contain_text("The first out will have played 20 rounds")
    hall.look(page, "set-up")
    page.get_by_role("button", name="Save the format").click()

    for sitting in (1, 2):
        hall.press(f"Seat qualifying sitting {sitting}")
        hall.press(f"Start qualifying sitting {sitting}")
        expect(page.get_by_text(f"Qualifying sitting {sitting} is playing")).to_be_visible()
        for match in hall.playing():  # the second sitting parts nobody at tables of six, which leaves a tie at the cut
            chips = [[18, 14, 12, 8, 8, 0], [10] * 6][sitting - 1][: len(match["chips"])]
            hall.count(match, chips if len(chips) == 6 else [[20, 14, 8, 8, 0], [10] * 5][sitting - 1])
    expect(page.get_by_text("Qualifying is over")).to_be_visible()
    expect(wall.locator(".cut")).to_have_text("12 go through")
    phone.goto(hall.links[hall.order()[-1]])
    expect(phone.get_by_text("You are in place 20; 12 go through.")).to_be_visible()

    hall.press("Seat the semi-finals")  # three clicks, even with a tie
    page.get_by_role("button", name="Draw lots").click()
    hall.press("Start the semi-finals")
    expect(page.get_by_text("The semi-finals are playing")).to_be_visible()
    expect(phone.get_by_text("You are out, in place 20 of 23.")).to_be_visible()
    expect(wall.get_by_text("tie: lots").first).to_be_visible()
    hall.look(wall, "wall-semi-finals")
    hall.look(page, "console-semi-finals")
    phone.goto(hall.links[hall.order()[0]])
    expect(phone.locator(".own-seat h2")).to_contain_text("Semi-final")
    choose(page, "Print", "Score sheets")
    expect(page.locator(".sheet h2").first).to_contain_text("Semi-final 1")
    for match in hall.playing():
        hall.count(match, [20, 15, 12, 8, 5, 0])

    page.goto(hall.url)
    hall.press("Seat the final")
    hall.press("Start the final")
    (final,) = hall.playing()
    winner = hall.club.api("GET", f"matches/{final['id']}/record/")["players"][2]
    phone.goto(hall.club.table_link(final["id"]))
    expect(phone.get_by_role("heading", name="Final", exact=True)).to_be_visible()
    enter_counts(phone, [11, 3, 25, 14, 5, 0])
    expect(wall.locator(".stage.done")).to_have_count(3)
    hall.press("Name the winner")
    expect(wall.locator(".podium .step-1")).to_contain_text(winner)
    expect(wall.locator(".podium .step-1")).to_contain_text("The club cup")
    hall.look(wall, "wall-podium")
    phone.goto(hall.links[winner])
    expect(phone.get_by_text("You have won!")).to_be_visible()
    hall.look(phone, "phone-podium")
    choose(page, "Print", "Finishing order")
    expect(page.locator("tbody th")).to_contain_text(hall.order())
    page.goto(f"{hall.club.url}/admin/standings/{hall.season}/nights/{hall.night}/")
    hall.look(page, "night-page")
    page.get_by_role("link", name=winner).click()
    expect(page.get_by_text("Won the tournament of")).to_be_visible()
    hall.club.run("audit")


def test_a_freeze_out_of_fourteen(hall):
    page, wall, phone = hall.page, hall.wall, hall.phone
    hall.arrive(NAMES[-14:])
    choose(page, "More", "Make it a tournament")
    page.get_by_role("radio", name="Freeze-out").check()
    expect(page.locator("#outlook .strip")).to_contain_text("Freeze-out")
    page.get_by_text("Change the stages").click()
    page.get_by_label("Starting chips").fill("20")
    page.get_by_label("Antes by level").fill("1, 2, 4")
    page.get_by_role("button", name="Use this format").click()
    hall.press("Seat level 1")
    hall.press("Start level 1, ante 1")
    first, second, third = hall.playing()
    hall.count(first, [40, 30, 20, 10, 0], pots={})
    hall.count(second, [50, 25, 15, 9, 0], pots={"KC": 1})
    phone.goto(hall.club.table_link(third["id"]))
    phone.get_by_role("button", name="Final chips only").click()
    for box, chips in {"chips-0": 45, "chips-1": 0, "chips-2": 18, "chips-3": 12, "pot-0": 3, "pot-3": 2}.items():
        phone.fill(f"#{box}", str(chips))
    hall.look(phone, "phone-counts")
    phone.click("#save")

    hall.press("Seat level 2")
    expect(wall.get_by_text("Table 3 breaks up")).to_be_visible()
    expect(wall.locator("#board p")).to_have_count(3 + 4)
    hall.look(wall, "wall-moves")
    hall.look(page, "console-moves")
    page.get_by_role("link", name="Print the slips").click()
    expect(page.locator(".moves p", has_text="on A♥")).to_have_text(["A♥2to table 1, on A♥", "A♥1to table 2, on A♥"])
    hall.look(page, "slips")
    page.goto(f"{hall.url}score-sheets/")
    expect(page.locator(".sheet").first).to_contain_text("A♥: 2")
    page.goto(hall.url)
    hall.press("Start level 2, ante 2")
    wall.get_by_role("link", name="Results").click()
    expect(wall.locator("h1")).to_contain_text("Level 2, ante 2 11 players left")
    hall.look(wall, "wall-freeze-out")
    phone.goto(hall.links[hall.order()[0]])
    expect(phone.get_by_text("You are in place 1, with 11 players left.")).to_be_visible()
    wall.get_by_role("link", name="Automatic").click()

    for level, ante in ((3, 4), (4, 8)):
        for match in hall.playing():  # two are left at each table
            total = sum(match["chips"]) + sum(match["pots"].values())
            hall.count(match, [total - 31, 30, *[0] * (len(match["chips"]) - 2)], pots={"QD": 1})
        hall.press(f"Seat level {level}")
        hall.press(f"Start level {level}, ante {ante}")
    (last,) = hall.playing()
    assert (len(last["chips"]), sum(last["chips"]) + sum(last["pots"].values())) == (2, 14 * 20)
    hall.count(last, [0, 280], pots={})
    hall.press("Name the winner")
    winner = hall.club.api("GET", f"matches/{last['id']}/record/")["players"][1]
    expect(wall.locator("h1")).to_contain_text(f"{winner} wins")
    assert sorted(hall.order()) == sorted(NAMES[-14:])
    hall.club.run("audit")
