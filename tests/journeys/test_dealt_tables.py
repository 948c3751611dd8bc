import json
import signal

from playwright.sync_api import expect

from tests.journeys.browsing import axe_findings, make_account
from tests.servers import stop, wait_for


def check_record_and_ledger(club, match):
    ended = club.settled(match, "finished", seconds=300)
    (club.folder / "record").write_text(json.dumps(club.api("GET", f"matches/{match}/record/")))
    assert json.loads(club.run("verify", "record").stdout)["places"] == ended["places"]
    club.run("audit")
    assert "Traceback" not in club.logs()
    return ended


def test_bots_play_to_the_last_player_standing_through_a_killed_worker(server_club):
    server_club.serve()
    worker = server_club.worker()
    match = server_club.open_table(["random", "simple"] * 3, rules={"rounds": None, "chips": 60, "raise_every": 20})
    wait_for(lambda: server_club.api("GET", f"matches/{match}/")["rounds_played"], "the first rounds")
    stop(worker, signal.SIGKILL)
    server_club.worker()
    assert sum(map(bool, check_record_and_ledger(server_club, match)["chips"])) == 1


# Looking and pressing are one step, because the page may move on between the two.
TAKE_A_TURN = """goal => document.getElementById("prompt").textContent.includes(goal)
    || document.querySelector("[data-choice], #controls button")?.click()"""


def play_until(pages, goal):
    """Press whatever each page offers, until the prompt of every one says `goal`."""
    wait_for(lambda: {page.evaluate(TAKE_A_TURN, goal) for page in pages} == {True}, goal, seconds=180)


def test_two_people_and_two_bots_finish_a_match_with_a_reload_and_a_timed_out_turn(laptop_club, new_page):
    laptop_club.serve()
    organiser = new_page()
    make_account(organiser, laptop_club)
    match = laptop_club.open_table(["Zoë", "strong", "<b>王芳</b>", "simple"], rules={"rounds": 3, "dummy_swap": True})
    organiser.goto(f"{laptop_club.url}/admin/matches/{match}/seats/")
    zoe, fang = new_page(phone=True), new_page(phone=True, reduced_motion="reduce", color_scheme="dark")
    zoe.goto(organiser.get_by_label("Link for Zoë").input_value())
    fang.goto(organiser.get_by_label("Link for <b>王芳</b>").input_value())
    for page in (zoe, fang):
        page.get_by_role("button", name="Sit down").tap()

    expect(fang.locator("#prompt")).to_contain_text("Your bet")
    assert axe_findings(fang) == []
    fang.get_by_role("button", name="Bet on the king of clubs").tap()
    zoe.get_by_role("button", name="Bet on the ace of hearts").press("Enter")
    expect(zoe.locator("#hand .card").first).to_be_visible()
    zoe.reload()
    expect(zoe.locator("#seats")).to_contain_text("You")
    assert axe_findings(zoe) == []
    play_until([zoe, fang], "Your bet")
    expect(fang.locator("#round-number")).to_have_text("Round 2 of 3")

    def set_move_seconds(seconds):
        organiser.get_by_label("Seconds for a move").fill(str(seconds))
        organiser.get_by_role("button", name="Save").click()
        expect(organiser.get_by_text("Saved.")).to_be_visible()

    zoe.get_by_role("button", name="Bet on the jack of spades").tap()
    expect(zoe.locator("#prompt")).to_have_text("Waiting for <b>王芳</b>.")
    set_move_seconds(5)
    expect(fang.locator("#prompt")).to_have_text("A bot is moving for you.")
    set_move_seconds(60)
    fang.get_by_role("button", name="I'm back").tap()

    play_until([zoe, fang], "The match is over")
    assert check_record_and_ledger(laptop_club, match)["rounds_played"] == 3

    zoe.get_by_role("link", name="Replay a round").tap()
    zoe.wait_for_url("**/rounds/*/")
    zoe.get_by_role("button", name="Next").tap()
    expect(zoe.locator(".face-up .card")).to_have_count(52)
    expect(zoe.locator(".face-up .now")).to_have_count(1)
    assert axe_findings(zoe) == []


def test_a_preset_fills_the_rules_form_and_the_forecast_follows_it(laptop_club, new_page):
    laptop_club.serve()
    page = new_page()
    make_account(page, laptop_club)
    season = laptop_club.api("POST", "seasons/", {"name": "Autumn"})["id"]
    page.goto(f"{laptop_club.url}/admin/seasons/{season}/rules/")
    page.get_by_role("button", name="Michigan").click()
    page.get_by_label("Rounds", exact=True).fill("0")  # about to be hidden
    page.get_by_label("Last player standing").check()
    page.get_by_label("Minutes available").press("Enter")
    page.get_by_role("button", name="Use this").click()
    expect(page.locator("match-forecast")).to_contain_text("It fits in 90 minutes.")
    page.get_by_role("button", name="Save the rules").click()
    page.goto(f"{laptop_club.url}/admin/seasons/{season}/rules/sheet/")
    expect(page.locator("main")).to_contain_text("1 chip for each card left")
    assert axe_findings(page) == []

    night = laptop_club.api("POST", "nights/", {"season": season, "date": "2026-10-02"})["id"]
    page.goto(f"{laptop_club.url}/admin/nights/{night}/open-table/")
    page.get_by_label("Different rules for this table").check()
    page.locator("[name=seat0]").fill("Ann")
    page.locator("[name=seat1]").fill("Ben")
    expect(page.locator("match-forecast")).to_contain_text("three to eight seats filled, not 2")
    page.locator("[name=seat2]").fill("Cat")
    expect(page.locator("match-forecast")).to_contain_text("A usual match")
