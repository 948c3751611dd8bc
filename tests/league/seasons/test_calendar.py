import datetime
from datetime import date

import icalendar
import pytest
from django.urls import reverse

from engine.errors import Conflict, Refusal
from league.seasons.calendar import Repeat, calendar_feed, move_night, night_dates, set_cancelled
from league.seasons.current import club_today
from league.seasons.starting import start_season
from tests.club import a_counted_table, a_night

pytestmark = pytest.mark.django_db

FRIDAYS = {"weekday": 4, "repeat": "weekly", "starts_at": "19:30", "first": "2026-03-21", "last": "2026-04-03"}


def events(season):
    return icalendar.Calendar.from_ical(calendar_feed(season)).walk("VEVENT")


def test_fridays_at_half_past_seven_stay_so_across_a_clock_change(admin_client):
    season = start_season("Spring; A, B", "ann")
    admin_client.post(reverse("season-plan", args=[season.pk]), FRIDAYS)
    starts = [event.start.isoformat() for event in events(season)]
    assert starts == ["2026-03-27T19:30:00+00:00", "2026-04-03T18:30:00+00:00"]
    assert events(season)[0]["summary"] == "Newmarket: Spring; A, B"


@pytest.mark.parametrize(
    ("repeat", "days"),
    [(Repeat.FORTNIGHTLY, [9, 23, 6, 20]), (Repeat.FIRST, [6]), (Repeat.LAST, [30, 27])],
)
def test_nights_may_be_fortnightly_or_monthly(repeat, days):
    assert [night.day for night in night_dates(4, repeat, date(2026, 1, 3), date(2026, 2, 28))] == days


@pytest.mark.parametrize(("last", "words"), [(date(2025, 1, 1), "No such day"), (date(2126, 1, 1), "more than 400")])
def test_a_plan_of_no_nights_or_endless_ones_is_refused(last, words):
    with pytest.raises(Refusal, match=words):
        night_dates(4, Repeat.WEEKLY, date(2026, 1, 1), last)


def test_a_moved_or_cancelled_night_stays_the_same_event(admin_client):
    season = start_season("Spring", "ann")
    admin_client.post(reverse("season-plan", args=[season.pk]), FRIDAYS)
    before = [event["uid"] for event in events(season)]
    second, first = season.nights.all()
    admin_client.post(reverse("night-move", args=[first.pk]), {"cancelled": "yes"})
    admin_client.post(reverse("season-plan", args=[season.pk]), FRIDAYS)
    admin_client.post(reverse("night-move", args=[second.pk]), {"date": "2026-04-04", "starts_at": "20:00"})
    assert [(event["uid"], event["status"], event.start.day) for event in events(season)] == [
        (before[0], "CANCELLED", 27),
        (before[1], "CONFIRMED", 4),
    ]


def test_a_night_cannot_move_onto_another_or_be_cancelled_once_played():
    night = a_night()
    a_counted_table(night, Ann=10, Bo=10, Cy=10)
    with pytest.raises(Conflict, match="already has a night"):
        move_night(night.pk, a_night(night.season, date(2026, 10, 9)).date, None, "ann")
    with pytest.raises(Conflict, match="has tables"):
        set_cancelled(night.pk, True, "ann")


def test_after_midnight_it_is_still_the_same_night(monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime.datetime(2026, 10, 3, 0, 30, tzinfo=datetime.UTC))
    assert club_today() == date(2026, 10, 2)


def test_a_moved_night_stays_moved_when_the_plan_is_extended(admin_client):
    season = start_season("Spring", "ann")
    admin_client.post(reverse("season-plan", args=[season.pk]), FRIDAYS)
    first = season.nights.last()
    for day in (28, 29):
        move_night(first.pk, date(2026, 3, day), None, "ann")
    admin_client.post(reverse("season-plan", args=[season.pk]), FRIDAYS | {"last": "2026-04-10"})
    assert [night.date.day for night in season.nights.order_by("date")] == [29, 3, 10]


def test_a_cancelled_night_that_is_moved_is_on_again(admin_client):
    night = a_night()
    set_cancelled(night.pk, True, "ann")
    url = reverse("night-move", args=[night.pk])
    admin_client.post(url, {"date": night.date, "note": "Snow"})
    assert events(night.season)[0]["status"] == "CANCELLED"
    assert "It is on again" in admin_client.post(url, {"date": "2026-10-03"}, follow=True).text
    assert events(night.season)[0]["status"] == "CONFIRMED"


def test_each_change_reaches_the_calendar_under_one_uid_whatever_the_secret_key(api, settings):
    night = a_night()
    seen = events(night.season)
    api.patch(f"/api/v1/nights/{night.pk}/", {"title": "Cup", "venue": "The Bell, upstairs", "note": "Bring\ncake"})
    seen += events(night.season)
    move_night(night.pk, date(2026, 10, 3), None, "ann")
    settings.SECRET_KEY = "that of the machine on which the backup was restored"
    seen += events(night.season)
    assert [(event["uid"], event["sequence"]) for event in seen] == [(night.uid, number) for number in range(3)]
    told = [seen[-1][name] for name in ("summary", "location", "description")]
    assert told == ["Newmarket: Cup", "The Bell, upstairs", "Bring\ncake"]


def test_the_list_of_nights_offers_to_plan_them(admin_client):
    season = start_season("Spring", "ann")
    assert reverse("season-plan", args=[season.pk]) in admin_client.get("/admin/league/night/").text
