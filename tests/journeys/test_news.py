"""A season with everything in use, from closing a night to what the members see."""

import http.server
import threading
from functools import partial

from playwright.sync_api import expect

from tests.club import SAMPLES
from tests.journeys.browsing import axe_findings, choose, look, make_account, open_setting

NAMES = ["Նարեկ Մելիքյան", "欧阳娜娜", "Людмила Воскресенская-Преображенская"]


def test_an_organiser_keeps_a_season_and_tells_the_members(laptop_club, new_page, tmp_path):
    club = laptop_club
    club.run("import_results", SAMPLES / "small.csv", "--season", "Autumn")
    club.serve()
    page = new_page(permissions=["clipboard-read"])
    make_account(page, club)
    open_setting(page, "Name, language and time zone")
    page.get_by_label("Name of the club").fill("The Four Horses")
    page.get_by_role("button", name="Save the settings").click()
    expect(page.get_by_text("settings are saved")).to_be_visible()

    ids = [club.api("POST", "players/", {"name": name})["id"] for name in NAMES]
    night, *_later = (club.api("POST", "nights/", {"season": 1, "date": f"2090-01-0{day}"})["id"] for day in (1, 2, 3))
    match = club.api("POST", f"nights/{night}/tables/", {"seats": [{"player": pk} for pk in ids]})["match"]
    club.api("PUT", f"matches/{match}/final-counts/", {"chips": [15, 10, 5], "left_on_horses": 0})
    page.goto(f"{club.url}/admin/nights/{night}/")
    choose(page, "More", "Edit night")
    page.get_by_label("Title").fill("New Year Cup")
    page.get_by_label("Weight").fill("10")
    page.get_by_role("button", name="Save the night").click()
    look(page, "season-nights")
    open_setting(page, "Autumn")
    look(page, "season-manage")
    page.get_by_role("link", name="Groups and guests").click()
    for at, name in enumerate(NAMES):
        page.get_by_role("combobox", name=f"{name} Group").fill("East" if at else "West")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("3 players changed")).to_be_visible()
    look(page, "season-groups")
    page.goto(f"{club.url}/admin/standings/1/players/{ids[0]}/")
    page.get_by_role("link", name="Adjust the points").click()
    page.get_by_label("Points").fill("-1,5")
    page.get_by_label("Reason").fill("Late")
    page.get_by_role("button", name="Adjust the points").click()
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    look(page, "season-adjustments")

    page.goto(f"{club.url}/admin/nights/{night}/close/")
    page.get_by_role("button", name="Finish the night").click()
    page.wait_for_url("**/news/")
    page.get_by_role("button", name="Copy the text").click()
    assert f"1. {NAMES[0]} – 100\n" in page.evaluate("navigator.clipboard.readText()")
    expect(page.locator("#picture")).to_have_js_property("naturalWidth", 1080)
    assert axe_findings(page) == []
    look(page, "season-news")
    for link, name in (("Save the picture", "news.png"), ("Download the season", "season.html")):
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        download.value.save_as(tmp_path / name)
    assert (tmp_path / "news.png").read_bytes().startswith(b"\x89PNG")
    page.get_by_role("link", name="A page to print").click()
    look(page, "season-print")

    club.shell("from league.models import Season; Season.objects.update(published=True)")
    phone = new_page(phone=True)
    for path in ("", "odds/", "nights/"):
        phone.goto(f"{club.url}/standings/1/{path}")
        assert (phone.evaluate("document.documentElement.scrollWidth"), axe_findings(phone)) == (360, [])
        look(phone, f"season-public-{path[:-1]}")
    (tmp_path / "index.html").write_text(f'<iframe src="{club.url}/standings/1/embed/"></iframe>')
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    ) as own_site:
        threading.Thread(target=own_site.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{own_site.server_port}/")
        own_site.shutdown()
    expect(page.frame_locator("iframe").get_by_role("row", name=NAMES[0])).to_contain_text("98.50")

    club.close()
    phone = new_page(phone=True, offline=True)
    phone.goto((tmp_path / "season.html").as_uri())
    look(phone, "season-file")
    phone.get_by_role("link", name=NAMES[0]).first.click()
    expect(phone.locator("details[open] .sum")).to_contain_text("Late")
    phone.get_by_text("New Year Cup").click()
    assert (phone.evaluate("document.documentElement.scrollWidth"), axe_findings(phone)) == (360, [])
    look(phone, "season-file-opened")
