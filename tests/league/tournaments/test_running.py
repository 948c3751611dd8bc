import datetime
from random import Random

import pytest
from django.core.management import CommandError, call_command

from engine.errors import Conflict, Refusal
from engine.events import Recount
from league.models import Participation
from league.nights import attendance, reseating
from league.nights.drafts import move_player
from league.nights.room import Room
from league.players.merging import merge_players
from league.seasons.managing import leaders
from league.standings.highlights import ratings_of
from league.standings.rows import season_scope, tally_of
from league.tournaments import deciding
from league.tournaments.drafting import TieAcrossTheCut, draft_next, start_draft
from league.tournaments.room import TournamentRoom
from league.tournaments.setting_up import remove_format, set_format
from tables import corrections, matches
from tables.audit import audit_matches
from tables.models import Change, Entry, Match
from tables.reporting import report_final_counts
from tests.club import a_counted_table, a_night, a_table, settle, standings
from tests.league.nights.steps import arrive, draft
from tests.league.tournaments.playing import (
    QUALIFYING,
    a_tournament,
    all_problems,
    count,
    counts_for,
    freeze_out,
    knockout,
    names_at,
    order,
    play_match,
    play_to_the_end,
    progress,
    seat_next,
)

EARLIER = datetime.date(2026, 9, 4)
A_TO_H = dict(zip("ABCDEFGH", (17, 15, 13, 11, 9, 7, 5, 3), strict=True))
ONE_TABLE = QUALIFYING | {"table_size": 8}


@pytest.fixture
def qualified(night):
    """Qualifying has ranked A to H as 1 to 8. A final of four follows."""
    people = a_tournament(night, A_TO_H, ONE_TABLE, knockout(4))
    seat_next(night)
    count(night, **A_TO_H)
    return people


def correct(night, sitting, **chips):
    table = night.tables.get(sitting=sitting, replaced=False)
    corrections.correct_final_counts(table.match_id, counts_for(table, chips), "ann", "Misread")
    settle()


def test_the_worked_case_counts_as_one_match_once_it_is_finished(night):
    people = a_tournament(night, A_TO_H, ONE_TABLE, knockout(8), knockout(4))
    seat_next(night)
    count(night, **A_TO_H)
    semis = seat_next(night)
    assert (names_at(semis), [table.match.title for table in semis]) == (
        ["ADEH", "BCFG"],
        ["Semi-final 1", "Semi-final 2"],
    )
    count(night, H=15, A=9, E=9, D=4, C=14, G=12, B=8, F=6)
    assert [table.title for table in seat_next(night)] == ["Final"]
    assert standings(night.season) == []
    count(night, G=16, H=10, A=10, C=2)
    rows = standings(night.season)
    assert "".join(order(night)) == "".join(row["player"] for row in rows) == "GHACBEDF"
    assert [rows[0][key] for key in ("points", "matches", "wins", "net_chips")] == [10, 1, 1, -5 + 2 + 6]
    assert float(tally_of(season_scope(night.season), people["B"].pk).merit.points) == pytest.approx(30 / 7)
    assert len(ratings_of((night.season_id,))) == 8
    with pytest.raises(Conflict, match="nothing more to seat"):
        draft_next(night, "ann")
    assert all_problems() == []


def test_a_stage_waits_for_every_result_and_for_a_void_table_s_replay(night):
    a_tournament(night, "ABCDEF", knockout(table_size=3), knockout(3))
    first, _second = seat_next(night)
    with pytest.raises(Conflict, match="Semi-final 1 is not in"):
        draft_next(night, "ann")
    matches.void(first.match_id, "ann", "Misdeal")
    count(night, **A_TO_H | {"A": 10, "B": 9, "C": 8, "D": 7, "E": 6, "F": 5})
    with pytest.raises(Conflict, match="Semi-final 1 is void"):
        draft_next(night, "ann")
    assert reseating.replay_table(first, "ann", "").title == "Semi-final 1"
    count(night, A=10, B=9, C=8, D=7, E=6, F=5)
    assert len(seat_next(night, draw=True)) == 1


