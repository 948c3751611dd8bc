import csv
import json

from playwright.sync_api import expect

from tests.club import SAMPLES
from tests.journeys.browsing import axe_findings, make_account, open_setting


def expected_rows(name):
    with (SAMPLES / name).open(encoding="utf-8") as file:
        return list(csv.reader(file))[1:]


def as_texts(rows):
    figures = ("matches", "wins", "net_chips")
    return [[str(row["rank"]), row["player"], f"{row['points']:.2f}", *(str(row[k]) for k in figures)] for row in rows]


def rows_on_screen(page):
    expect(page.locator(".standings")).to_be_visible()
    return page.locator(".standings > tbody > tr").evaluate_all(
        """rows => rows.map(row => [...row.querySelectorAll(".place, th a, .number")]
                                   .map(cell => cell.textContent.trim().replace(/^\\+/, "")))"""
    )


def test_a_whole_season_gives_the_same_standings_by_command_api_and_admin(any_club, new_page):
    expected = expected_rows("season-standings.csv")
    for name in ("season.csv", "season.jsonl"):
        any_club.run("import_results", SAMPLES / name, "--season", name)
        printed = any_club.run("standings", "--season", name, "--format", "csv").stdout
        assert printed == (SAMPLES / "season-standings.csv").read_text(encoding="utf-8")
    assert as_texts(json.loads(any_club.run("standings", "--season", name, "--format", "json").stdout)) == expected
    any_club.run("audit")

    any_club.serve()
    page = new_page()
    make_account(page, any_club)
    seasons = any_club.api("GET", "seasons/")["results"]
    assert len(seasons) == 2
    for season in seasons:
        assert as_texts(any_club.api("GET", f"seasons/{season['id']}/standings/")["results"]) == expected
        page.goto(f"{any_club.url}/admin/standings/{season['id']}/")
        assert rows_on_screen(page) == expected


def test_a_messy_sheet_is_imported_published_and_read_on_a_phone(laptop_club, new_page):
    laptop_club.serve()
    laptop_club.api("POST", "players/", {"name": "Zoe Marsh"})
    page = new_page()
    make_account(page, laptop_club)
    open_setting(page, "Import")
    page.get_by_label("Results sheet").set_input_files(SAMPLES / "same-as-small/windows-semicolons.csv")
    page.get_by_label("Season").fill("Winter")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("The same as Zoe Marsh").check()
    assert axe_findings(page) == []
    page.get_by_role("button", name="Import 8 tables").click()
    expected = [[cell.replace("Zoë", "Zoe") for cell in row] for row in expected_rows("small-standings.csv")]
    assert rows_on_screen(page) == expected
    page.get_by_role("link", name="Manage").click()
    page.get_by_role("button", name="Publish the season").click()
    expect(page.get_by_role("button", name="Make it private")).to_be_visible()

    phone = new_page(phone=True)
    phone.goto(laptop_club.url)
    phone.get_by_role("link", name="See the standings").click()
    phone.wait_for_url("**/standings/**")
    phone.get_by_role("button", name="28.75").click()
    expect(phone.locator(".sum tr").last).to_contain_text("28.75")
    assert axe_findings(phone) == []
    phone.get_by_role("link", name="Seán O'Dea").click()
    expect(phone.locator(".figures")).to_contain_text("28.75")
    phone.wait_for_load_state()
    assert phone.evaluate("Chart.getChart(document.querySelector('canvas')).data.datasets[0].data.at(-1)") == 28.75
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert axe_findings(phone) == []
