"""Results as they really arrive: on paper, late and out of step."""

import random

import pytest
from playwright.sync_api import expect

from engine.match import judge
from engine.rules import Rules
from engine.state import MatchState
from tests.club import random_round
from tests.journeys.browsing import axe_findings, choose, enter_round, look, make_account, tap_round
from tests.journeys.test_game_night import NAMES, Night, all_on_the_ace

_COUNT = """
for (const name of ["keydown", "mousedown"])
  addEventListener(name, () => (sessionStorage[name] = +(sessionStorage[name] ?? 0) + 1), true);
"""
_FITS = "document.documentElement.scrollWidth <= screen.width"


@pytest.fixture
def club(laptop_club):
    laptop_club.serve()
    return laptop_club


@pytest.fixture
def page(club, new_page):
    page = new_page()
    page.add_init_script(_COUNT)
    make_account(page, club)
    return page


def effort(page):
    """The keys and clicks since this was last asked."""
    counted = page.evaluate("[+(sessionStorage.keydown ?? 0), +(sessionStorage.mousedown ?? 0)]")
    page.evaluate("sessionStorage.clear()")
    return counted


def a_paper_sheet(seed, rounds):
    """What to type for a table of five, one key a cell, and the stacks that it ends with."""
    dice, state, rows = random.Random(seed), MatchState.start(Rules(), 5), []
    for _round in range(rounds):
        report = random_round(state, dice)
        bets = "".join(next(iter(bet))[0].lower() if bet else " " for bet in report.bets)
        took = "".join(str(report.claims[horse] + 1) if horse in report.claims else " " for horse in state.pots)
        rows.append(f"{bets}{took}{report.out + 1}")
        state = judge(state, report).after
    return rows, state.chips


