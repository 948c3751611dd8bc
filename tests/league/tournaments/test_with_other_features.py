"""A tournament beside substitutes, merges, corrections, guests and people going home."""

from random import Random

import pytest
from django.apps import apps
from django.urls import reverse

from engine.errors import Conflict
from league.models import Player, Sitting
from league.nights import attendance, reseating
from league.nights.drafts import TieAtTheCut, discard_draft, move_player
from league.nights.room import Room
from league.players.merging import merge_players, unique_with
from league.seasons.managing import set_published
from league.seasons.members import MemberChange, guests_of, set_members
from league.tournaments import deciding
from league.tournaments.drafting import draft_next, start_draft
from league.tournaments.room import TournamentRoom
from tables import corrections, matches
from tables.reporting import report_final_counts
from tables.restarting import correct_rules
from tests.club import a_counted_table, a_night, players, settle, standings
from tests.league.nights.steps import arrive, draft, here
from tests.league.tournaments.playing import (
    a_tournament,
    all_problems,
    count,
    counts_for,
    freeze_out,
    knockout,
    names_at,
    order,
    play_to_the_end,
    seat_next,
)

ONE_TABLE = {"kind": "qualifying", "table_size": 8}
CHIPS = {"A": 15, "B": 13, "C": 11, "D": 9, "E": 7, "F": 5}


def qualify(night, chips=CHIPS, through=3, **more):
    people = a_tournament(night, chips, ONE_TABLE, knockout(through), **more)
    seat_next(night)
    count(night, **chips)
    return people


def correct(night, **chips):
    table = night.tables.get(sitting=1, replaced=False)
    corrections.correct_final_counts(table.match_id, counts_for(table, chips), "ann", "Misread")


def notice(night):
    names = dict(Player.objects.values_list("pk", "name"))
    return [
        ["".join(sorted(names[who] for who in ids)) for ids in each[1:3]] for each in TournamentRoom.of(night).upsets
    ]


def drafted(night, **settling):
    names = dict(Player.objects.values_list("pk", "name"))
    return "".join(sorted(names[who] for who in draft_next(night, "ann", **settling).tables[0]))


def test_a_replayed_final_is_won_by_the_owner_of_the_seat_that_a_substitute_took(night):
    qualify(night)
    (final,) = seat_next(night)
    reseating.substitute(final, final.match.labels.index("C"), *players("Sub"), "ann")
    again = reseating.replay_table(final, "ann", "Misdeal")
    assert [(seat.label, seat.substitute) for seat in again.match.seats.exclude(substitute="")] == [("C", "Sub")]
    count(night, A=5, B=4, C=20)
    assert "".join(order(night)) == "CABDEF"


def test_a_replayed_level_keeps_each_stack_with_its_owner(night):
    a_tournament(night, "ABCD", freeze_out())
    seat_next(night)
    count(night, A=20, B=10, C=6, D=4)
    (level,) = seat_next(night)
    reseating.substitute(level, level.match.labels.index("A"), *players("Sub"), "ann")
    reseating.replay_table(level, "ann", "Misdeal")
    play_to_the_end(night, Random(1))
    assert (sorted(order(night)), all_problems()) == (list("ABCD"), [])


@pytest.mark.parametrize("merged", ["", "A", "C", "D", "F"])
def test_a_merge_after_the_cut_changes_no_notice(night, merged):
    people = qualify(night)
    seat_next(night)
    if merged:
        (kept,) = players("Kept")
        merge_players(people[merged].pk, kept.pk, "ann")
        Player.objects.filter(pk=kept.pk).update(name=merged)
        matches.relabel(kept.participations.values_list("seat", flat=True), label=merged)
    assert notice(night) == []
    correct(night, **CHIPS | {"C": 9, "D": 11})
    assert notice(night) == [["D", "C"]]


def test_a_merge_leaves_a_draft_ready_to_start(night):
    people = qualify(night)
    made = draft_next(night, "ann")
    merge_players(people["A"].pk, players("Kept")[0].pk, "ann")
    start_draft(night.pk, made.pk, "ann")
    assert names_at(Room(night).playing) == ["BCKept"]


def test_every_row_of_which_a_player_has_only_one_says_how_two_are_merged():
    once = [each.field.model for each in Player._meta.related_objects if unique_with(each.field.model, each.field.name)]
    assert apps.get_model("league.Attendance") in once
    assert [model.__name__ for model in once if not hasattr(model, "absorb")] == ["Participation"]  # never merged


@pytest.mark.parametrize("kept_had", ["said yes", "said no", "gone home"])
def test_a_merged_player_is_present_if_either_was(night, kept_had):
    kept, duplicate = players("Kept", "Duplicate")
    attendance.check_in(night.pk, duplicate)
    if kept_had == "gone home":
        attendance.check_out(night.pk, kept)
    else:
        attendance.reply(night.pk, kept, kept_had == "said yes")
    merge_players(duplicate.pk, kept.pk, "ann")
    assert here(night) == ["Kept"]


