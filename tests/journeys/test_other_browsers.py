"""The pages that players use, and the console, in Firefox and in WebKitGTK, which is Safari's engine but no iPhone."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import Keys

from tests.journeys.browsing import need
from tests.servers import stop, wait_for

pytestmark = pytest.mark.slow


def firefox(env):
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"), env=env))


def webkit(env):
    service = webdriver.WebKitGTKService(need("WebKitWebDriver"), env=env)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        def tried():
            with suppress(WebDriverException):  # not there yet, or just drawn again
                return condition()

        return wait_for(tried, what)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, *selectors):
        for selector in selectors:
            self.until(lambda selector=selector: self.find(selector).click() or True, selector)

    def reads(self, selector, text):
        self.until(lambda: text in self.find(selector).text, f"{text!r} in {selector}")

    def look(self, name):
        assert not self.find("#old-browser").is_displayed()
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/journeys/{self.driver.name}-{name}.png")


@pytest.fixture(params=[webkit, firefox])
def browser(request, tmp_path):
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path), "LANG": "C"}
            with request.param(env) as driver:
                yield Browser(driver)
        finally:
            stop(screen)


TAKE_A_TURN = """return document.getElementById("prompt").textContent.includes("The match is over")
    || void document.querySelector("[data-choice], #controls button")?.click()"""


def test_the_console_the_personal_page_the_scorer_and_the_card_table(browser, laptop_club):
    club, driver = laptop_club, browser.driver
    club.serve()
    night = club.new_night()
    names = ["Anahit", "Boris", "Carol", "Dev"]
    players = [club.api("POST", "players/", {"name": name})["id"] for name in names]
    driver.set_window_size(1280, 900)
    driver.get(f"{club.url}/healthz")
    driver.add_cookie({"name": "sessionid", "value": club.session})
    driver.get(f"{club.url}/admin/nights/{night}/")
    for name in names:
        browser.find("#door-name").send_keys(name[:3], Keys.ENTER)
        browser.reads("#door-answer", f"{name} is checked in")
    browser.click("#door-answer [name=undo]")
    browser.reads("#live h2", "3 players are here")
    browser.click("#next")
    browser.until(lambda: browser.find("#draft"), "the draft")
    browser.look("console")
    browser.click("#next")
    (table,) = wait_for(lambda: club.api("GET", f"nights/{night}/tables/")["results"], "the sitting")

    driver.delete_all_cookies()
    driver.set_window_size(500, 900)
    key = club.shell(f"from league.models import Player; print(Player.objects.get(pk={players[0]}).link_key)")
    driver.get(f"{club.url}/me/{key}/")
    browser.reads("#live", "Table 1")
    browser.look("personal")

    driver.get(club.table_link(table["match"]))
    browser.click("#bet-0-AH", "#bet-1-AH", "#bet-2-JS", "#claim-0-JS", "#out-1", "#save")
    browser.reads(".news .success", "Round 1:")
    stop(club.server)
    browser.click("#claim-2-AH", "#out-0", "#save")
    browser.reads(".news", "Not sent yet: Round 2")
    browser.look("scorer")
    club.serve()
    browser.reads(".news", "Round 2:")
    assert club.settled(table["match"])["chips"] == [10, 9, 10]

    match = club.open_table(["Zoë", "simple", "simple"], rules={"rounds": 1})
    driver.get(
        next(each["url"] for each in club.api("GET", f"matches/{match}/seat-links/")["results"] if each["seat"] == 0)
    )
    browser.click("#sit-down", "[data-choice]")
    browser.until(lambda: browser.find("#hand .card"), "the deal")
    browser.look("card-table")
    browser.until(lambda: driver.execute_script(TAKE_A_TURN), "the end of the match")
    assert club.settled(match, "finished")["rounds_played"] == 1
