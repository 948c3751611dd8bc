"""Steps that several journeys take."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.servers import find_program

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}
PASSWORD = "four horses running"
_AXE = Axe().axe_script


def need(program):
    if not (path := find_program(program)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


def make_account(page, club, name="ann"):
    page.goto(club.welcome_link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Make my login").click()
    page.wait_for_url("**/admin/")


def tap_round(page, out, bets=None, claims=None, left=None):
    """Fill in the scorer's form and save it. `bets` is {seat: horse}, `claims` {horse: seat}, `left` {seat: cards}."""
    for seat, horse in (bets or {}).items():
        page.click(f"#bet-{seat}-{horse}")
    for horse, seat in (claims or {}).items():
        page.click(f"#claim-{seat}-{horse}")
    page.click(f"#out-{out}")
    for seat, cards in (left or {}).items():
        page.fill(f"#left-{seat}", str(cards))
    page.click("#save")


def enter_round(page, number, out, **taps):
    expect(page.locator("#scorer h2")).to_contain_text(f"Round {number}")
    tap_round(page, out, **taps)
    expect(page.locator(".news .success")).to_contain_text(f"Round {number}:")


def enter_counts(page, chips):
    """From the scorer. A table's phone has the form there, and the organiser is led to Enter results."""
    in_admin = "/admin/" in page.url
    page.get_by_role("button", name="Final chips only").click()
    if in_admin:
        expect(page.locator(".written .count:focus")).to_be_visible()
        page.keyboard.type("".join(f"{count}\n" for count in chips))
    else:
        for seat, count in enumerate(chips):
            page.fill(f"#chips-{seat}", str(count))
    page.click("#save")
    expect(page.get_by_text("1 table is saved" if in_admin else "The match is over")).to_be_visible()


def choose(page, menu, item):
    """From Print or More."""
    folded = page.locator("details.menu", has=page.locator("summary", has_text=menu))
    folded.locator("summary").click()
    folded.get_by_text(item).click()


def open_setting(page, name):
    page.get_by_role("link", name="Settings", exact=True).click()
    page.locator(".ways").get_by_role("link", name=name).click()


def look(page, name):
    """Set SCREENSHOTS to a folder to see the steps of a journey."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, "journeys", f"{name}.png"), full_page=True)


def axe_findings(page):
    page.evaluate(f"{_AXE}; null")
    # Preloading fetches every style again, for rules about sound and turning the screen, and we have neither.
    violations = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)")
    return [f"{each['id']}: {[node['html'][:150] for node in each['nodes'][:3]]}" for each in violations]
