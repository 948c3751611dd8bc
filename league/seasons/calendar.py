"""A season's calendar: planning its nights, moving or cancelling one, and the iCalendar feed.

A night keeps a date and a time on the club's clock, so 19:30 stays 19:30 when the clocks change.
"""

import datetime
from collections.abc import Mapping
from itertools import chain, islice
from typing import Any

from dateutil import rrule
from django.db import IntegrityError, models, transaction
from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.errors import Conflict, Refusal
from league.locks import check_season_open, lock_unclosed_night
from league.models import Club, Night, Season, Tournament
from league.seasons.club import club_zone
from tables.facts import fact
from tables.history import record_change
from tables.models import Match
from tables.results import results_changed

MAX_WEIGHT = 10

_MOST_NIGHTS = 400
_NIGHT_LASTS = datetime.timedelta(hours=3)
_CALENDARS_LOOK_EVERY = datetime.timedelta(hours=6)


class Repeat(models.TextChoices):
    WEEKLY = "weekly", gettext_lazy("Every week")
    FORTNIGHTLY = "fortnightly", gettext_lazy("Every second week")
    FIRST = "first", gettext_lazy("First of each month")
    LAST = "last", gettext_lazy("Last of each month")


def night_dates(weekday: int, repeat: Repeat, first: datetime.date, last: datetime.date) -> list[datetime.date]:
    """`weekday` counts from Monday as 0."""
    if repeat in (Repeat.FIRST, Repeat.LAST):
        day = rrule.weekday(weekday, 1 if repeat == Repeat.FIRST else -1)
        rule = rrule.rrule(rrule.MONTHLY, first, byweekday=day, until=last)
    else:
        rule = rrule.rrule(rrule.WEEKLY, first, byweekday=weekday, until=last)
    step = 2 if repeat == Repeat.FORTNIGHTLY else 1
    dates = [moment.date() for moment in islice(rule, 0, step * (_MOST_NIGHTS + 1), step)]
    if not dates:
        raise Refusal(_("No such day falls between these two dates."))
    if len(dates) > _MOST_NIGHTS:
        raise Refusal(_("That is more than %(most)s nights. Choose an earlier end."), most=_MOST_NIGHTS)
    return dates


@transaction.atomic
def plan_nights(season: Season, dates: list[datetime.date], starts_at: datetime.time, by: str) -> int:
    """Returns how many nights are new. One that is there already is left as it is, even if cancelled or moved."""
    check_season_open(season)
    new = sorted(set(dates) - set(chain(*season.nights.values_list("date", "planned_for"))))
    Night.objects.bulk_create([Night(season=season, date=date, starts_at=starts_at) for date in new], 500, True)
    if new:
        record_change(by, fact("nights_planned", season=season, date=new[-1]))
        results_changed()
    return len(new)


@transaction.atomic
def move_night(night_id: int, date: datetime.date, starts_at: datetime.time | None, by: str) -> None:
    """A cancelled night is on again once it has a new date or time."""
    night = lock_unclosed_night(night_id)
    old = night.date
    if (date, starts_at) == (old, night.starts_at):
        return
    _check_evenings_stay_in_order(night, date)
    if night.status == Night.Status.CANCELLED:
        set_cancelled(night_id, False, by)
    night.date, night.starts_at = date, starts_at
    night.planned_for, night.sequence = night.planned_for or old, F("sequence") + 1
    try:
        with transaction.atomic():
            night.save(update_fields=["date", "starts_at", "planned_for", "sequence"])
    except IntegrityError:
        raise Conflict(_("The season already has a night on %(date)s."), date=night) from None
    kind = "night_moved_to_time" if starts_at else "night_moved"
    record_change(by, fact(kind, night=night, old=old, new=date, time=starts_at))
    results_changed()


def _check_evenings_stay_in_order(night: Night, date: datetime.date) -> None:
    tournament = Tournament.objects.at(night).first()
    for other in [tournament.night, *(each.night for each in tournament.continuations.all())] if tournament else ():
        if other != night and (other.date < night.date) != (other.date < date):
            raise Conflict(
                _("It shares a tournament with %(night)s, and the evenings must stay in order."), night=other
            )


@transaction.atomic
def set_cancelled(night_id: int, cancelled: bool, by: str) -> None:
    night = lock_unclosed_night(night_id)
    if cancelled and night.tables.exclude(match__status=Match.Status.VOID).exists():
        raise Conflict(_("%(night)s has tables, so it can't be cancelled. Void them first."), night=night)
    night.status = Night.Status.CANCELLED if cancelled else Night.Status.OPEN
    night.cancelled_by_closing, night.sequence = False, F("sequence") + 1
    night.save(update_fields=["status", "cancelled_by_closing", "sequence"])
    record_change(by, fact("night_cancelled" if cancelled else "night_restored", night=night))
    results_changed()


@transaction.atomic
def describe_night(night_id: int, by: str, **values: Any) -> Night:
    """Set any of its weight, title, venue and note. A closed night's too: they are none of its results."""
    Season.objects.select_for_update(no_key=True, of=["self"]).get(nights=night_id)
    night = Night.objects.lock(night_id)
    if not (changes := {name: value for name, value in values.items() if value != getattr(night, name)}):
        return night
    check_season_open(night.season)
    Night.objects.filter(pk=night_id).update(sequence=F("sequence") + 1, **changes)
    if "weight" in changes:
        record_change(by, fact("night_weighted", night=night, weight=f"{changes['weight'].normalize():f}"))
    if changes.keys() - {"weight"}:
        record_change(by, fact("night_described", night=night))
    results_changed()
    return Night.objects.get(pk=night_id)


def calendar_feed(season: Season, more: Mapping[int, str] | None = None) -> bytes:
    """`more` is added to the descriptions, by night."""
    club, zone = Club.current(), club_zone()
    import icalendar  # noqa: PLC0415  (slow to load, and seldom needed)

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Newmarket League//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", icalendar.vText(" · ".join(filter(None, [club.name, season.name]))))
    calendar.add("refresh-interval", icalendar.vDuration(_CALENDARS_LOOK_EVERY), {"value": "DURATION"})
    with translation.override(club.language):
        heading = club.name or _("Newmarket")
    cup_name = Coalesce("tournament__name", "continuation__tournament__name")
    for night in season.nights.annotate(cup_name=cup_name).order_by("date"):
        note = "\n".join(filter(None, [night.note, (more or {}).get(night.pk)]))
        event = icalendar.Event()
        event.add("uid", night.uid)
        event.add("sequence", night.sequence)
        event.add("dtstamp", timezone.now())
        event.add("summary", f"{heading}: {night.title or night.cup_name or season.name}")
        event.add("status", "CANCELLED" if night.status == Night.Status.CANCELLED else "CONFIRMED")
        for name, text in (("location", night.venue), ("description", note)):
            if text:
                event.add(name, text)
        if night.starts_at:
            start = datetime.datetime.combine(night.date, night.starts_at, zone)
            event.add("dtstart", start.astimezone(datetime.UTC))
            event.add("duration", _NIGHT_LASTS)
        else:
            event.add("dtstart", night.date)
        calendar.add_component(event)
    return calendar.to_ical()
