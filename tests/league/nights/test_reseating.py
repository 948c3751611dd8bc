from html import unescape

import pytest
from django.db.models import ProtectedError

from engine.errors import Conflict
from engine.events import FinalCounts
from league.nights import reseating
from tables import matches
from tables.reporting import report_final_counts
from tests.club import a_counted_table, a_night, a_table, audit_problems, players, settle, standings

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return a_night()


def points(night):
    settle()
    return {row["player"]: float(row["points"]) for row in standings(night.season)}


def test_the_right_person_gets_the_scores_of_the_wrong_one(night):
    table = a_counted_table(night, A=20, B=10, C=0)
    assert points(night) == {"A": 10, "B": 5, "C": 0}
    reseating.swap_player(table, 0, *players("Z"), "ann", "Similar names")
    assert points(night) == {"Z": 10, "B": 5, "C": 0}
    assert table.match.labels == ["Z", "B", "C"]


@pytest.mark.parametrize(("other", "expected"), [("C", {"C": 10, "A": 0}), ("E", {"E": 10, "A": 5})])
def test_two_people_who_were_mixed_up_change_places(night, other, expected):
    table = a_counted_table(night, A=20, B=10, C=0)
    a_counted_table(night, D=20, E=10, F=0)
    reseating.swap_player(table, 0, *players(other), "ann", "Mixed up")
    assert points(night).items() >= expected.items()


def test_a_seat_scores_for_its_starter_who_is_free_once_replaced(night):
    table = a_table(night, *"ABC")
    reseating.substitute(table, 0, *players("S"), "ann")
    with pytest.raises(Conflict, match="S is still playing"):
        a_table(night, *"SXY")
    a_table(night, *"AXY")
    report_final_counts(table.match_id, FinalCounts((20, 10, 0)), "ann")
    assert points(night) == {"A": 10, "B": 5, "C": 0}


def test_a_latecomer_scores_and_a_leaver_comes_last_whatever_they_handed_back(night):
    table = a_table(night, *"ABC")
    reseating.add_latecomer(table, *players("L"), "ann")
    matches.leave(table.match_id, 0, "ann")
    report_final_counts(table.match_id, FinalCounts((25, 0, 5, 10)), "ann")
    assert points(night) == {"L": 10, "C": 6.67, "B": 3.33, "A": 0}
    assert audit_problems() == []


def test_only_the_replay_counts(night):
    table = a_counted_table(night, A=20, B=10, C=0)
    again = reseating.replay_table(table, "ann", "A card was missing")
    assert (again.sitting, again.number, points(night)) == (1, 1, {})
    report_final_counts(again.match_id, FinalCounts((0, 10, 20)), "ann")
    assert points(night) == {"C": 10, "B": 5, "A": 0}
    with pytest.raises(Conflict, match="replayed already"):
        reseating.replay_table(table, "ann", "Twice")


def test_results_outlive_any_attempt_to_delete_their_player_night_or_season(night, admin_client):
    a_counted_table(night, A=20, B=10, C=0)
    for thing in (*players("A"), night, night.season):
        with pytest.raises(ProtectedError):
            thing.delete()
        answer = admin_client.post(f"/admin/league/{thing._meta.model_name}/{thing.pk}/delete/", {"post": "yes"})
        assert "can't be deleted" in unescape(answer.text)
    assert points(night) == {"A": 10, "B": 5, "C": 0}
