"""Every place explains itself, and every phone knows where it stands."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.nights import attendance
from league.nights.room import Room
from league.pages.tournaments.bracket import bracket, finishing_order
from league.seasons.current import club_today
from league.seasons.managing import set_published
from league.standings.rows import season_standings
from league.tournaments import deciding
from league.tournaments.drafting import draft_next
from league.tournaments.room import TournamentRoom
from tables import corrections
from tables.reporting import report_final_counts
from tests.club import a_counted_table, a_night, players, settle
from tests.league.tournaments.playing import (
    QUALIFYING,
    a_tournament,
    count,
    counts_for,
    freeze_out,
    knockout,
    seat_next,
)

ONE_TABLE = QUALIFYING | {"table_size": 8}
A_TO_H = dict(zip("ABCDEFGH", (17, 15, 13, 11, 9, 7, 5, 3), strict=True))


@pytest.fixture
def night(db):
    return a_night(date=club_today())


def why(night):
    return {each.player.name: each.why for each in finishing_order(TournamentRoom.of(night)) if each.why}


def words(answer):
    return " ".join(unescape(re.sub("<[^>]+>", " ", answer.text)).split())


def phone(client, name, **query):
    return client.get(reverse("personal", args=[players(name)[0].link_key]), query)


def test_the_worked_case_says_what_parted_each_pair(night, admin_client):
    a_tournament(night, A_TO_H, ONE_TABLE, knockout(8), knockout(4))
    for chips in (A_TO_H, {"H": 15, "A": 9, "E": 9, "D": 4, "C": 14, "G": 12, "B": 8, "F": 6}):
        seat_next(night)
        count(night, **chips)
    seat_next(night)
    count(night, G=16, H=10, A=10, C=2)
    apart = "same place at their tables; higher in qualifying"
    assert why(night) == {"H": "level on chips; won the semi-final", "B": apart, "D": apart}
    semi = bracket(TournamentRoom.of(night))[1].boxes[0]
    assert [(line.player.name, line.why) for line in semi.lines][1] == ("A", "level on chips; higher in qualifying")
    deciding.name_winner(night.pk, "ann")
    pages = [
        night.get_absolute_url(),
        night.tournament.get_absolute_url(),
        reverse("tournament-order", args=[night.pk]),
    ]
    wall = reverse("night-wall", args=[night.pk])
    for page in (*pages, wall, f"{wall}?show=order"):
        assert "H level on chips; won the semi-final" in words(admin_client.get(page)), page
    assert "8 F Semi-finals" in words(admin_client.get(f"{wall}?show=order"))


def test_winners_of_their_heats_are_told_apart_by_chips(night):
    a_tournament(night, "ABCDEF", QUALIFYING | {"table_size": 3}, knockout(3))
    first, second = seat_next(night)
    count(night, **dict(zip((*first.match.labels, *second.match.labels), (20, 7, 3, 15, 10, 5), strict=True)))
    assert set(why(night).values()) == {"level on points and wins; more chips"} and len(why(night)) == 3


def test_the_standings_say_what_parted_equals(night, admin_client):
    a_counted_table(night, A=20, B=7, C=3)
    a_counted_table(night, C=15, B=10, A=5)
    rows = season_standings(night.season)
    assert [(row.player, row.parted_by) for row in rows] == [("A", "chips"), ("C", "wins"), ("B", "")]
    page = words(admin_client.get(reverse("standings:season", args=[night.season_id])))
    assert "level on points and wins; more chips" in page and "level on points; more wins" in page


def test_after_one_sitting_of_two_the_bracket_has_the_cut_line_and_no_ticks(night):
    a_tournament(night, A_TO_H, ONE_TABLE | {"sittings": 2}, knockout(4))
    for fates in ([""] * 8, ["through"] * 4 + ["out"] * 4):
        seat_next(night)
        count(night, **A_TO_H)
        lines = bracket(TournamentRoom.of(night))[0].lines
        assert ([line.fate for line in lines], [line.player.name for line in lines if line.ends_cut]) == (fates, ["D"])


def test_the_walls_ranks_have_no_gap_after_a_stage_was_let_stand(night):
    a_tournament(night, A_TO_H, ONE_TABLE, knockout(4))
    (heat,) = seat_next(night)
    count(night, **A_TO_H)
    seat_next(night)
    corrections.correct_final_counts(heat.match_id, counts_for(heat, A_TO_H | {"D": 9, "E": 11}), "ann", "Misread")
    deciding.let_stand(night.pk, Room(night).sitting.pk, "ann")
    assert [line.rank for line in bracket(TournamentRoom.of(night), for_the_wall=True)[0].lines] == [1, 2, 3, 4, 5]


def test_the_embed_and_the_json_name_a_play_offs_champion_and_say_how(night, client):
    a_counted_table(a_night(night.season, night.date.replace(year=2020)), A=20, B=7, C=3)
    a_tournament(night, "ABC", knockout(), decides_title=True)
    seat_next(night)
    count(night, C=15, A=10, B=5)
    set_published(night.season, True, "ann")
    shared = client.get(reverse("public:json", args=[night.season_id])).json()
    assert (shared["results"][0]["player"], shared["champions"][0]["player"]) == ("A", "C")
    for page in ("embed", "season"):
        answer = client.get(reverse(f"public:{page}", args=[night.season_id]))
        assert "Champion C Won the play-off on" in words(answer)
        assert re.findall(r'class="place first"\s*>(\d)', answer.text) == ["2"]


@pytest.fixture
def between_levels(night):
    """The first table is broken, and at the second seats 1 and 2 have gone bust."""
    a_tournament(night, "ABCDEFGHIJKL", freeze_out(table_size=6, chips=20))
    first, second = (table.match.labels for table in seat_next(night))
    count(night, **dict.fromkeys(first[:2], 60), **dict.fromkeys(second[2:], 30))
    return first, second


def test_the_slips_and_the_phones_send_movers_to_the_empty_seats(night, between_levels, helper_client):
    first, second = between_levels
    draft_next(night, "ann")
    moves = helper_client.get(reverse("tournament-moves", args=[night.pk])).context["moves"]
    assert sorted(mover.seat for mover in moves.slips[0].movers) == [1, 2]
    assert [player.name for player, _chips, _is_new in moves.tables[2]][2:] == second[2:]
    assert re.search("Take your chips to: Table 2, seat [12].", words(phone(helper_client, first[0])))
    assert "You stay where you are" in words(phone(helper_client, second[2]))
    assert "You are out, in place 7 of 12" in words(phone(helper_client, second[0]))


def test_checking_out_a_stack_between_levels_asks_and_shows_it_going_to_the_bank(night, between_levels, helper_client):
    (leader,), door = players(between_levels[0][0]), reverse("night-door", args=[night.pk])
    assert "has 60 chips" in helper_client.post(door, {"out": leader.pk}).text and leader in Room(night).present
    helper_client.post(door, {"out": leader.pk, "sure": ""})
    lines = bracket(TournamentRoom.of(night))[0].lines
    assert [(line.fate, line.rank > 5) for line in lines if line.player == leader] == [("gone", True)]
    draft_next(night, "ann")
    assert f"{leader} 60 chips to the bank" in words(helper_client.get(reverse("tournament-moves", args=[night.pk])))


def test_a_phone_says_where_you_finished_once_you_have_missed_the_cut(night, client):
    a_tournament(night, A_TO_H, ONE_TABLE, knockout(4))
    seat_next(night)
    count(night, **A_TO_H)
    draft_next(night, "ann")
    attendance.check_in(night.pk, *players("Watcher"))
    assert "You are out, in place 6 of 8." in words(phone(client, "F"))
    assert "You play next: Final, seat" in words(phone(client, "A"))
    assert "will appear here" not in words(phone(client, "Watcher"))


def test_another_tables_result_sends_a_phone_only_the_bracket(night, client):
    a_tournament(night, A_TO_H, QUALIFYING, knockout(4))
    mine, other = seat_next(night)
    name = mine.match.labels[0]
    stamp = phone(client, name).context["stamp"]
    report_final_counts(other.match_id, counts_for(other, {other.match.labels[0]: 40}), "ann")
    settle()
    phone(client, mine.match.labels[1])
    player = players(name)[0]
    with CaptureQueriesContext(connection) as queries:
        answer = client.get(reverse("personal", args=[player.link_key]), {"since": stamp})
    assert (answer.text.count("hx-preserve"), answer.text.count("entry own"), len(queries)) == (2, 1, 4)
    assert "Your table" not in answer.text and "10.00" in answer.text
    assert phone(client, name, since=answer.context["stamp"]).status_code == 204


def test_set_up_says_when_one_evening_cannot_hold_the_stages(night, admin_client, api):
    stages = [QUALIFYING | {"sittings": 30}] * 10
    assert api.put(f"/api/v1/nights/{night.pk}/format/", {"stages": stages}).status_code == 201
    assert "One evening can't hold these stages" in words(admin_client.get(reverse("tournament", args=[night.pk])))
