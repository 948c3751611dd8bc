"""Which day, season and night it is for the club."""

import datetime

from django.db.models import F, Max, Q
from django.utils import timezone

from league.models import Night, Season
from tables.models import Match

DAWN = datetime.timedelta(hours=6)


def club_today() -> datetime.date:
    """The small hours still belong to the evening before."""
    return (timezone.localtime() - DAWN).date()


def current_season() -> Season | None:
    """The open season that was last played or is yet to be; failing that, the last one."""
    played = Max("nights__date", filter=Q(nights__date__lte=timezone.localdate()))
    seasons = Season.objects.annotate(played=played)
    return seasons.order_by("closed", F("played").desc(nulls_first=True), "-id").first()


def current_night() -> Night | None:
    """Tonight; or failing that, the last night that still has a table playing."""
    nights = Night.objects.filter(status=Night.Status.OPEN).select_related("season")
    tonight = nights.filter(date__range=(club_today(), timezone.localdate())).first()
    return tonight or nights.filter(tables__match__status=Match.Status.PLAYING).first()
