import pytest
from playwright.sync_api import expect

from tests.journeys.browsing import axe_findings, enter_counts, enter_round, look, make_account, tap_round

BETS = {0: "AH", 1: "AH", 2: "JS"}


@pytest.fixture
def club(laptop_club):
    laptop_club.serve()
    return laptop_club


@pytest.fixture
def phone_at(club, new_page):
    def scan(match):
        page = new_page(phone=True)
        page.goto(club.table_link(match))
        return page

    return scan


def chips(club, match):
    return club.settled(match)["chips"]


def test_eight_players_fit_one_screen_and_a_usual_round_takes_four_taps(club, phone_at):
    match = club.open_table(["Bartholomew Featherstonehaugh-Cholmondeley", "Արամ Գալստյան", "王芳", *"DEFGH"])
    phone = phone_at(match)
    enter_round(phone, 1, bets=dict(enumerate(["AH", "KC", "QD", "JS"] * 2)), claims={"AH": 1, "KC": 2}, out=0)
    for button in ("#claim-3-QD", "#claim-4-AH", "#out-5", "#save"):
        phone.tap(button)
    expect(phone.locator(".news")).to_contain_text("Round 2: E +2 from A♥. D +4 from Q♦. F +8 for going out.")
    assert phone.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [360, 640]
    assert chips(club, match) == [14, 8, 8, 10, 8, 14, 6, 6]
    assert axe_findings(phone) == []

    phone.once("dialog", lambda question: question.accept())
    phone.get_by_role("button", name="Undo").tap()
    expect(phone.locator("#scorer h2")).to_have_text("Round 2 of 10")
    assert chips(club, match) == [16, 10, 10, 8, 8, 8, 8, 8]


def test_rounds_wait_on_the_phone_through_a_reload_and_go_by_themselves(club, phone_at):
    match = club.open_table("ABC")
    phone = phone_at(match)
    phone.context.set_offline(True)
    tap_round(phone, bets=BETS, claims={"JS": 0}, out=1)
    tap_round(phone, bets={1: "KC", 2: "AH"}, claims={"AH": 2}, out=0)
    expect(phone.locator(".news")).to_contain_text("Not sent yet: Round 1, Round 2.")

    phone.route("**/api/**", lambda request: request.abort())
    phone.context.set_offline(False)
    phone.reload()
    expect(phone.locator(".news")).to_contain_text("Not sent yet: Round 1, Round 2.")
    assert club.api("GET", f"matches/{match}/")["rounds_played"] == 0

    phone.unroute("**/api/**")
    expect(phone.locator(".news .success")).to_contain_text("Round 2:")
    assert chips(club, match) == [10, 9, 10]


def test_losing_the_wifi_moves_no_button(club, phone_at):
    phone = phone_at(club.open_table("ABC"))
    enter_round(phone, 1, bets=BETS, out=1)
    before = phone.locator("#claim-2-AH").bounding_box()
    phone.context.set_offline(True)
    expect(phone.get_by_text("No connection.")).to_be_in_viewport()
    assert phone.locator("#claim-2-AH").bounding_box() == before
    look(phone, "scorer-offline")


def test_two_phones_and_a_double_tap_make_one_round_and_the_loser_sees_it(club, phone_at):
    match = club.open_table("ABC")
    first, second, third = phone_at(match), phone_at(match), phone_at(match)
    second.context.set_offline(True)
    tap_round(second, bets=BETS, out=2)
    third.click("#out-1")
    for seat, horse in BETS.items():
        first.click(f"#bet-{seat}-{horse}")
    first.click("#out-1")
    first.evaluate("() => { for (const tap of [1, 2]) document.getElementById('save').click() }")
    expect(first.locator(".news .success")).to_contain_text("Round 1:")

    second.context.set_offline(False)
    expect(second.locator(".news .error")).to_contain_text("B +3 for going out. Yours was not stored: C went out.")
    expect(third.locator(".news .error")).to_contain_text("Round 1 was entered on another device")
    expect(third.locator("#save")).to_be_disabled()
    assert club.settled(match)["rounds_played"] == 1


