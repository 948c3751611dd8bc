import datetime
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import escape

from league.demo import make_sample_club
from league.models import Tournament
from league.nights import attendance
from league.nights.room import Room
from league.seasons.current import club_today
from league.seasons.managing import set_published
from league.tournaments.drafting import draft_next
from tables import corrections, matches
from tests.club import a_counted_table, a_night, settle
from tests.league.nights.steps import crowd
from tests.league.tournaments.playing import (
    QUALIFYING,
    a_tournament,
    all_problems,
    count,
    counts_for,
    freeze_out,
    knockout,
    play_sitting,
    progress,
    seat_next,
)


@pytest.fixture
def night(db):
    return a_night(date=club_today())


def url(name, night, *more):
    return reverse(name, args=[night.pk, *more])


def as_sent(page):
    """What a browser would post from the set-up page."""
    plan = page.context["plan"]
    fields = [field for form in (plan.wish, plan.stakes, *plan.stages) for field in form]
    sent = {field.html_name: field.value() for field in fields if field.value() not in (None, False)}
    return sent | {"stage": [form.prefix.removeprefix("stage") for form in plan.stages]}


def console(client, night):
    return client.get(night.get_absolute_url())


def test_the_page_proposes_for_those_who_are_here_and_saves_what_it_shows(admin_client, night):
    crowd(night, 20)
    page = admin_client.get(url("tournament", night), {"style": "play_off"})
    admin_client.post(url("tournament", night), as_sent(page) | {"prizes": "The cup\r\n\r\nA spoon\r\n"})
    format = Tournament.objects.get().format
    assert (format.fields_for(20), format.seeding, format.decides_title) == ([12, 6], "season", True)
    assert format.prizes == ("The cup", "", "A spoon")
    assert "planned for" not in console(admin_client, night).text
    admin_client.post(url("tournament-remove", night))
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"stage2-players": "13"}, "Stage 3: A cut can't grow"),
        ({"stage1-kind": "freeze_out"}, "Stage 3: Nothing can follow a freeze-out"),
        ({"stage2-kind": "freeze_out", "stage2-antes": "1, two"}, "Write whole numbers"),
        ({"stage2-kind": "freeze_out", "stage2-rounds": ""}, "Stage 3: A freeze-out is played in levels"),
        ({"stage0-table_size": "9"}, "less than or equal to 8"),
    ],
)
def test_a_format_that_cannot_work_is_refused_and_what_was_typed_is_kept(admin_client, night, typed, message):
    sent = as_sent(admin_client.get(url("tournament", night))) | typed | {"prizes": "A ham"}
    answer = admin_client.post(url("tournament", night), sent)
    assert answer.text.count(escape(message)) == 1
    assert ("A ham" in answer.text, Tournament.objects.exists()) == (True, False)


def test_stages_to_come_are_added_and_removed_during_the_day(admin_client, night):
    a_tournament(night, "ABCDEFGH", QUALIFYING, knockout(8, rules={"ace": "low"}), knockout(4))
    seat_next(night)
    page = admin_client.get(url("tournament", night))
    page = admin_client.post(url("tournament", night), as_sent(page) | {"drop": 2})
    page = admin_client.post(url("tournament", night), as_sent(page) | {"add": ""})
    assert len(progress(night).format.stages) == 3, "nothing is saved yet"
    admin_client.post(url("tournament", night), as_sent(page) | {"stage2-players": 5})
    format = progress(night).format
    assert (format.fields_for(8), format.stages[1].rules["ace"]) == ([8, 8, 5], "low")


@pytest.fixture
def qualified(night):
    people = a_tournament(night, "ABCDE", QUALIFYING | {"table_size": 5}, knockout(3), decides_title=True)
    seat_next(night)
    count(night, A=20, B=12, C=8, D=8, E=2)
    return people


def test_the_organiser_settles_a_tie_and_the_bracket_says_so(helper_client, night, qualified):
    seat = url("tournament-seat", night)
    assert [player.name for player in helper_client.post(seat).context["tie"].players] == ["C", "D"]
    assert "Tick exactly 1" in helper_client.post(seat, {"choose": ""}).text
    helper_client.post(seat, {"choose": "", "chosen": qualified["D"].pk})
    assert console(helper_client, night).context["sitting_out"] == []
    assert "no winner yet" in helper_client.get(url("night-close", night)).text
    helper_client.post(url("tournament-start", night), {"draft": Room(night).draft.pk})
    page = console(helper_client, night).text
    assert ("The final is playing" in page, page.count("tie: organiser")) == (True, 2)


