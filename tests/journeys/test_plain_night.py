"""Nine friends and a scrap of paper, counted in clicks and screens. Typing is not counted."""

import datetime

import pytest
from playwright.sync_api import expect

from tests.journeys.browsing import PASSWORD, axe_findings, look
from tests.servers import wait_for

FIRST = {"Ann Lee": 18, "Bob Marsh": 11, "Cy Young": 6, "Di Patel": 2}
SECOND = {"Ed Ng": 21, "Flo Ward": 12, "Gus Hale": 9, "Hal Roy": 8, "Ida Lund": 0}
PHONE = {"viewport": {"width": 390, "height": 720}}
_CONTROLS = """[...document.querySelectorAll("a[href], button, input:not([type=hidden]), select, textarea, summary")]
  .filter((each) => each.checkVisibility() && !each.matches(".skip"))
  .map((each) => each.textContent.trim() || each.name)"""
_IN_SIGHT = "(all) => all.filter((each) => each.getBoundingClientRect().bottom <= innerHeight).length"


class Secretary:
    """Counts her clicks, and the pages that she is shown."""

    def __init__(self, page):
        self.page, self.clicks, self.screens = page, 0, 0
        page.on("domcontentloaded", lambda: setattr(self, "screens", self.screens + 1))

    def open(self, url):
        self.clicks = self.screens = 0
        self.page.goto(url)

    def click(self, name, role="button"):
        self.clicks += 1
        self.page.get_by_role(role, name=name, exact=True).click()

    def type(self, *texts):
        """Each is followed by Enter."""
        for text in texts:
            self.page.keyboard.type(str(text))
            self.page.keyboard.press("Enter")

    def type_table(self, chips, letters=None):
        for name, count in chips.items():
            self.type(name[:letters], count)
        self.type("")

    def at_the_form(self):
        expect(self.page.locator(".written input:focus")).to_be_visible()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()
        self.page.wait_for_load_state()  # text shows before the page has its scripts and styles, or has been counted


def first_start(club, page):
    club.serve()
    she = Secretary(page)
    she.open(club.welcome_link)
    page.get_by_label("Username").fill("sue")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    she.click("Make my login")
    she.sees("How does your club play?")
    look(page, "plain-questions")
    she.click("Continue")
    she.at_the_form()
    return she


def enter_by_api(club, date, *tables):
    body = [{"players": [{"name": name, "chips": count} for name, count in chips.items()]} for chips in tables]
    return club.api("POST", "seasons/1/results/", {"date": str(date), "tables": body})


def weeks_ago(club, weeks):
    today = club.shell("from league.seasons.current import club_today; print(club_today())")
    return datetime.date.fromisoformat(today) - datetime.timedelta(weeks=weeks)


def points(club):
    return {row["player"]: float(row["points"]) for row in club.api("GET", "seasons/1/standings/")["results"]}


def test_from_the_first_start_to_the_standings_and_then_last_weeks_night(laptop_club, new_page):
    she = first_start(laptop_club, page := new_page())
    she.type_table(FIRST)
    she.type_table(SECOND)
    expect(page.locator(".written output")).to_have_text(["37 of 40: 3 left on the horses", "50 of 50 ✓", ""])
    look(page, "plain-typed")
    assert axe_findings(page) == []
    she.click("Save")
    she.sees("Standings of Season")
    look(page, "plain-results")
    assert (she.clicks, she.screens) == (3, 4)
    assert sorted(points(laptop_club).values()) == [0, 1, 1, 2, 2, 3, 3, 5, 5]
    assert "sitting" not in page.locator("body").text_content().lower()
    expect(page.get_by_role("link", name="Tell the members")).to_be_visible()

    last_week = weeks_ago(laptop_club, 1)
    she.open(f"{laptop_club.url}/admin/")
    look(page, "plain-tonight")
    she.click("Enter results", "link")
    she.at_the_form()
    expect(page.locator("#restored")).to_be_hidden()
    page.get_by_label("Date").fill(str(last_week))
    page.keyboard.press("Enter")
    expect(page.get_by_text("results already")).to_be_hidden()
    expect(page.locator(".written")).to_have_count(2)
    she.type_table(FIRST, letters=2)
    she.type_table(SECOND, letters=2)
    she.click("Save")
    she.sees("Standings of Season")
    assert (she.clicks, she.screens) == (2, 3)
    assert (len(points(laptop_club)), points(laptop_club)["Ed Ng"]) == (9, 10)
    assert laptop_club.api("GET", f"nights/?date={last_week}")["results"][0]["over"]