def test_a_michigan_table_is_scored_from_a_phone_with_its_side_payments(club, phone_at):
    michigan = {"ante": 0, "betting": "every_horse", "dealer_doubles": True, "per_card": 1, "dummy_swap": True}
    match = club.open_table("ABC", rules=michigan | {"chips": 50, "rounds": 2, "leftover": "deal_off"})
    phone = phone_at(match)
    expect(phone.locator(".owes")).to_have_text(["owes 8", "owes 4", "owes 4"])
    expect(phone.locator(".bet")).to_have_count(0)

    tap_round(phone, claims={"AH": 2}, out=1, left={0: 30, 2: 5})
    expect(phone.locator(".news .error")).to_contain_text("A must have from 1 to 13 cards left, not 30.")
    expect(phone.locator("#left-2")).to_have_value("5")
    phone.fill("#left-0", "3")
    phone.click("#save")
    payments = "C −1 (+4 from A♥, −5 for 5 cards left). B +8 for going out. A −3 for 3 cards left."
    expect(phone.locator(".news .success")).to_contain_text(payments)
    assert chips(club, match) == [50 - 8 - 3, 50 - 4 + 8, 50 - 4 + 4 - 5]

    enter_round(phone, 2, claims={"KC": 0, "QD": 0}, out=0, left={1: 2, 2: 1})
    phone.click("#claim-1-AH")
    phone.click("#claim-2-JS")
    phone.click("#save")
    expect(phone.get_by_text("The match is over")).to_be_visible()
    assert chips(club, match) == [39 - 4 + 16 + 3, 54 - 8 - 2 + 4, 45 - 4 - 1 + 8]
    club.run("audit")


def test_spread_bets_and_a_short_stack_need_no_thought(club, phone_at):
    match = club.open_table("ABC", rules={"betting": "spread", "bet": 3, "chips": 5})
    phone = phone_at(match)
    for field, count in {"0-AH": 2, "0-KC": 1, "1-QD": 3, "2-JS": 3}.items():
        phone.fill(f"#bet-{field}", str(count))
    enter_round(phone, 1, claims={"QD": 0}, out=0)
    expect(phone.get_by_text("ante only")).to_have_count(2)
    enter_round(phone, 2, out=1)
    expect(phone.get_by_text("out of chips")).to_have_count(1)
    assert chips(club, match) == [3, 3, 0]


def test_the_organiser_corrects_a_round_and_final_counts(club, new_page):
    page = new_page()
    make_account(page, club)
    match = club.open_table("ABC", rules={"chips": 2})
    page.goto(f"{club.url}/admin/matches/{match}/score/")
    enter_round(page, 1, bets=BETS, claims={"AH": 0}, out=1)
    enter_round(page, 2, out=1)
    page.get_by_role("link", name="Back to the table").click()
    page.get_by_role("link", name="Correct Round 1").click()
    page.click("#out-2")
    page.get_by_label("Reason").fill("It was C")
    page.click("#save")
    expect(page.get_by_role("alert")).to_contain_text("That would make round 2 impossible")
    page.get_by_role("button", name="Correct it and reopen the match").click()
    expect(page.get_by_text("Corrected round 1: It was C")).to_be_visible()
    assert chips(club, match) == [2, 0, 3]

    match = club.open_table("DEF")
    page.goto(f"{club.url}/admin/matches/{match}/score/")
    enter_counts(page, [20, 10, 0])
    page.get_by_role("link", name="Correct Table 1").click()
    page.get_by_label("D", exact=True).fill("17")
    page.get_by_label("Reason").fill("Three were on the ace")
    page.click("#save")
    page.get_by_role("link", name="Table 1", exact=True).click()
    expect(page.get_by_text("Corrected the final chips")).to_be_visible()
    assert chips(club, match) == [17, 10, 0]


def test_a_phone_that_was_offline_all_match_sends_its_rounds_and_then_offers_the_new_match(club, phone_at):
    night = club.new_night()
    club.shell(f"from league.nights.attendance import check_in_newcomer as c\nfor n in 'ABC': c({night}, n, 'ann')")
    old = club.api("POST", f"nights/{night}/sittings/", {"number": 1})["tables"][0]["match"]
    phone = phone_at(old)
    phone.context.set_offline(True)
    tap_round(phone, bets=BETS, out=1)
    tap_round(phone, out=0)
    expect(phone.locator(".news")).to_contain_text("Not sent yet: Round 1, Round 2.")
    assert club.submit(f"/admin/nights/{night}/sittings/1/time/")[0] == 302
    new = club.api("POST", f"nights/{night}/sittings/", {"number": 2})["tables"][0]["match"]

    phone.context.set_offline(False)
    expect(phone.get_by_role("heading", name="The next match has begun at this table")).to_be_visible()
    assert (club.settled(old)["rounds_played"], axe_findings(phone)) == (2, [])
    look(phone, "scorer-moved-on")
    phone.get_by_role("button", name="Finish entering the one before").click()
    tap_round(phone, out=2)  # the round that was being played when time was called
    assert club.settled(old, "finished")["rounds_played"] == 3
    phone.get_by_role("link", name="The next match at this table").click()
    enter_round(phone, 1, bets=BETS, out=1)
    assert club.settled(new)["rounds_played"] == 1
