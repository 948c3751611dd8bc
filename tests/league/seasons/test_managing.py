import datetime

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from engine.errors import Conflict
from engine.rules import Rules
from league.models import Season
from league.seasons.calendar import set_cancelled
from league.seasons.managing import close_season, reopen_season
from league.seasons.starting import start_season
from league.standings.outcomes import scoring_of
from league.standings.rows import season_standings
from tables import matches
from tests.club import a_counted_table, a_night, a_table, players

pytestmark = pytest.mark.django_db

BY_PLACE = {"scheme": "by_place", "place_points": "7, 5.5 3", "attendance_points": "1", "best_nights": "4"}


@pytest.fixture
def season():
    season = start_season("Autumn", "ann", Rules(rounds=5))
    a_counted_table(a_night(season), Ann=12, Bo=12, Cy=5)
    return season


def points():
    return [str(row.points) for row in season_standings(Season.objects.get())]


def test_a_change_of_scheme_is_shown_before_it_is_saved(season, admin_client):
    url = reverse("season-scoring", args=[season.pk])
    shown = admin_client.post(url, BY_PLACE)
    assert "7.25was 7.50" in strip_tags(shown.text)
    admin_client.post(url, BY_PLACE | {"best_nights": "5", "save": shown.context["previewed"]})
    assert points() == ["7.50", "7.50", "0.00"]
    admin_client.post(url, BY_PLACE | {"save": shown.context["previewed"]})
    assert points() == ["7.25", "7.25", "4.00"]


@pytest.mark.parametrize("typed", ["", "7, five", "NaN", "1 " * 9, "1e30"])
def test_points_by_place_must_be_a_short_list_of_numbers(season, admin_client, typed):
    answer = admin_client.post(reverse("season-scoring", args=[season.pk]), BY_PLACE | {"place_points": typed})
    assert list(answer.context["form"].errors) == ["place_points"]


def test_closing_names_the_champions_locks_the_results_and_cancels_what_was_not_played(season, admin_client):
    a_night(season, datetime.date(2026, 10, 9))
    page = admin_client.post(reverse("season-close", args=[season.pk]), follow=True)
    assert [row.player for row in page.context["champions"]] == ["Ann", "Bo"]
    assert list(season.nights.values_list("status", flat=True)) == ["cancelled", "closed"]
    with pytest.raises(Conflict, match="closed"):
        matches.void(season.nights.last().tables.get().match_id, "ann", "too late")
    admin_client.post(reverse("season-reopen", args=[season.pk]))
    assert not Season.objects.get().closed


def test_a_season_with_a_table_playing_cannot_be_closed(season):
    table = a_table(season.nights.get(), "Di", "Ed", "Flo")
    with pytest.raises(Conflict, match=r"Table 2.* still playing"):
        close_season(season.pk, "ann")
    table.match.refresh_from_db()
    assert not table.match.closed


def test_the_next_season_starts_private_with_the_same_rules_and_points(season, admin_client):
    Season.objects.update(scheme="by_place", place_points=["3"], attendance_points=2, best_nights=6, published=True)
    admin_client.post(reverse("season-next", args=[season.pk]), {"name": "Winter"})
    winter, autumn = Season.objects.all()
    assert (winter.rules, scoring_of(winter), winter.published) == (autumn.rules, scoring_of(autumn), False)


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("7,5 5 3,5 1", ["7.5", "5", "3.5", "1"]),
        ("7,5; 5", ["7.5", "5"]),
        ("7,5,3,1", ["7", "5", "3", "1"]),
        ("7.5, 5, -1", ["7.5", "5", "-1"]),
        ("7,5", None),
        ("7,5, 3, 1", None),
        ("7,5,3 1", None),
    ],
)
def test_commas_in_points_by_place_are_understood_or_asked_about(season, admin_client, typed, places):
    form = admin_client.post(reverse("season-scoring", args=[season.pk]), BY_PLACE | {"place_points": typed})
    assert form.context["form"].cleaned_data.get("place_points") == places
    assert ("Do these commas" in form.text) == (places is None)


def test_reopening_brings_back_the_nights_that_closing_cancelled_and_no_others(season):
    a_night(season, datetime.date(2026, 10, 9))
    set_cancelled(a_night(season, datetime.date(2026, 10, 16)).pk, True, "ann")
    close_season(season.pk, "ann")
    reopen_season(season, "ann")
    assert list(season.nights.values_list("status", flat=True)) == ["cancelled", "open", "closed"]


def test_the_preview_of_a_merge_says_whose_ranks_and_titles_change(season, admin_client):
    a_counted_table(a_night(season, datetime.date(2026, 10, 9)), Cyril=12, Di=10, Ann=8)
    a_counted_table(a_night(season, datetime.date(2026, 10, 16)), Cy=10, Bo=10, Ann=10)
    close_season(season.pk, "ann")
    before, (cyril, cy) = points(), players("Cyril", "Cy")
    page = admin_client.post(f"/admin/players/{cyril.pk}/merge/", {"kept": cy.pk})
    assert "The title changes hands. Now: Bo. After the merge: Cy." in page.text
    assert page.context["preview"]["effects"][0].ranks == [("Cy", 4, 1), ("Bo", 1, 2), ("Ann", 2, 3), ("Di", 5, 4)]
    assert points() == before
