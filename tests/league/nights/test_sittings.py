import datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from engine.errors import Conflict, Refusal
from league.models import Night, Sitting
from league.nights import drafts
from league.nights.attendance import check_in, check_out
from league.nights.attention import concern
from league.nights.closing import close_night, reopen_night
from league.nights.room import Room
from league.nights.seating.repeats import repeat_meetings
from league.nights.sittings import call_time, set_clock, start_sitting
from tables import codes, matches
from tables.models import Change, Match
from tests.club import WORKED, a_counted_table, a_night, a_table, play, players, settle
from tests.league.nights.steps import arrive, crowd, draft, finish, seated, start

A_ROUND = {"backs": ["AH"] * 3, "claims": {"AH": 0}, "out": 1}


def ids(names):
    return {player.pk for player in players(*names)}


def test_two_players_cannot_be_seated(night):
    crowd(night, 2)
    with pytest.raises(Refusal, match="needs three players"):
        draft(night)


def test_sixteen_players_meet_everyone_once_in_five_sittings(night):
    crowd(night, 16)
    played = []
    for _ in range(5):
        start(night, sittings=5)
        played.append(seated(night))
        finish(night)
    assert repeat_meetings(played) == 0


def test_mix_keeps_last_weeks_tables_apart(night):
    last_week = a_night(night.season, night.date - datetime.timedelta(days=7))
    crowd(last_week, 16)
    crowd(night, 16)
    assert repeat_meetings([start(last_week).tables, draft(night, sittings=1).tables]) == 0


def test_a_draft_made_for_other_people_does_not_start(night):
    goer, *_ = crowd(night, 7)
    made = draft(night)
    check_out(night.pk, goer)
    arrive(night, ["Late"])
    with pytest.raises(Conflict, match=r"Arrived: Late\. Gone: Player 00\."):
        start_sitting(night.pk, made.pk, "ann")
    assert not night.tables.exists()


def test_a_draft_by_standing_does_not_start_once_the_standings_have_changed(night):
    table = a_counted_table(night, A=15, B=10, C=5)
    made = draft(night, "night_order")
    matches.void(table.match_id, "ann", "misdeal")
    settle()
    with pytest.raises(Conflict, match="standings have changed"):
        start_sitting(night.pk, made.pk, "ann")


def test_starting_twice_opens_the_tables_once(night):
    crowd(night, 8)
    sitting = start(night)
    with pytest.raises(Conflict, match="started or replaced"):
        start_sitting(night.pk, sitting.pk, "ann")
    assert seated(night) == sitting.tables


def test_a_sitting_does_not_start_while_one_of_its_players_is_at_another_table(night):
    crowd(night, 9)
    a_table(night, "Player 00", "Player 01", "Player 02")
    with pytest.raises(Conflict, match="two tables at once"):
        start(night)
    assert night.tables.count() == 1


def test_players_are_swapped_moved_and_sat_out_before_the_start(night):
    by_id = {player.pk: player for player in crowd(night, 8)}
    made = draft(night)
    (a, b, c, d), (e, f, g, h) = made.tables
    drafts.swap_players(night.pk, by_id[a], by_id[e])
    drafts.move_player(night.pk, by_id[b], 2)
    drafts.move_player(night.pk, by_id[f], None)
    start_sitting(night.pk, made.pk, "ann")
    assert seated(night) == [[e, c, d], [a, g, h, b]]


def test_a_table_of_nine_or_of_two_is_refused(night):
    by_id = {player.pk: player for player in crowd(night, 16)}
    made = draft(night, size=8)
    with pytest.raises(Refusal, match="Table 2 has eight"):
        drafts.move_player(night.pk, by_id[made.tables[0][0]], 2)
    drafts.move_player(night.pk, by_id[made.tables[0][0]], 3)
    with pytest.raises(Refusal, match="Table 3 has too few"):
        start_sitting(night.pk, made.pk, "ann")
    assert not night.tables.exists()


@pytest.fixture
def two_tied_for_third(night):
    a_counted_table(night, A=15, B=10, C=5)
    a_counted_table(night, D=16, E=10, F=4)


def test_by_standing_marks_those_whose_table_was_drawn(night, two_tied_for_third):
    made = draft(night, "night_order", size=3)
    assert ids("AD") < set(made.tables[0])
    assert set(made.drawn) == ids("BE")


