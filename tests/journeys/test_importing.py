from playwright.sync_api import expect

from tests.journeys.browsing import axe_findings, make_account, open_setting

SHEET = """Our club
date,Maggie,Olaf,Petra,Chip,Rounds played
26-03-06,9,7,4,20,10
26-04-10,5,6,8,21,10
26-04-17,5,six,8,21,10
Total,19,13,20,62,30
"""


def test_a_doubtful_sheet_is_settled_in_the_preview_imported_and_undone(any_club, new_page):
    any_club.serve()
    any_club.api("POST", "players/", {"name": "Margaret Hall"})
    page = new_page()
    make_account(page, any_club)
    open_setting(page, "Import")
    page.get_by_label("Results sheet").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    )
    page.get_by_label("Season").fill("Spring")
    page.get_by_role("button", name="Preview").click()
    assert axe_findings(page) == []
    page.get_by_role("button", name="Year first: 6 Mar 2026").click()
    page.get_by_label("Leave out row 5").check()
    assert axe_findings(page) == []
    page.get_by_role("button", name="Read it without these").click()
    page.get_by_text("Some of these are members under another name").click()
    page.locator("[name='member:maggie']").fill("Margaret Hall")
    page.get_by_role("button", name="Import 2 tables").click()
    expect(page.get_by_role("link", name="Margaret Hall")).to_be_visible()

    open_setting(page, "Import")
    assert axe_findings(page) == []
    page.get_by_role("link", name="Undo import 1").click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("2 matches are void")).to_be_visible()
    assert [player["name"] for player in any_club.api("GET", "players/")["results"]] == ["Margaret Hall"]
    assert any_club.api("GET", "seasons/")["results"] == []
    any_club.run("audit")