def test_odd_chips_and_a_near_name_are_asked_about_once_and_nothing_typed_is_lost(laptop_club, new_page):
    she = first_start(laptop_club, page := new_page(phone=True, **PHONE))
    enter_by_api(laptop_club, weeks_ago(laptop_club, 1), FIRST, SECOND)
    page.reload()
    she.at_the_form()
    page.keyboard.type("a")
    look(page, "plain-phone-suggestions")
    she.type("", 20, "Bob Marhs", 11, "cy", 8, "di", 2)
    she.sees("Is it the same person?")
    page.keyboard.press("+")
    she.type(10, 10, 10, 9)
    page.reload()
    she.sees("This is what you had typed")
    expect(page.locator(".written output")).to_have_text(["41 of 40: 1 too many", "39 of 40: 1 left on the horses"])
    she.click("Save")
    she.sees("These come to 41, but the table had 40.")
    look(page, "plain-phone-questions")
    assert axe_findings(page) == []
    for _table in range(2):
        page.get_by_role("button", name="Bob Marsh").first.click()
    page.get_by_role("button", name="Keep it as written").dblclick()
    she.sees("Kept as written: 1 chip too many.")
    look(page, "plain-phone-results")
    assert len(laptop_club.api("GET", "nights/2/tables/")["results"]) == 2
    assert len(points(laptop_club)) == 9
    laptop_club.run("audit")


@pytest.mark.parametrize("phone", [False, True])
def test_a_later_night_whose_tables_we_draw(laptop_club, new_page, phone):
    she = first_start(laptop_club, page := new_page(phone=phone, **(PHONE if phone else {})))
    enter_by_api(laptop_club, weeks_ago(laptop_club, 1), FIRST, SECOND)
    she.open(f"{laptop_club.url}/admin/standings/")  # with a reason under each of four ties
    look(page, f"drawn-{phone}-standings")
    assert page.locator(".standings tbody tr").evaluate_all(_IN_SIGHT) >= 6
    she.open(f"{laptop_club.url}/admin/")
    for step in ("Start the night", "Same as last time", "Draw tables", "Start playing"):
        expect(page.get_by_role("button", name=step)).to_be_visible()
        look(page, f"drawn-{phone}-{step}")
        assert "sitting" not in page.locator("body").inner_text().lower()
        she.click(step)
    she.sees("2 tables are playing")
    look(page, f"drawn-{phone}-playing")
    assert len(page.evaluate(_CONTROLS)) <= 25
    assert page.locator(".floor .stacks li").evaluate_all(_IN_SIGHT) >= 4
    assert (page.locator(".clock").count(), page.locator(".primary:visible").count()) == (0, 1)
    she.click("Enter results", "link")
    she.at_the_form()
    look(page, f"drawn-{phone}-form")
    she.type(*[10] * 9)
    she.click("Save")
    she.sees("Standings of Season")
    assert she.clicks == 6


@pytest.mark.parametrize("by_name", [False, True], ids=["a tap", "a name and Enter"])
def test_a_check_in_made_before_the_consoles_script_has_arrived_waits_for_it(laptop_club, new_page, by_name):
    she, held = first_start(laptop_club, page := new_page()), []
    enter_by_api(laptop_club, weeks_ago(laptop_club, 1), FIRST)
    she.open(f"{laptop_club.url}/admin/")
    page.route("**/nights/console*.js", lambda route: held.append(route))
    she.click("Start the night")
    if by_name:
        page.locator("#door-name").fill("Ann Lee")
        page.keyboard.press("Enter")
    else:
        she.click("Same as last time")
    wait_for(lambda: page.title() and held, "the request for the script")[0].continue_()
    expect(page.locator("#ticks [aria-checked=true]")).to_have_count(1 if by_name else 4)