def test_a_tie_at_the_cut_is_put_to_the_organiser(night, two_tied_for_third, helper_client):
    url, asked = reverse("night-seat", args=[night.pk]), {"method": "season_final", "table_size": 3}
    asked |= {"sittings": 2, "minutes": 0}
    for chosen in ([], list(ids("BE")), list(ids("F"))):
        tie = helper_client.post(url, asked | {"chosen": chosen}).context["tie"]
        assert [each.name for each in tie.players] == ["B", "E"]
    assert Room(night).draft is None
    helper_client.post(url, asked | {"chosen": list(ids("E"))})
    assert set(*Room(night).draft.tables) == ids("ADE")
    assert Change.objects.first().what == "Chose E for the top table, of B, E"


def test_a_lot_at_the_cut_can_fall_either_way_and_is_shown(night, two_tied_for_third, helper_client):
    finals = {frozenset(*draft(night, "night_final", size=3, draw=True, afresh=True).tables) for _ in range(30)}
    assert finals == {frozenset(ids("ABD")), frozenset(ids("ADE"))}
    assert helper_client.get(night.get_absolute_url()).text.count("drawn by lot") == 2


def test_the_clock_stands_still_during_a_pause(night):
    crowd(night, 3)
    start(night)
    now, minute = timezone.now(), datetime.timedelta(minutes=1)
    Sitting.objects.update(clock_from=now - 30 * minute, paused_at=now - 20 * minute)
    assert Room(night).sitting.seconds_played == 600
    set_clock(night.pk, running=True, more_minutes=5)
    sitting = Room(night).sitting
    assert (sitting.paused_at, sitting.seconds_played // 60, sitting.minutes) == (None, 10, 45)


def test_calling_time_ends_the_tables_that_kept_rounds_and_names_the_others(night):
    crowd(night, 6)
    start(night, size=3)
    kept, on_paper = Room(night).playing
    play(kept.match, WORKED[0])
    (refusal,) = call_time(night.pk, 1, "ann")
    assert "Table 2, sitting 1 has no rounds" in str(refusal)
    assert (Room(night).playing, Room(night).owed) == ([], [on_paper])


def test_slow_silent_and_void_tables_are_pointed_out(night):
    crowd(night, 18)
    start(night, size=3)
    tables = Room(night).playing
    for table, rounds in zip(tables, (4, 4, 4, 1, 0), strict=False):
        play(table.match, *[A_ROUND] * rounds)
    matches.void(tables[5].match_id, "ann", "misdeal")
    settle()
    Match.objects.filter(pk=tables[1].match_id).update(changed_at=timezone.now() - datetime.timedelta(minutes=12))
    room = Room(night)
    assert [concern(room, table) for table in room.tables] == [
        "",
        "Slow: nothing entered for 12 minutes.",
        "",
        "Slow: 3 rounds behind the others.",
        "No round entered yet. Is it scoring on paper?",
        "Void, and not replayed.",
    ]


def test_closing_lists_what_is_unfinished_and_refuses_what_was_not_listed(night, helper_client):
    table = a_table(night, *"ABC")
    url = reverse("night-close", args=[night.pk])
    assert "Table 1, sitting 1</a>: unfinished" in " ".join(helper_client.get(url).text.split())
    helper_client.post(url)
    assert (Night.objects.get().status, Match.objects.get().closed) == ("open", False)
    helper_client.post(url, {"unfinished": table.match_id})
    assert Night.objects.get().status == "closed"


def test_a_closed_night_is_locked_until_it_is_reopened(night):
    match = a_table(night, *"ABC").match
    close_night(night.pk, "ann", [match.pk])
    assert codes.current_match(match.code) is None
    for change in (lambda: play(match, WORKED[0]), lambda: check_in(night.pk, *players("D")), lambda: draft(night)):
        with pytest.raises(Conflict, match="closed"):
            change()
    reopen_night(night.pk, "ann", "A round was missed")
    assert play(match, WORKED[0]).state.rounds_played == 1
    assert Change.objects.first().reason == "A round was missed"


def test_only_an_organiser_reopens_a_night(night, helper_client, admin_client):
    close_night(night.pk, "ann")
    url = reverse("night-reopen", args=[night.pk])
    assert helper_client.post(url, {"reason": "why"}).status_code == 403
    admin_client.post(url, {"reason": "why"})
    assert Night.objects.get().status == "open"