def test_the_console_says_who_should_be_through_after_a_correction(helper_client, night, qualified):
    seat_next(night, chosen=[qualified["C"].pk])
    first = night.tables.get(sitting=1)
    corrections.correct_final_counts(
        first.match_id, counts_for(first, {"A": 20, "B": 12, "C": 2, "D": 1, "E": 8}), "ann", "Misread"
    )
    assert "above the cut: E. Seated, and now below it: C." in " ".join(console(helper_client, night).text.split())
    assert "you have not decided what to do" in helper_client.get(url("night-close", night)).text
    take_back = url("tournament-take-back", night, Room(night).sitting.pk)
    assert "entered for them: Final." in helper_client.get(take_back).text
    helper_client.post(take_back, {"reason": "E was third"})
    assert "Seat the final" in console(helper_client, night).text
    assert "taken back already" in helper_client.post(take_back, {"reason": "Twice"}, follow=True).text


def test_the_large_button_leads_out_of_every_corner(helper_client, night, qualified):
    def button():
        return console(helper_client, night).context["tournament"]["action"].label

    draft_next(night, "ann", draw=True)
    attendance.check_out(night.pk, qualified["A"])
    assert button() == "Draw again"
    (final,) = seat_next(night)
    matches.set_sheet_to_come(final.match_id, True, "ann")
    assert button() == "Enter results"
    matches.void(final.match_id, "ann", "Misdeal")
    assert button() == "Go to that table"
    helper_client.post(url("tournament-take-back", night, Room(night).sitting.pk), {"reason": "Misdeal"})
    for name in "BC":
        attendance.check_out(night.pk, qualified[name])
    assert button() == "End it here"
    helper_client.post(url("tournament-time", night))
    assert button() == "Name the winner"
    helper_client.post(url("tournament-winner", night))
    assert console(helper_client, night).context["step"] == "close"


def test_the_public_follows_the_cut_and_sees_the_play_off_s_champion(client, night, qualified):
    set_published(night.season, True, "ann")
    a_counted_table(a_night(night.season, night.date - datetime.timedelta(weeks=1)), A=20, B=0, C=10)
    season = f"/standings/{night.season_id}/"
    assert "3 go through" in client.get(f"{season}nights/{night.pk}/").text
    own = client.get(reverse("personal", args=[qualified["E"].link_key]))
    assert "You are in place 5; 3 go through." in own.text
    seat_next(night, chosen=[qualified["C"].pk])
    assert "You are out" in client.get(own.request["PATH_INFO"], {"since": own.context["stamp"]}).text
    count(night, B=20, A=10)
    page = client.get(season)
    assert ([row.player for row in page.context["champions"]], page.context["page"][0].player) == (["B"], "A")
    assert "Champion of Autumn" in client.get(f"{season}players/{qualified['B'].pk}/").text
    assert "Champion of Autumn" not in client.get(f"{season}players/{qualified['A'].pk}/").text


@pytest.mark.parametrize("page", ["night", "night-wall"])
@pytest.mark.parametrize(
    "stages",
    [[knockout(rules={"rounds": 1})] * 8, [freeze_out([1] * 9, chips=100, rounds=1)]],
    ids=["knockouts", "levels"],
)
@pytest.mark.thorough
def test_queries_do_not_grow_with_the_stages_played(helper_client, night, page, stages):
    a_tournament(night, "ABCDEFGH", *stages)
    counts = []
    for _sitting in range(6):
        seat_next(night)
        play_sitting(night, Random(1))
        with CaptureQueriesContext(connection) as queries:
            assert helper_client.get(url(page, night)).status_code == 200
        counts.append(len(queries))
    assert len(set(counts[2:])) == 1 and counts[-1] <= max(counts[:2])


@pytest.mark.django_db
@pytest.mark.thorough
def test_the_sample_club_has_a_finished_championship_and_a_freeze_out_in_progress():
    make_sample_club()
    settle()
    found = [(each.style, progress(each.night).finished) for each in Tournament.objects.order_by("night__date")]
    assert (found, all_problems()) == ([("championship", True), ("freeze_out", False)], [])