def test_twenty_players_with_two_tables_on_paper_and_two_on_phones(club, page, new_page):
    for name in NAMES[:19]:
        club.api("POST", "players/", {"name": name})
    night = Night(club, page, rounds=10)

    # Nineteen are ticked off a list, and a newcomer scans the code at the door.
    night.console()
    for name in NAMES[:19]:
        page.get_by_role("checkbox", name=name).check()
    look(page, "tick-list")
    expect(page.get_by_text("19 players are here")).to_be_visible()
    choose(page, "More", "QR code and capacity")
    page.get_by_role("button", name="Make a code").click()
    newcomer = new_page(phone=True)
    newcomer.goto(page.locator(".poster small").inner_text())
    newcomer.get_by_label("Your full name").fill("Søren Løkke")
    newcomer.keyboard.press("Enter")
    expect(newcomer.get_by_text("The organiser will let you in")).to_be_visible()
    look(night.console(), "waiting-at-the-door")
    page.get_by_role("button", name="Admit as a newcomer").click()
    page.get_by_label("Matches tonight").fill("2")
    page.get_by_role("button", name="Draw tables").click()
    page.get_by_role("button", name="Start sitting 1").click()
    expect(page.get_by_text("4 tables are playing")).to_be_visible()
    expect(newcomer.locator(".own-seat")).to_contain_text("Seat")
    one, two, three, four = night.matches()

    # The second phone loses the Wi-Fi after round 1. Meanwhile someone at its table leaves, and time is called.
    steady, dropped = new_page(phone=True), new_page(phone=True)
    steady.goto(club.table_link(one))
    dropped.goto(club.table_link(two))
    for phone in (steady, dropped):
        enter_round(phone, 1, bets=all_on_the_ace(5), claims={"AH": 0}, out=1)
    dropped.context.set_offline(True)
    for out in (2, 3, 2):
        tap_round(dropped, claims={"AH": 2}, out=out)
        expect(dropped.locator(".news")).to_contain_text("Not sent yet")
        if out == 3:
            dropped.once("dialog", lambda question: question.accept())
            dropped.get_by_role("button", name="Undo").tap()
            dropped.click("#claim-2-AH")  # the round is back in the form, as it was tapped
    expect(dropped.get_by_text("Pots as they were before the unsent rounds")).to_be_visible()
    look(dropped, "offline")
    leaver = night.seated(two)[4]
    night.console().get_by_text("Who is here").click()
    page.get_by_role("link", name=f"Leaves {leaver}").click()
    look(page, "leaving")
    page.get_by_role("button", name="Record a departure").click()
    steady.click("#out-3")  # round 2 is under way
    page.get_by_role("link", name="Call time").click()
    look(page, "call-time")
    page.get_by_role("button", name="Call time").click()
    expect(page.locator(".owed form")).to_have_count(4)
    look(page, "sheets-to-come")
    expect(steady.locator(".news")).to_contain_text("Time is called after round 2.")
    steady.click("#save")
    expect(steady.get_by_text("The match is over")).to_be_visible()
    night.award(one, 11, 11, 6, 11, 6)

    # Sitting 2 starts with three results still out. Then they come in.
    page.get_by_role("button", name="Draw tables").click()
    expect(page.get_by_role("button", name=f"{leaver} is back").first).to_be_visible()
    page.get_by_role("button", name="Start sitting 2").click()
    expect(page.get_by_text("4 tables are playing")).to_be_visible()
    second = night.matches()[4:]
    assert leaver not in [name for match in second for name in night.seated(match)]
    dropped.context.set_offline(False)
    expect(dropped.locator(".news")).to_contain_text("leaves after round 4. Time is called after round 4.")
    dropped.get_by_role("button", name="Finish entering the one before").click()
    tap_round(dropped, claims={"AH": 2}, out=2)  # the round that was being played, and the leaver stakes in it
    expect(dropped.get_by_text("The match is over")).to_be_visible()
    assert club.settled(two)["chips"] == [7, 7, 32, 2, 0]
    night.award(two, 7, 7, 32, 2, -1)

    steady.once("dialog", lambda question: question.accept())
    steady.get_by_role("button", name="Undo").tap()
    expect(steady.get_by_role("heading", name="Table 1, sitting 2")).to_be_visible()
    expect(steady.locator(".news")).to_contain_text("its players have moved on")

    rows, chips = a_paper_sheet(seed=2, rounds=10)
    page.get_by_role("link", name="Type the sheet Table 3, sitting 1").click()
    expect(page.get_by_label("Round 1: the bet of").first).to_be_focused()
    effort(page)
    page.keyboard.type("".join(rows) + "\n")
    expect(page.get_by_text("Table 3, sitting 1 is saved.")).to_be_visible()
    assert effort(page) == [101, 0]
    assert club.settled(three)["chips"] == list(chips)
    night.award(three, *chips)

    rows, chips = a_paper_sheet(seed=3, rounds=6)
    night.open(four, "grid/").keyboard.type("".join(rows[:2]) + "x" + rows[2][1:])
    page.reload()
    expect(page.locator("input.wrong")).to_be_focused()
    expect(page.get_by_text("“X” is not a horse")).to_be_visible()
    look(page, "grid")
    assert axe_findings(page) == []
    page.keyboard.type("".join(rows[2:]))
    page.get_by_role("button", name="Save, and end after round 6").click()
    expect(page.get_by_text("Table 4, sitting 1 is saved.")).to_be_visible()
    assert club.settled(four, "finished")["chips"] == list(chips)
    night.award(four, *chips)

    # Sitting 2 gives only final counts.
    choose(page, "More", "Enter results")
    expect(page.locator(".written .count").first).to_be_focused()
    effort(page)
    for match in second:
        chips = [16, 12, 9, 0, 10][: len(night.seated(match))]
        night.award(match, *chips)
        page.keyboard.type("".join(f"{count}\n" for count in chips))
    expect(page.locator(".written output.right")).to_have_count(4)
    look(page, "counts")
    page.keyboard.press("Enter")
    expect(page.get_by_text("4 tables are saved.")).to_be_visible()
    keys, clicks = effort(page)
    assert (keys <= 60, clicks) == (True, 0)

    for match in night.matches():
        club.settled(match, "finished")
    season = club.api("GET", f"nights/{night.id}/")["season"]
    points = {row["player"]: row["points"] for row in club.api("GET", f"seasons/{season}/standings/")["results"]}
    assert points == {name: round(float(earned), 2) for name, earned in night.points.items()}
    assert club.run("audit").stdout == "All 8 matches balance and equal their replay.\n"
    assert "Traceback" not in club.logs()