def test_a_club_that_scores_every_round_has_a_calm_console_and_a_late_sheet_two_keys_away(laptop_club, new_page):
    laptop_club.serve()
    night = laptop_club.new_night()
    for name in (*FIRST, *SECOND):
        player = laptop_club.api("POST", "players/", {"name": name})["id"]
        laptop_club.api("PUT", f"nights/{night}/attendance/{player}/", {"here": True})
    she = Secretary(page := new_page(phone=True, **PHONE))
    page.context.add_cookies([{"name": "sessionid", "value": laptop_club.session, "url": laptop_club.url}])
    she.open(f"{laptop_club.url}/admin/nights/{night}/")
    she.click("Draw tables")
    she.click("Start sitting 1")
    she.sees("2 tables are playing")
    look(page, "rounds-playing")
    assert len(page.evaluate(_CONTROLS)) <= 25
    assert page.locator(".floor .stacks li").evaluate_all(_IN_SIGHT) >= 4
    page.get_by_role("button", name="Enter later").first.click()
    she.sees("To enter")
    look(page, "rounds-owed")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#grid [data-row='1'] input:focus")).to_be_visible()
    page.keyboard.type("AAAAA"[: page.locator("[data-row='1'] [data-takes=horse]").count()] + "    1")
    page.keyboard.press("Enter")
    expect(page.locator("#grid [data-row='2'] input:focus")).to_be_visible()
    assert [table["status"] for table in (laptop_club.api("GET", f"matches/{pk}/") for pk in (1, 2))] == ["playing"] * 2


def test_a_backup_that_lacks_a_night_is_restored_only_after_a_warning(laptop_club, new_page):
    she = first_start(laptop_club, page := new_page())
    enter_by_api(laptop_club, "2026-10-02", FIRST)
    laptop_club.run("backup", file := laptop_club.folder / "stand-in.zip")
    enter_by_api(laptop_club, "2026-10-09", SECOND)
    she.open(f"{laptop_club.url}/admin/backups/restore/")
    page.locator("[type=file]").set_input_files(file)
    she.click("Replace the club")
    she.sees("would be lost, from: 9 Oct 2026.")
    look(page, "restore-warning")
    page.get_by_label("Restore it all the same").check()
    she.click("Replace the club")
    expect(page.get_by_role("button", name="Log in")).to_be_visible()
    assert set(points(laptop_club)) == set(FIRST)


def test_forty_players_and_three_sittings_take_fourteen_clicks(laptop_club, new_page):
    she = first_start(laptop_club, page := new_page())
    answers = {"chips": 10, "sittings": "several", "written": "chips", "scheme": "opponents_beaten"}
    laptop_club.submit("/admin/settings/how-we-play/", answers)
    tables = [{f"Player {5 * table + seat}": 10 for seat in range(5)} for table in range(8)]
    enter_by_api(laptop_club, weeks_ago(laptop_club, 1), *tables)
    she.open(f"{laptop_club.url}/admin/")
    she.click("Start the night")
    she.click("Same as last time")
    for sitting in (1, 2, 3):
        she.click("Draw tables")
        she.click(f"Start sitting {sitting}")
        she.click("Enter results", "link")
        she.at_the_form()
        page.keyboard.type("9\n" * 40)
        she.click("Save")
    she.sees("Tell the members")
    assert (she.clicks, len(laptop_club.api("GET", "nights/2/tables/")["results"])) == (14, 24)


def test_the_typed_sheet_and_the_scorer_can_be_read_and_tapped(laptop_club, new_page):
    laptop_club.serve()
    eight, five = laptop_club.open_table("ABCDEFGH"), laptop_club.open_table("JKLMN")
    page, phone = new_page(color_scheme="dark"), new_page(phone=True, **PHONE)
    page.context.add_cookies([{"name": "sessionid", "value": laptop_club.session, "url": laptop_club.url}])
    page.goto(f"{laptop_club.url}/admin/matches/{eight}/grid/")
    expect(page.locator("thead .card.black b").first).to_have_css("color", "rgb(22, 22, 22)")
    expect(page.locator("[data-row='1'] td.stack-of").nth(7)).to_be_in_viewport(ratio=1)
    phone.goto(laptop_club.table_link(five))
    assert phone.locator("#bet-0-AH").bounding_box()["width"] >= 44
