"""The club's name, language and clock."""

import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from league.models import Club, Night
from league.names import checked_name
from tables.facts import fact
from tables.history import record_change
from tables.results import results_changed


def club_zone() -> datetime.tzinfo:
    """The environment's, or else the one set in the admin, or else the computer's."""
    if not settings.TIME_ZONE_IS_FIXED and (name := Club.current().time_zone):
        return ZoneInfo(name)
    return timezone.get_default_timezone()


@transaction.atomic
def set_club(name: str, language: str, time_zone: str, by: str) -> None:
    if time_zone != Club.current().time_zone:
        Night.objects.exclude(starts_at=None).update(sequence=F("sequence") + 1)  # each is now at another moment
    values = {"name": name and checked_name(name), "language": language, "time_zone": time_zone}
    Club.objects.update_or_create(pk=1, defaults=values)
    record_change(by, fact("club_changed"))
    results_changed()