def test_a_merged_player_who_only_ever_sat_down_is_present_too(night):
    a_counted_table(night, A=20, B=7, C=3)
    kept, duplicate = players("Kept", "A")
    attendance.check_out(night.pk, kept)
    merge_players(duplicate.pk, kept.pk, "ann")
    assert here(night) == ["B", "C", "Kept"]


def test_a_member_stays_one_when_a_guest_is_merged_in_but_only_where_they_came(night):
    a_counted_table(night, Member=20, B=7, C=3)
    a_counted_table(night, Guest=20, B=7, C=3)
    other = a_night(name="Spring")
    a_counted_table(other, Guest=20, B=7, C=3)
    member, guest = players("Member", "Guest")
    for season in (night.season, other.season):
        set_members(season.pk, {guest: MemberChange(guest=True)}, "ann")
    merge_players(guest.pk, member.pk, "ann")
    assert (standings(night.season)[0]["player"], standings(night.season)[0]["matches"]) == ("Member", 2)
    assert (guests_of(night.season_id), guests_of(other.season_id)) == (set(), {member.pk})


def test_the_api_merges_for_organisers(api, night):
    a_counted_table(night, A=20, B=7, C=3)
    a, b, new = players("A", "B", "New")
    assert api.post(f"/api/v1/players/{a.pk}/merge/", {"into": b.pk}).status_code == 409
    assert api.post(f"/api/v1/players/{a.pk}/merge/", {"into": new.pk}).json()["name"] == "New"
    assert standings(night.season)[0]["player"] == "New"


@pytest.mark.parametrize(("wrong", "expected"), [("A", [["N", "A"]]), ("F", [])])
def test_a_name_corrected_to_someone_new_after_the_cut_is_put_to_the_organiser(night, helper_client, wrong, expected):
    qualify(night)
    seat_next(night)
    heat = night.tables.get(sitting=1)
    reseating.swap_player(heat, heat.match.labels.index(wrong), *players("N"), "ann", "Wrong name")
    assert notice(night) == expected
    page = helper_client.get(night.get_absolute_url()).text
    assert ("Let it stand" in page, "Take that stage back" in page) == (bool(expected),) * 2
    if expected:
        deciding.let_stand(night.pk, Room(night).sitting.pk, "ann")
        assert notice(night) == []


def test_voiding_the_only_qualifying_table_after_the_cut_is_put_to_the_organiser(night, helper_client):
    qualify(night)
    seat_next(night)
    matches.void(night.tables.get(sitting=1).match_id, "ann", "Misdeal")
    assert notice(night) == [["DEF", "ABC"]]
    assert "Now level for 3 seats: A, B, C, D, E, F." in helper_client.get(night.get_absolute_url()).text
    count(night, A=20, B=5, C=4)
    assert helper_client.get(reverse("tournament-order", args=[night.pk])).status_code == 200


@pytest.mark.parametrize("stages", [(knockout(table_size=3), knockout(3)), (freeze_out([3, 6], chips=6),)])
def test_the_order_is_shown_while_a_void_table_of_the_first_stage_waits_for_its_replay(night, helper_client, stages):
    a_tournament(night, "ABCDEF", *stages)
    matches.void(seat_next(night)[0].match_id, "ann", "Misdeal")
    assert len(helper_client.get(reverse("tournament-order", args=[night.pk])).context["placings"]) == 6


def test_a_finished_tournament_leaves_the_standings_while_its_void_heat_is_replayed(night):
    a_tournament(night, "ABCDEF", {"kind": "qualifying", "table_size": 3}, knockout(3))
    heat = seat_next(night)[0]
    matches.void(heat.match_id, "ann", "Misdeal")
    count(night)
    seat_next(night, draw=True)
    count(night)
    assert len(standings(night.season)) == 3
    reseating.replay_table(heat, "ann", "")
    assert not standings(night.season)
    count(night)
    assert len(standings(night.season)) == 6


def test_someone_who_had_gone_home_is_never_said_to_be_due_a_seat(night):
    people = qualify(night)
    attendance.check_out(night.pk, people["F"])
    seat_next(night)
    correct(night, **CHIPS | {"F": 15, "A": 5})
    assert notice(night) == [["D", "A"]]


def test_a_second_correction_after_letting_it_stand_tells_the_whole_difference(night):
    qualify(night)
    seat_next(night)
    correct(night, **CHIPS | {"C": 7, "E": 11})
    deciding.let_stand(night.pk, Room(night).sitting.pk, "ann")
    correct(night, **CHIPS | {"C": 7, "E": 11, "A": 13, "B": 15})
    assert notice(night) == []
    correct(night, **CHIPS | {"C": 7, "E": 11, "B": 9, "D": 13})
    assert notice(night) == [["DE", "BC"]]