def test_a_tie_across_the_cut_goes_to_the_organiser_or_to_lots(night, qualified):
    correct(night, 1, **A_TO_H | {"D": 10, "E": 10})
    for chosen in ("", "DE", "H", "EH"):
        with pytest.raises(TieAcrossTheCut, match="D, E are level, and there is one seat"):
            draft_next(night, "ann", [qualified[name].pk for name in chosen])
    drawn = {frozenset(draft_next(night, "ann", draw=True, afresh=True).tables[0]) for _time in range(25)}
    assert len(drawn) == 2
    assert names_at(seat_next(night, chosen=[qualified["E"].pk])) == ["ABCE"]
    assert "Chose E for stage 2, of D, E" in [change.what for change in Change.objects.all()[:3]]
    assert TournamentRoom.of(night).upsets == []


def test_someone_who_has_gone_home_gives_up_their_seat_and_keeps_their_rank(night, qualified):
    stale = draft_next(night, "ann")
    attendance.check_out(night.pk, qualified["A"])
    arrive(night, ["Late"])
    with pytest.raises(Conflict, match=r"Who is here has changed.* Gone: A"):
        start_draft(night.pk, stale.pk, "ann")
    (final,) = seat_next(night)
    with pytest.raises(Conflict, match="Entries have closed"):
        reseating.add_latecomer(final, qualified["H"], "ann")
    count(night, E=20, D=10, C=6, B=4)
    assert "".join(order(night)) == "EDCBAFGH"


def test_someone_who_is_out_cannot_be_moved_into_the_draft(night, qualified):
    draft_next(night, "ann")
    with pytest.raises(Conflict):
        move_player(night.pk, qualified["H"], 1)


@pytest.mark.parametrize("choice", ["take back", "let stand"])
def test_a_correction_that_changes_who_is_through_is_put_to_the_organiser(night, qualified, choice):
    seat_next(night)
    correct(night, 1, **A_TO_H | {"A": 15, "B": 17})
    assert TournamentRoom.of(night).upsets == []
    correct(night, 1, **A_TO_H | {"D": 9, "E": 11})
    ((sitting, gaining, losing, _doubt),) = TournamentRoom.of(night).upsets
    assert (gaining, losing) == ([qualified["E"].pk], [qualified["D"].pk])
    if choice == "take back":
        deciding.take_back(night.pk, sitting.pk, "ann", "E was fourth")
        assert [(table.sitting, *names_at([table])) for table in seat_next(night)] == [(2, "ABCE")]
        with pytest.raises(Conflict, match="taken back already"):
            deciding.take_back(night.pk, sitting.pk, "ann", "E was fourth")
    else:
        deciding.let_stand(night.pk, sitting.pk, "ann")
    assert TournamentRoom.of(night).upsets == []
    count(night, A=4, B=3, C=2, D=1, E=1)
    assert "".join(order(night)) == ("ABCEDFGH" if choice == "take back" else "ABCDEFGH")
    assert all_problems() == []


def test_only_stages_that_have_not_begun_can_change(night, qualified):
    for change in ({"stages": [QUALIFYING, knockout(4)]}, {"stages": [ONE_TABLE, knockout(4)], "seeding": "season"}):
        with pytest.raises(Conflict, match="can't change"):
            set_format(night.pk, change, "ann")
    with pytest.raises(Conflict, match="has begun"):
        remove_format(night.pk, "ann")
    draft_next(night, "ann")
    set_format(night.pk, {"stages": [ONE_TABLE | {"sittings": 1}, knockout(3)]}, "ann")
    assert not Room(night).draft
    assert names_at(seat_next(night)) == ["ABC"]


def test_a_tournament_and_ordinary_tables_do_not_share_a_night(night, qualified):
    for ordinary in (lambda: a_table(night, *"ABC"), lambda: draft(night)):
        with pytest.raises(Conflict, match="This night is a tournament"):
            ordinary()
    a_table(other := a_night(night.season, EARLIER), *"XYZ")
    with pytest.raises(Conflict, match="too late"):
        set_format(other.pk, {"stages": [QUALIFYING]}, "ann")


def test_a_play_off_is_seeded_by_the_season_before_it_and_decides_the_title(night):
    earlier = a_counted_table(a_night(night.season, EARLIER), A=20, B=12, C=6, D=2)
    a_counted_table(a_night(night.season, datetime.date(2026, 12, 4)), A=10, D=20, E=0)
    a_tournament(night, "ABCDE", knockout(3), seeding="season", decides_title=True)
    with pytest.raises(Conflict, match="already decides"):
        set_format(
            a_night(night.season, datetime.date(2027, 1, 1)).pk, {"stages": [QUALIFYING], "decides_title": True}, ""
        )
    assert names_at(seat_next(night)) == ["ABC"]
    corrections.correct_final_counts(earlier.match_id, counts_for(earlier, {"B": 21, "A": 19}), "ann", "Misread")
    count(night, A=5, B=5, C=20)
    assert order(night) == {"C": 1, "A": 2, "B": 3}, "the seeds are those of the draw"
    assert (standings(night.season)[0]["player"], [row.player for row in leaders(night.season)]) == ("A", ["C"])


