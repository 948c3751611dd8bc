"""All that a volunteer does without a terminal, and the hall's Wi-Fi going silent."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.journeys.browsing import PASSWORD, axe_findings, look, make_account, open_setting
from tests.servers import status_of, stop, wait_for


@pytest.fixture
def desktop(laptop_club):
    """A club whose browser only notes what it was asked to open."""
    noted = laptop_club.folder / "opened"
    noted.touch()
    browser = laptop_club.folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{noted}"\n')
    browser.chmod(0o700)
    laptop_club.env |= {"BROWSER": str(browser), "WAYLAND_DISPLAY": "none", "WAKEPY_FAKE_SUCCESS": "1"}
    laptop_club.opened = lambda count: wait_for(lambda: noted.read_text().split()[count - 1 :], "the browser")[0]
    return laptop_club


def listens_to(club):
    """From the kernel's own list, so that nothing is sent off the loopback."""
    lines = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    names = {f"00000000:{club.port:04X}": "network", f"0100007F:{club.port:04X}": "itself"}
    return [names[line[1]] for line in lines if line[1] in names and line[3] == "0A"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_volunteer_starts_it_lets_phones_in_resets_a_password_and_stops_it(desktop, new_page):
    desktop.serve("--open")
    page = new_page()
    page.goto(desktop.opened(1))
    expect(page.get_by_role("button", name="Make my login")).to_be_visible()
    make_account(page, desktop)
    desktop.run("serve", "--open")
    page.goto(desktop.opened(2))
    expect(page.get_by_role("heading", name="How does your club play?")).to_be_visible()

    assert listens_to(desktop) == ["itself"]
    open_setting(page, "This computer")
    page.get_by_role("button", name="Let phones in").click()
    expect(page.get_by_role("button", name="Shut phones out")).to_be_visible()
    look(page, "this-computer")
    assert axe_findings(page) == []
    assert listens_to(desktop) == ["network"]
    stop(desktop.server)
    desktop.serve()
    assert listens_to(desktop) == ["network"]
    page.get_by_role("button", name="Shut phones out").click()
    expect(page.get_by_role("button", name="Let phones in")).to_be_visible()
    assert listens_to(desktop) == ["itself"]

    forgetful = new_page()
    forgetful.goto(f"{desktop.url}/admin/")
    forgetful.get_by_role("link", name="Forgotten your password?").click()
    forgetful.get_by_role("button", name="Set a new password").click()
    forgetful.goto(desktop.opened(3))
    look(forgetful, "reset-password")
    for field in ("#id_new_password1", "#id_new_password2"):
        forgetful.fill(field, PASSWORD + " again")
    forgetful.get_by_role("button", name="Save and log in").click()

    open_setting(forgetful, "This computer")
    forgetful.get_by_role("link", name="Stop Newmarket League").click()
    forgetful.get_by_role("button", name="Stop Newmarket League").click()
    expect(forgetful.get_by_role("heading", name="Newmarket League has stopped")).to_be_visible()
    assert desktop.server.wait(60) == 0
    assert "Traceback" not in desktop.logs()


def test_a_double_click_finds_another_port_if_some_other_program_has_the_usual_one(desktop, server_club):
    server_club.serve()
    desktop.port = server_club.port
    desktop.serve("--open")
    assert f":{server_club.port}/" not in desktop.opened(1)
    assert status_of(desktop.opened(1)) == 200


def test_silent_wifi_is_announced_and_the_door_keeps_the_names(laptop_club, new_page):
    laptop_club.serve()
    console = new_page()
    make_account(console, laptop_club)
    night = laptop_club.new_night()
    player = laptop_club.api("POST", "players/", {"name": "Zoë Hart"})["id"]
    wall, phone = console.context.new_page(), new_page(phone=True)
    key = laptop_club.shell(f"from league.models import Player; print(Player.objects.get(pk={player}).link_key)")
    console.goto(f"{laptop_club.url}/admin/nights/{night}/")
    wall.goto(f"{laptop_club.url}/admin/nights/{night}/wall/")
    phone.goto(f"{laptop_club.url}/me/{key}/")
    pages, unanswered = (console, wall, phone), []
    for page in pages:
        page.route("**/*", lambda request: unanswered.append(request))

    console.fill("#door-name", "Zoë")
    console.press("#door-name", "Enter")
    expect(console.locator("#unanswered")).to_contain_text("ZoëNo answer came")
    for page in pages:
        expect(page.locator("#offline")).to_be_visible()
    look(console, "silent-wifi")

    for request in unanswered:
        request.abort()
    for page in pages:
        page.unroute_all(behavior="ignoreErrors")
    console.get_by_role("button", name="Send again").click()
    expect(console.locator("#unanswered")).to_be_empty()
    expect(wall.locator("#board")).to_have_text("Zoë Hart")
    for page in pages:
        expect(page.locator("#offline")).to_be_hidden()


def test_suits_come_from_our_own_font_and_only_an_old_browser_is_told_so(laptop_club, new_page):
    laptop_club.serve()
    phone = new_page(phone=True)
    phone.goto(laptop_club.table_link(laptop_club.open_table("ABC")))
    expect(phone.locator("#old-browser")).to_be_hidden()
    expect(phone.locator(".card i").first).to_be_visible()
    phone.evaluate("document.fonts.ready")
    tools = phone.context.new_cdp_session(phone)
    for domain in ("DOM", "CSS"):
        tools.send(f"{domain}.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    suit = tools.send("DOM.querySelector", {"nodeId": root, "selector": ".card i"})
    assert [font["isCustomFont"] for font in tools.send("CSS.getPlatformFontsForNode", suit)["fonts"]] == [True]

    def without_the_feature(route):
        route.fulfill(response=(answer := route.fetch()), body=answer.text().replace("(aspect-ratio:", "(unknown:"))

    phone.route(phone.url, without_the_feature)
    phone.reload()
    expect(phone.get_by_text("This browser is too old")).to_be_in_viewport()