def test_a_guest_who_wins_the_play_off_leaves_the_title_to_the_best_placed_member(night, api, admin_client):
    earlier = a_night(night.season, night.date.replace(day=1))
    a_counted_table(earlier, F=20, A=7, B=3)
    a_counted_table(earlier, F=20, A=7, B=3)
    people = qualify(night, decides_title=True)
    set_members(night.season_id, {people["C"]: MemberChange(guest=True)}, "ann")
    seat_next(night)
    assert api.get(f"/api/v1/seasons/{night.season_id}/").json()["champions"] == []
    count(night, C=15, B=10, A=5)
    deciding.name_winner(night.pk, "ann")
    set_published(night.season, True, "ann")
    assert standings(night.season)[0]["player"] == "F"
    assert api.get(f"/api/v1/seasons/{night.season_id}/").json()["champions"] == [people["B"].pk]
    assert [row.player for row in admin_client.get(f"/standings/{night.season_id}/").context["champions"]] == ["B"]
    page = admin_client.get(night.get_absolute_url()).text
    assert "best-placed member: <b>B</b>" in page and "Champion of the season" not in page


THREE_LEVEL = CHIPS | {"C": 9, "D": 9, "E": 9}


@pytest.mark.parametrize("meanwhile", ["nothing", "discard", "take back"])
@pytest.mark.parametrize("seed", range(3))
def test_whoever_won_the_lot_keeps_the_seat_when_another_comes_free(night, monkeypatch, meanwhile, seed):
    monkeypatch.setattr("league.nights.draws.lot", Random(seed))
    people = qualify(night, THREE_LEVEL)
    winner = drafted(night, draw=True)[2]
    if meanwhile == "discard":
        discard_draft(night.pk)
    elif meanwhile == "take back":
        deciding.take_back(night.pk, start_draft(night.pk, Room(night).draft.pk, "ann").pk, "ann", "Too soon")
    attendance.check_out(night.pk, people["A"])
    with pytest.raises(TieAtTheCut) as tie:
        drafted(night)
    assert ({each.name for each in tie.value.players}, tie.value.seats) == (set("CDE") - {winner}, 1)
    assert winner in drafted(night, draw=True)
    attendance.check_in(night.pk, people["A"])
    assert drafted(night) == f"AB{winner}"


def test_the_organiser_can_settle_a_tie_again(night, helper_client):
    people = qualify(night, THREE_LEVEL)
    assert drafted(night, chosen=[people["C"].pk]) == "ABC"
    asked = helper_client.post(reverse("night-seat", args=[night.pk]), {"afresh": ""})
    assert [each.name for each in asked.context["tie"].players] == list("CDE")
    assert (drafted(night, chosen=[people["E"].pk]), drafted(night, draw=True)) == ("ABE", "ABE")


def test_the_lot_for_an_ordinary_nights_top_table_stands_too(night):
    people = {each.name: each for each in arrive(night, THREE_LEVEL)}
    a_counted_table(night, **THREE_LEVEL)
    (winner,) = {*draft(night, "night_final", size=3, draw=True).tables[0]} - {people["A"].pk, people["B"].pk}
    attendance.check_out(night.pk, people["A"])
    assert all(winner in draft(night, "night_final", size=3, draw=True).tables[0] for _time in range(8))


def test_movers_take_the_empty_seats_and_a_move_by_hand_keeps_the_tables_numbers(night):
    a_tournament(night, "ABCDEFGH", freeze_out())
    first, second = seat_next(night)
    left = second.match.labels
    report_final_counts(first.match_id, counts_for(first, dict.fromkeys(first.match.labels[:1], 40)), "ann")
    report_final_counts(second.match_id, counts_for(second, dict.fromkeys(left[1:], 10)), "ann")
    settle()
    made = draft_next(night, "ann")
    assert [Player.objects.get(pk=who).name for who in made.tables[1]] == [first.match.labels[0], *left[1:]]
    move_player(night.pk, *players(left[1]), 2)
    assert list(Room(night).draft.seating.by_number) == [2]


def test_two_records_with_stacks_in_one_freeze_out_are_two_people(night):
    people = a_tournament(night, "ABCD", freeze_out())
    seat_next(night)
    (late,) = arrive(night, "L")
    count(night, A=20, B=10, C=10)
    seat_next(night)
    with pytest.raises(Conflict, match="two people"):
        merge_players(late.pk, people["D"].pk, "ann")


def test_a_sitting_is_still_made_and_read_by_its_released_arguments(night):
    a, b, c, d = (each.pk for each in players(*"ABCD"))
    given = {"tables": [[], [c, a, b]], "made_for": [[a, 1], [b, 2], [c, 3]], "drawn": [c], "later": [[[c, a, b]]]}
    given["cut"] = {"ranks": [*given["made_for"], [d, 3]], "tied": [c, d], "by_lot": True}
    Sitting.objects.create(night=night, method="mix", stage=1, **given)
    assert {name: getattr(Sitting.objects.get(), name) for name in given} == given


@pytest.mark.parametrize("change", [{"chips": 12}, {"horses": ["KH", "KC", "KD", "KS"]}, {"rounds": None}])
def test_one_table_of_a_freeze_out_cannot_be_given_what_all_must_share(night, change):
    a_tournament(night, "ABCDEFGH", freeze_out())
    table, _other = seat_next(night)
    with pytest.raises(Conflict, match="must share"):
        correct_rules(table.match_id, change, "ann", "Misread")
    correct_rules(table.match_id, {"ante": 2}, "ann", "Misread")
    assert all_problems() == []