def test_a_latecomer_enters_during_qualifying(night):
    a_tournament(night, "ABCD", ONE_TABLE | {"sittings": 2}, knockout(3))
    (table,) = seat_next(night)
    reseating.add_latecomer(table, *arrive(night, "E"), "ann")
    arrive(night, "F")
    count(night, A=20, B=15, C=10, D=5)
    assert names_at(seat_next(night)) == ["ABCDEF"]


@pytest.fixture
def level_one(night):
    """Two tables of four have played a level. Two are left at table 1 and three at table 2."""
    people = a_tournament(night, A_TO_H, freeze_out([1, 3], table_size=5))
    tables = seat_next(night)
    for table, stacks, pots in zip(
        tables, [(18, 0, 17, 0), (0, 9, 20, 10)], [{"AH": 3, "JS": 2}, {"AH": 1}], strict=True
    ):
        chips = dict(zip(table.match.labels, stacks, strict=True))
        report_final_counts(table.match_id, counts_for(table, chips, pots), "ann")
    settle()
    return [[people[label] for label in table.match.labels] for table in tables]


def test_stacks_and_pots_are_carried_to_the_table_that_is_kept(night, level_one):
    (table,) = seat_next(night)
    state = table.match.state
    assert (table.title, state.rules.ante, state.pots) == ("Table 2, level 2", 3, {"AH": 4, "KC": 0, "QD": 0, "JS": 2})
    assert (state.chips[1:4], sorted(state.chips[::4]), state.dealer) == ((9, 20, 10), [17, 18], 2)  # seat 1 was free
    assert table.match.labels[state.chips.index(18)] == level_one[0][0].name
    play_to_the_end(night, Random(1))
    assert (len(progress(night).stacks), len(standings(night.season)), all_problems()) == (1, 8, [])
    assert ratings_of((night.season_id,)) == []


def test_a_level_that_was_carried_on_is_corrected_only_by_taking_the_next_back(night, level_one):
    (table,) = seat_next(night)
    first = night.tables.get(sitting=1, number=1)
    mended = counts_for(first, {level_one[0][0].name: 20, level_one[0][1].name: 20})
    with pytest.raises(Conflict, match="carried to the next level"):
        corrections.correct_final_counts(first.match_id, mended, "ann", "Misread")
    corrections.recount(table.match_id, Recount((9, 20, 10, 15, 20), {"AH": 6}), "ann", "Miscounted")
    assert all_problems() == []
    deciding.take_back(night.pk, Room(night).sitting.pk, "ann", "Misread")
    stale = draft_next(night, "ann")
    corrections.correct_final_counts(first.match_id, mended, "ann", "Misread")
    with pytest.raises(Conflict, match=r"(Seat|Draw) again"):
        start_draft(night.pk, stale.pk, "ann")
    assert not Match.objects.filter(carried_on=True).exists()
    assert (seat_next(night)[0].match.state.chips, all_problems()) == ((20, 9, 20, 10, 20), [])


def test_a_replayed_level_opens_as_it_did(night, level_one):
    (table,) = seat_next(night)
    play_match(table.match, Random(1), rounds=1)
    again = reseating.replay_table(table, "ann", "Misdeal")
    assert (again.match.state, again.title, all_problems()) == (table.match.state, table.title, [])


def test_a_leaver_s_chips_go_to_the_bank_and_the_last_table_may_have_two(night, level_one):
    for player in level_one[1]:
        attendance.check_out(night.pk, player)
    (table,) = seat_next(night)
    assert (table.number, table.match.state.chips, table.match.state.pots["AH"]) == (1, (18, 17), 4)
    assert [order(night)[player.name] for player in level_one[1]] == [3, 3, 3, 3]
    assert all_problems() == []


