"""Sheets that are still to come, and who is present after each correction."""

import pytest

from engine.errors import Conflict
from league.nights import attendance
from league.nights.opening import open_table
from league.nights.reseating import add_latecomer, replay_table, swap_player
from league.nights.room import Room
from league.nights.sittings import call_time
from tables import between_rounds, matches
from tests.club import audit_problems, play, players, settle
from tests.league.nights.steps import arrive, crowd, draft, here, start

PLAIN = {"backs": ["AH"] * 4, "out": 0}


def test_a_sheet_to_come_frees_its_players_and_is_listed_until_it_is_in(night, api, admin_client):
    crowd(night, 4)
    start(night)
    path = f"/api/v1/matches/{Room(night).playing[0].match_id}/"
    assert [api.put(f"{path}sheet-to-come/").status_code for _twice in range(2)] == [201, 200]
    assert [api.get(path).json()[key] for key in ("status", "sheet_to_come")] == ["playing", True]
    with pytest.raises(Conflict, match="that of Table 1, sitting 1 has not been entered"):
        draft(night, "night_order")
    start(night)
    assert "To enter" in admin_client.get(night.get_absolute_url()).text
    assert api.post(f"/api/v1/nights/{night.pk}/close/").status_code == 409
    assert api.put(f"{path}final-counts/", {"chips": [10] * 4}).json()["sheet_to_come"] is False
    assert api.put(f"{path}sheet-to-come/").json()["sheet_to_come"] is False  # a retry that came late
    assert Room(night).owed == []


def test_calling_time_frees_every_table_and_each_ends_after_its_own_round(night, admin_client):
    crowd(night, 12)
    start(night)
    on_paper, playing, between = (table.match for table in Room(night).playing)
    play(playing, PLAIN)
    play(between, PLAIN)
    form = admin_client.get(url := f"/admin/nights/{night.pk}/sittings/1/time/").context["form"]
    assert [field.initial for field in form][:3] == [None, 2, 2]
    admin_client.post(url, {f"after{playing.pk}": 2, f"after{between.pk}": 1})
    assert (Room(night).playing, [table.match for table in Room(night).owed]) == ([], [on_paper, playing])
    start(night)
    assert play(playing, PLAIN).status == "finished"
    assert len(call_time(night.pk, 2, "ann")) == 3


def test_a_whole_night_is_printed_beforehand_and_typed_in_the_next_morning(night, admin_client):
    crowd(night, 9)
    form = {"draft": draft(night, size=3).pk, "paper": ""}
    sheets = admin_client.post(f"/admin/nights/{night.pk}/draft/start/", form, follow=True).context["sheets"][:-1]
    owed = Room(night).owed
    assert sheets == [(table.sitting, table.number, [*table.match.labels, ""]) for table in owed] and len(sheets) == 9
    assert len({frozenset((a, b)) for *_where, names in sheets for a in names[:3] for b in names[:3] if a != b}) == 27
    assert admin_client.get(f"/admin/nights/{night.pk}/seating/?all").text.count(", by name") == 3

    counts = {f"{table.match_id}-chips{seat}": 5 * seat + 5 for table in owed for seat in range(3)}
    page = admin_client.post(f"/admin/nights/{night.pk}/counts/", counts | {f"{owed[4].match_id}-chips0": 7})
    assert "These come to 32" in page.text and 'value="7"' in page.text
    assert Room(night).owed == owed
    assert admin_client.post(f"/admin/nights/{night.pk}/counts/", counts).status_code == 302
    settle()
    assert (Room(night).unfinished, audit_problems()) == ([], [])


@pytest.fixture
def table(night):
    return open_table(night.pk, arrive(night, "ABCD"), "ann")


def test_final_chips_are_asked_for_only_while_a_table_can_take_them(night, table, admin_client):
    link = f"/admin/nights/{night.pk}/counts/"
    assert link in admin_client.get(night.get_absolute_url()).text
    assert [form.table for form in admin_client.get(link).context["form"].seated] == [table]
    play(table.match, PLAIN)
    assert Room(night).playing == [table]
    page = admin_client.get(link)
    assert (page.context["form"].seated, "is scored round by round" in page.text) == ([], True)


@pytest.mark.parametrize("after", [None, 3])
def test_an_undone_departure_is_here_again(night, table, after):
    attendance.leave_match(night.pk, *players("B"), "ann", after=after)
    assert here(night) == ["A", "C", "D"]
    between_rounds.withdraw(table.match_id, "leave", 1, "ann")
    assert here(night) == ["A", "B", "C", "D"]


def test_someone_who_was_about_to_leave_and_is_back_stays_in_the_match(night, table):
    attendance.leave_match(night.pk, *players("B"), "ann", after=1)
    attendance.check_in(night.pk, *players("B"), "ann")
    assert (play(table.match, PLAIN).state.leavers, len(here(night))) == ((), 4)


def test_a_replay_seats_who_had_come_and_not_who_was_going(night, table):
    add_latecomer(table, *players("E"), "ann", after=2)
    attendance.leave_match(night.pk, *players("B"), "ann", after=2)
    assert replay_table(table, "ann", "Misdeal").match.labels == here(night) == ["A", "C", "D", "E"]
    settle()
    assert audit_problems() == []


@pytest.mark.parametrize("taken_back", [False, None])
def test_an_undone_check_in_who_is_later_seated_is_here(night, api, taken_back):
    (player,) = players("A")
    for answer in (True, taken_back):
        assert api.put(f"/api/v1/nights/{night.pk}/attendance/{player.pk}/", {"here": answer}).status_code == 200
    assert (here(night), Room(night).gone) == ([], [player] if taken_back is False else [])
    open_table(night.pk, players("A", "B", "C"), "ann")
    assert here(night) == ["A", "B", "C"]


def test_someone_who_was_named_by_mistake_is_not_seated_again(night, table):
    swap_player(table, 1, *players("Real"), "ann", "Wrong B")
    assert (here(night), Room(night).gone) == (["A", "C", "D", "Real"], [])


def test_a_draft_lists_everyone_who_played_and_is_not_in_it(night, table, admin_client):
    matches.leave(table.match_id, 1, "ann")
    matches.set_sheet_to_come(table.match_id, True, "ann")
    draft(night)
    assert "B is back" in admin_client.get(night.get_absolute_url()).text
