"""A cup in the browser: heats on two evenings, and a final on a third with a qualifier missing."""

from playwright.sync_api import expect

from tests.journeys.browsing import choose
from tests.journeys.test_tournaments import NAMES, Hall

_TICKED = "#ticks [role=checkbox]"


def play_a_heat(hall, number, chips):
    hall.page.reload()
    hall.press(f"Seat qualifying sitting {number}")
    hall.press(f"Start qualifying sitting {number}")
    expect(hall.page.get_by_text("is playing")).to_be_visible()
    hall.count(*hall.playing(), chips)


def go_to_the_next_evening(hall):
    hall.press("Continue another evening")
    hall.look(hall.page, "continue")
    hall.page.get_by_role("button", name="Continue on this date").click()
    hall.press("Finish the night")
    expect(hall.page.get_by_text("Spring Cup continues on")).to_be_visible()
    hall.page.get_by_role("button", name="Finish the night").click()
    expect(hall.page.locator("textarea")).to_contain_text("Spring Cup continues on")
    hall.night = hall.club.api("GET", f"nights/{hall.night}/continues/")["night"]
    hall.page.goto(f"{hall.club.url}/admin/nights/{hall.night}/")


def test_heats_on_two_evenings_and_a_final_on_a_third(laptop_club, new_page):
    hall = Hall(laptop_club, new_page)
    page, phone, wall = hall.page, hall.phone, hall.wall
    choose(page, "More", "Make it a tournament")
    assert (
        page.locator("#content").locator("a, button, input, select, textarea, summary").filter(visible=True).count()
        <= 12
    )
    page.get_by_text("Name, prizes and the season's title").click()
    page.get_by_label("Its name").fill("Spring Cup")
    page.get_by_label("Prizes").fill("The cup\nA ham")
    page.get_by_label("Its winner is the season's champion").check()
    page.get_by_label("How many players?").fill("12")
    page.get_by_label("How many evenings?").fill("3")
    page.get_by_label("Minutes an evening").fill("25")
    expect(page.locator(".evenings li")).to_contain_text(["Qualifying", "Qualifying", "Final"])
    expect(page.get_by_text("Each evening fits in 25 minutes.")).to_be_visible()
    expect(page.get_by_label("Prizes")).to_have_value("The cup\nA ham")
    expect(page.get_by_label("Its winner is the season's champion")).to_be_checked()
    hall.look(page, "set-up-evenings")
    page.get_by_role("button", name="Use this format").click()
    expect(page.get_by_text("The format is saved.")).to_be_visible()

    hall.arrive(NAMES[:6])
    links = hall.links
    play_a_heat(hall, 1, [20, 15, 11, 7, 5, 2])
    go_to_the_next_evening(hall)
    hall.arrive(NAMES[-6:])
    links |= hall.links
    play_a_heat(hall, 2, [19, 14, 10, 8, 6, 3])
    order = hall.order()
    through, missing, reserve = order[:6], order[2], order[6]
    go_to_the_next_evening(hall)

    phone.goto(links[reserve])
    expect(phone.get_by_text("You are reserve number 1.")).to_be_visible()
    hall.look(phone, "phone-between-evenings")
    assert sorted(page.locator(f"{_TICKED} > span:first-child").all_inner_texts()[:6]) == sorted(through)
    for name in (*(each for each in through if each != missing), reserve):
        page.locator(_TICKED, has_text=name).click()
        expect(page.locator(_TICKED, has_text=name)).to_be_checked()
    expect(page.locator("#roll-call")).to_contain_text(f"{missing}. Would play instead: {reserve}.")
    hall.look(page, "console-on-the-day")
    hall.press("Seat the final")
    hall.press("Start the final")
    expect(page.get_by_text("The final is playing")).to_be_visible()
    hall.count(*hall.playing(), [18, 18, 10, 8, 4, 2])
    hall.press("Name the winner")
    expect(page.locator(".podium")).to_contain_text("level on chips; higher in qualifying")
    assert (reserve in hall.order()[:6], hall.order()[6]) == (True, missing)

    page.get_by_role("link", name="The whole tournament").click()
    expect(page.get_by_role("navigation", name="Its evenings").get_by_role("link")).to_have_count(3)
    hall.look(page, "the-whole-cup")
    wall.goto(f"{hall.club.url}/admin/nights/{hall.night}/wall/")
    wall.get_by_role("link", name="Finishing order").click()
    expect(wall.locator("#board p")).to_have_count(12)
    hall.look(wall, "wall-order")
    wall.get_by_role("link", name="Results").click()
    hall.look(wall, "wall-cup")