def test_a_substitute_plays_the_stack_on(night):
    people = a_tournament(night, "ABC", freeze_out())
    seat_next(night)
    attendance.leave_match(night.pk, people["A"], "ann", substitute=arrive(night, ["Sub"])[0])
    count(night, A=20, B=6, C=4)
    (table,) = seat_next(night)
    assert (sorted(table.match.labels), table.match.seats.get(label="A").substitute) == (list("ABC"), "Sub")
    assert all_problems() == []


def test_entries_to_a_freeze_out_close_with_its_first_level(night):
    a_tournament(night, "ABC", freeze_out(table_size=6))
    (table,) = seat_next(night)
    reseating.add_latecomer(table, *arrive(night, "D"), "ann")
    arrive(night, "E")
    count(night, A=20, B=12, C=0, D=8)
    (too_late,) = arrive(night, "F")
    (table,) = seat_next(night)
    assert dict(zip(table.match.labels, table.match.state.chips, strict=True)) == {"A": 20, "B": 12, "D": 8, "E": 10}
    with pytest.raises(Conflict, match="Entries have closed"):
        reseating.add_latecomer(table, too_late, "ann")
    assert all_problems() == []


def test_calling_time_ends_it_by_chips_and_can_be_undone(night, level_one):
    attendance.check_out(night.pk, level_one[1][2])
    deciding.call_time(night.pk, "ann")
    attendance.check_out(night.pk, level_one[0][0])
    assert [row["player"] for row in standings(night.season)[:2]] == [level_one[0][0].name, level_one[0][2].name]
    deciding.play_on(night.pk, "ann")
    assert standings(night.season) == []
    with pytest.raises(Conflict, match="no winner yet"):
        deciding.name_winner(night.pk, "ann")
    (table,) = seat_next(night)
    (paper,) = deciding.call_time(night.pk, "ann")
    assert ("final counts" in str(paper), progress(night).finished) == (True, False)
    report_final_counts(table.match_id, counts_for(table, {level_one[1][1].name: 5, level_one[1][3].name: 6}), "ann")
    assert (progress(night).finished, order(night)[level_one[1][3].name]) == (True, 1)


@pytest.mark.parametrize("tampering", ["stacks", "pots", "seats"])
def test_the_audit_fails_if_an_opening_is_tampered_with_however_neatly(night, level_one, tampering):
    (table,) = seat_next(night)
    if tampering == "seats":
        Participation.objects.filter(table=table, player=level_one[0][0]).update(player=level_one[0][1])
    else:
        state = table.match.state_json
        if tampering == "stacks":
            state["chips"][:2] = state["opening"]["chips"][:2] = [10, 19]
        else:
            state["pots"][1] = state["opening"]["pots"]["KC"] = 7
        Match.objects.filter(pk=table.match_id).update(state_json=state)
        Entry.objects.filter(match=table.match).update(before_json=state)
    settle()
    assert not any(problems for _match, problems in audit_matches()), "the match agrees with itself"
    with pytest.raises(CommandError, match="not carried over"):
        call_command("audit")


def test_a_carried_stack_cannot_be_given_to_another_name(night, level_one):
    with pytest.raises(Conflict, match="take the level back"):
        reseating.swap_player(seat_next(night)[0], 0, level_one[0][1], "ann", "Wrong name")


def test_qualifying_goes_on_with_a_sheet_to_come_but_the_cut_waits_for_it(night):
    a_tournament(night, "ABCD", QUALIFYING | {"sittings": 2}, knockout(3))
    (first,) = seat_next(night)
    matches.set_sheet_to_come(first.match_id, True, "ann")
    seat_next(night)
    count(night, A=20, B=10, C=6, D=4)
    with pytest.raises(Conflict, match="Table 1, sitting 1 is not in"):
        draft_next(night, "ann")
    report_final_counts(first.match_id, counts_for(first, {"D": 30, "A": 10}), "ann")
    assert names_at(seat_next(night)) == ["ABD"]


def test_a_void_qualifying_table_ranks_nobody_but_its_players_may_still_go_on(night):
    a_tournament(night, "ABCDEF", QUALIFYING | {"table_size": 3}, knockout(6, 6))
    matches.void(seat_next(night)[0].match_id, "ann", "Misdeal")
    count(night)
    assert len(order(night)) == 3
    assert names_at(seat_next(night)) == ["ABCDEF"]


def test_two_who_played_in_one_sitting_are_not_merged(night, level_one):
    with pytest.raises(Refusal, match="one sitting of a tournament"):
        merge_players(level_one[0][0].pk, level_one[1][0].pk, "ann")
