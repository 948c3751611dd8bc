"""Counts that don't add up, kept as they were written."""

import pytest

from engine.counting import Tally
from engine.errors import Refusal
from engine.events import FinalCounts, Recount
from engine.records import read_record
from tables.corrections import recount
from tables.records import record_of, store_records
from tables.reporting import report_final_counts
from tests.club import WORKED, a_match, a_night, a_table, audit_problems, held, play, settle

pytestmark = pytest.mark.django_db


def miscounts(match):
    return [(each.source, each.target, each.chips) for each in match.transfers.filter(reason="miscount")]


@pytest.mark.parametrize(
    ("chips", "miscount", "transfer"),
    [([20, 11, 10, 0], 1, ("bank", "centre", 1)), ([20, 9, 8, 0], -3, ("centre", "bank", 3))],
)
def test_final_counts_are_kept_as_written_only_when_asked(api, chips, miscount, transfer):
    match = a_match(4)
    url = f"/api/v1/matches/{match.pk}/final-counts/"
    assert api.put(url, {"chips": chips}, format="json").status_code == 400
    answer = api.put(url, {"chips": chips, "miscount": True}, format="json")
    assert (answer.status_code, answer.data["miscount"], answer.data["places"]) == (201, miscount, [1, 2, 3, 4])
    assert api.put(url, {"chips": chips, "miscount": True}, format="json").status_code == 200
    settle()
    assert [seat.net_chips for seat in match.seats.all()] == [each - 10 for each in chips]
    assert (miscounts(match), held(match)["bank"], audit_problems()) == ([transfer], -40 - miscount, [])


def test_counts_that_add_up_are_no_miscount_whatever_is_asked(api):
    match = a_match()
    answer = api.put(f"/api/v1/matches/{match.pk}/final-counts/", {"chips": [9, 10, 11], "miscount": True}, "json")
    assert answer.data["miscount"] == 0
    assert "miscount" not in match.sheet.last().event_json


def test_a_correction_can_make_a_miscount_and_mend_it(api):
    match = a_match()
    url = f"/api/v1/matches/{match.pk}/final-counts/"
    api.put(url, {"chips": [9, 10, 11]}, "json")
    for body, status, miscount in [
        ({"chips": [9, 10, 12]}, 400, 0),
        ({"chips": [9, 10, 12], "miscount": True}, 201, 1),
        ({"chips": [8, 10, 12]}, 201, 0),
    ]:
        assert api.post(f"{url}corrections/", body | {"reason": "Misread"}, "json").status_code == status
        settle()
        assert (api.get(f"/api/v1/matches/{match.pk}/").data["miscount"], audit_problems()) == (miscount, [])


def test_play_goes_on_from_a_recount_that_was_kept_and_its_record_carries_it():
    match = play(a_match(rounds=2), WORKED[0])
    with pytest.raises(Refusal, match="30 chips, but these add up to 32"):
        recount(match.pk, Recount((11, 11, 8), {"AH": 2}), "ann", "Two from the floor")
    recount(match.pk, Recount((11, 11, 8), {"AH": 2}, miscount=True), "ann", "Two from the floor")
    match = play(match, WORKED[1])
    settle()
    record, state = read_record(record_of(match).to_json())
    ((copy, _seats),) = store_records([("Copy", record)], "ann")
    assert (state.chips, state.miscount) == ((12, 9, 10), 2)
    assert miscounts(copy) == miscounts(match) == [("bank", "centre", 2)]
    assert audit_problems() == []


def test_a_total_too_large_to_store_is_refused(api):
    body = {"chips": [10**9] * 3, "miscount": True}
    assert api.put(f"/api/v1/matches/{a_match().pk}/final-counts/", body, "json").status_code == 400


def test_a_shortfall_was_left_on_the_horses_unless_it_is_kept_as_written():
    assert Tally([9, 9, 9], 30).final_counts() == FinalCounts((9, 9, 9), 3)
    assert Tally([9, 9, 9], 30).final_counts(keep_as_written=True) == FinalCounts((9, 9, 9), miscount=True)
    assert [Tally([held], 40).unlikely for held in (21, 22, 41)] == [True, False, False]


def test_it_is_shown_wherever_the_match_is(admin_client):
    night = a_night()
    table = a_table(night, "Ann", "Bob", "Cy")
    report_final_counts(table.match_id, FinalCounts((10, 10, 11), miscount=True), "ann")
    settle()
    for page in (
        table.match.get_absolute_url(),
        night.get_absolute_url(),
        f"/admin/standings/{night.season_id}/nights/{night.pk}/",
        f"/admin/seasons/{night.season_id}/site.html",
    ):
        assert "Kept as written: 1 chip too many." in admin_client.get(page).text, page
