"""A newcomer on a small phone, with nothing but a personal link."""

import pytest
from playwright.sync_api import expect

from engine.rules import PRESETS
from tables.dealt.guide import lessons
from tests.journeys.browsing import axe_findings
from tests.servers import wait_for

SMALL = {"width": 320, "height": 568}
ALWAYS = ["horses", "deal", "first_lead", "run", "stop", "again", "out"]

# One step, as the page may move on between looking and pressing. Gives the lesson, and whether all was in view.
READ_AND_PRESS = """() => {
  const text = (id) => document.getElementById(id).textContent;
  if (text("prompt") === "The round is over.") return "over";
  const next = document.querySelector("[data-choice], #controls .primary");
  if (!next || next.pressed) return null; // a choice stays on the screen until the server has answered
  next.pressed = true;
  const box = next.getBoundingClientRect();
  const words = document.querySelector(".next").getBoundingClientRect();
  const uncovered = next.closest(".next") || box.top + 24 < words.top;
  const inView = box.top >= 0 && words.top >= 0 && words.bottom <= innerHeight + 1;
  const read = [text("lesson"), Boolean(uncovered) && inView];
  next.click();
  return read;
}"""
_NOTE_REQUESTS = """{
  const plain = fetch;
  window.asked = [];
  window.fetch = (...request) => {
    const answer = plain(...request);
    asked.push(answer.then((response) => response.clone().text()).catch(() => null));
    return answer;
  };
}"""


def hurried(page):
    """With its timers under the test's control, so that no test waits for cards to be shown."""
    page.clock.install()
    page.add_init_script(_NOTE_REQUESTS)
    return page


def hurry(page, milliseconds):
    """Answers come first, or the page would give up on a server that has had no time at all."""
    page.evaluate("Promise.all(asked.splice(0)).then(() => null)")
    page.clock.run_for(milliseconds)


def seat_page(club, match, seat):
    links = club.api("GET", f"matches/{match}/seat-links/")["results"]
    return next(f"{club.url}/seat/{link['key']}/" for link in links if link["seat"] == seat)


@pytest.mark.parametrize(
    ("game", "also", "never", "paid"),
    [
        ("Newmarket", ["ante", "bet"], "dealer bets twice", "for going out"),
        ("Michigan", ["stakes", "doubles", "swap", "per_card"], "ante", " left"),
    ],
)
def test_the_guide_explains_a_first_round_and_the_end_leads_on(laptop_club, new_page, game, also, never, paid):
    club = laptop_club
    club.serve()
    club.api("POST", "players/", {"name": "Zoë"})
    key = club.shell("from league.models import Player; print(Player.objects.get().link_key)").split()[-1]
    page = hurried(new_page(phone=True, viewport=SMALL))
    page.goto(f"{club.url}/me/{key}/practice/")
    page.get_by_label("Rules").select_option(game)
    page.get_by_role("button", name="Deal me in").tap()
    expect(page.locator("#welcome")).to_contain_text("The most chips wins.")
    page.get_by_role("button", name="Sit down").tap()
    expect(page.locator("#lesson")).to_contain_text("are the horses")
    assert axe_findings(page) == []
    read = []

    def step():
        hurry(page, 700)
        if (found := page.evaluate(READ_AND_PRESS)) not in (None, "over"):
            read.append(found)
        return found == "over"

    wait_for(step, "the end of the round", seconds=90)
    told = [text for text, _in_view in read if text]
    assert {lessons(PRESETS[game])[moment] for moment in (*ALWAYS, *also)} <= set(told)
    assert len(set(told)) == len(told) and never not in " ".join(told)
    assert all(in_view for _text, in_view in read)
    hurry(page, 60_000)
    expect(page.locator("#payments")).to_contain_text(paid)
    expect(page.locator("#round-number")).to_have_text("Round 1 of 10")

    club.api("PUT", "matches/1/time-called/", {})
    hurry(page, 1000)
    expect(page.locator("#prompt")).to_contain_text("This is practice: it doesn't count.")
    expect(page.get_by_role("link", name="Your page")).to_have_attribute("href", f"/me/{key}/")
    page.get_by_role("link", name="Play again").tap()
    expect(page.get_by_label("Rules")).to_have_value("club" if game == "Newmarket" else game)


def test_no_bot_moves_for_a_newcomer_who_is_reading_the_guide(laptop_club, new_page):
    club = laptop_club
    club.serve()
    match = club.open_table(["Ann", "Ben", "simple"])
    club.shell("from tables.models import DealtTable; DealtTable.objects.update(practice=True, move_seconds=5)")
    reader, idler = new_page(phone=True), new_page(phone=True)
    for seat, page in enumerate((reader, idler)):
        page.goto(seat_page(club, match, seat))
        page.get_by_role("button", name="Sit down").tap()
    idler.get_by_role("button", name="Skip the guide").tap()
    idler.locator("[data-choice]").first.tap()
    expect(idler.locator("#prompt")).to_have_text("Waiting for Ann.")
    reader.wait_for_timeout(8000)  # longer than a move may take
    expect(reader.locator("#lesson")).to_contain_text("are the horses")
    expect(idler.locator("#prompt")).to_have_text("Waiting for Ann.")
    reader.get_by_role("button", name="Skip the guide").tap()
    expect(reader.locator("#prompt")).to_have_text("A bot is moving for you.", timeout=20_000)


def test_a_seat_is_taken_by_a_tap_through_a_dropped_network_and_bots_can_be_followed(laptop_club, new_page):
    club = laptop_club
    club.serve()
    match = club.open_table(["Ann", "Ben", "simple"])
    preview, ann = new_page(phone=True), new_page(phone=True)
    for page in (preview, ann):
        page.goto(seat_page(club, match, 0))
        expect(page.locator("#welcome")).to_contain_text("will count once two people have each made a move")
    ann.route("**/claim/", lambda route: (route.fetch(), route.abort()), times=1)  # it arrives, and its answer is lost
    ann.get_by_role("button", name="Sit down").tap()
    expect(ann.locator("#prompt")).to_contain_text("Your bet")
    preview.get_by_role("button", name="Sit down").tap()
    expect(preview.get_by_role("button", name="Move the seat here")).to_be_visible()

    other = club.open_table(["Cat", "simple", "simple", "simple"], rules={"rounds": 12, "chips": 100})
    cat = hurried(preview)
    cat.goto(seat_page(club, other, 0))
    cat.get_by_role("button", name="Sit down").tap()
    expect(cat.locator("#prompt")).to_contain_text("Your bet")
    club.api("PUT", f"matches/{other}/leavers/0/", {})
    club.settled(other, "finished")
    expect(cat.locator("#prompt")).to_have_text("You are watching a round that has been played.")  # she left after it
    expect(cat.locator("#round-number")).to_have_text("Round 1 of 12")
    expect(cat.get_by_role("link", name="Replay a round")).to_be_hidden()  # it has yet to be seen

    def second_round():
        hurry(cat, 3000)
        return cat.locator("#round-number").text_content() == "Round 2 of 12"

    wait_for(second_round, "the second round")
    expect(cat.locator("#prompt")).to_have_text("You are out of chips, and the bots play on.")
    cat.get_by_role("button", name="Skip to the end").tap()
    expect(cat.locator("#prompt")).to_contain_text("The match is over")

    cat.goto(seat_page(club, other, None))
    cat.get_by_role("button", name="Watch from the start").tap()
    expect(cat.locator("#round-number")).to_have_text("Round 1 of 12")