def test_a_phone_keeps_its_rounds_through_an_arrival_an_undo_and_a_call_of_time(club, page, new_page):
    match = club.open_table(["Tom Featherstonehaugh", "Tom Featherstonehaugh", "C"])
    club.api("POST", "players/", {"name": "Late"})
    phone = new_page(phone=True, viewport={"width": 320, "height": 568})
    phone.goto(club.table_link(match))
    enter_round(phone, 1, bets=all_on_the_ace(3), out=0)
    tag, button = phone.locator("#out-1 .tag").bounding_box(), phone.locator("#out-1").bounding_box()
    assert tag["x"] + tag["width"] <= button["x"] + button["width"] and phone.evaluate(_FITS)

    # Round 2 is tapped in but not saved when a latecomer joins.
    phone.click("#out-1")
    page.goto(f"{club.url}/admin/matches/{match}/join/")
    page.get_by_label("Who has arrived?").fill("Late")
    page.get_by_role("button", name="Seat a latecomer").click()
    expect(phone.locator(".news")).to_contain_text("Late joins after round 2.")
    look(phone, "narrow")
    phone.click("#save")
    expect(phone.locator("#save")).to_have_text("Tap the bet of Late")
    assert club.settled(match)["chips"] == [9, 9, 6, 10]

    # Rounds 3 and 4 wait offline while round 2 is undone. They count once it is back.
    phone.context.set_offline(True)
    tap_round(phone, bets={3: "KC"}, out=3)
    tap_round(phone, out=3)
    club.api("DELETE", f"matches/{match}/rounds/2/")
    phone.context.set_offline(False)
    expect(phone.locator(".news")).to_contain_text("Kept for the organiser: Round 3, Round 4.")
    look(phone, "kept")
    tap_round(phone, out=2)
    expect(phone.locator(".news .success")).to_contain_text("Round 4:")
    assert club.settled(match)["chips"] == [5, 2, 5, 14]

    # Round 5 waits offline while time is called after round 4. The organiser accepts it on the console.
    phone.context.set_offline(True)
    tap_round(phone, claims={"AH": 0}, out=0)
    club.api("PUT", f"matches/{match}/time-called/", {"after": 4})
    phone.context.set_offline(False)
    page.goto(f"{club.url}/admin/")
    expect(page.locator(".kept")).to_contain_text("Round 5")
    look(page, "kept-on-the-console")
    page.get_by_role("button", name="Accept Round 5").click()
    expect(phone.locator(".news")).not_to_contain_text("Kept for the organiser")
    assert club.settled(match, "finished")["chips"] == [22, 0, 3, 12]
    club.run("audit")


def test_a_correction_that_later_rounds_depend_on_is_carried_on_in_the_grid(club, page):
    match = club.open_table("ABC", rules={"chips": 4, "rounds": 4})
    everyone, without = {"backs": ["AH"] * 3, "claims": {"AH": 2}, "out": 0}, {"backs": ["KC", None, "KC"], "out": 0}
    for number, report in enumerate([everyone, everyone, without, without], 1):
        club.api("PUT", f"matches/{match}/rounds/{number}/", report)
    page.goto(f"{club.url}/admin/matches/{match}/")
    page.get_by_role("link", name="Correct Round 2").click()
    page.click("#out-1")
    page.get_by_label("Reason").fill("It was B")
    page.click("#save")
    page.get_by_role("button", name="Mend the later rounds").click()
    expect(page.get_by_label("Round 3: the bet of B")).to_be_focused()
    look(page, "grid-correcting")
    page.keyboard.type("q")
    page.click("#save")
    expect(page.get_by_text("Corrected the score sheet: It was B")).to_be_visible()
    look(page, "corrected")
    assert club.settled(match, "finished")["chips"] == [5, 0, 2]
