import re

from playwright.sync_api import expect

from tests.journeys.browsing import choose, enter_counts, enter_round, make_account


def open_table(page, *typed):
    choose(page, "More", "Seat a table by hand")
    page.wait_for_load_state()
    expect(page.get_by_role("combobox", name="Seat 1")).to_be_focused()
    for letters in typed:
        page.keyboard.type(letters)
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Open the table").click()


def test_an_organiser_goes_from_an_empty_folder_to_the_standings(laptop_club, new_page):
    laptop_club.migrated = None
    laptop_club.serve()
    page = new_page()
    make_account(page, laptop_club)
    page.get_by_label("Every round").check()
    page.get_by_label("Opponents beaten").check()
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("link", name="Players").click()
    page.get_by_role("link", name="Add players").click()
    page.get_by_label("Names, one on each line").fill("North\nEast\nWest\nZoë Marsh\n王芳\n<b>Kofi</b>")
    page.get_by_role("button", name="Add players").click()
    page.get_by_role("link", name="Tonight").click()
    page.get_by_role("button", name="Start the night").click()

    open_table(page, "nor", "ea", "we")
    enter_round(page, 1, bets={0: "AH", 1: "AH", 2: "JS"}, claims={"JS": 0}, out=1)
    expect(page.locator(".news")).to_contain_text("North +1 from J♠. East +3 for going out.")
    enter_round(page, 2, bets={1: "KC", 2: "AH"}, claims={"AH": 2, "QD": 2}, out=0)
    page.get_by_role("link", name="Back to the table").click()
    page.get_by_role("link", name="Time is called").click()
    page.get_by_label("After which round?").fill("2")
    page.get_by_role("button", name="Call time").click()
    expect(page.locator(".stacks li")).to_have_text(["Place 1 North 10", "Place 3 East 9", "Place 1 West 10"])

    page.goto(laptop_club.url)
    open_table(page, "zoe", "王", "kofi", "east")
    enter_counts(page, [20, 4, 4, 9])
    page.get_by_role("link", name="Standings", exact=True).click()

    rows = page.locator(".standings tbody tr:visible")
    expected = [("Zoë Marsh", 10), ("North", 7.5), ("West", 7.5), ("East", 6.67), ("<b>Kofi</b>", 1.67), ("王芳", 1.67)]
    expect(rows).to_have_text([re.compile(f"{name}.*{points:.2f}", re.S) for name, points in expected])
    expect(rows.locator(".rank")).to_have_text(["1", "2", "2", "4", "5", "5"], use_inner_text=True)
    assert "All 2 matches balance" in laptop_club.run("audit").stdout
    assert "Traceback" not in laptop_club.logs()
