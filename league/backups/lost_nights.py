"""What a restore would lose, as when the club has played on since a stand-in took its copy."""

import datetime

from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.models import Table
from tables.models import Match

_MOST_NAMED = 12


class NightsWouldBeLost(Conflict):
    def __init__(self, lost: list[datetime.date], only_in_backup: list[datetime.date]) -> None:
        super().__init__(_("Results that this backup lacks would be lost, from: %(nights)s."), nights=_named(lost))
        self.only_in_backup = _named(only_in_backup)


def check_no_night_is_lost(club: Database, backup: Database) -> None:
    ours, theirs = _results_in(club), _results_in(backup)
    if lost := _nights_of(ours, lacking_from=theirs):
        raise NightsWouldBeLost(lost, _nights_of(theirs, lacking_from=ours))


def _results_in(database: Database) -> dict[datetime.datetime, datetime.date]:
    """A match is known by the moment it was opened, since two copies of a club give the same ids to different ones."""
    finished = Table.objects.using(database.alias).filter(match__status=Match.Status.FINISHED)
    return dict(finished.values_list("match__opened_at", "night__date"))


def _nights_of(
    results: dict[datetime.datetime, datetime.date], lacking_from: dict[datetime.datetime, datetime.date]
) -> list[datetime.date]:
    return sorted({date for opened, date in results.items() if opened not in lacking_from}, reverse=True)


def _named(dates: list[datetime.date]) -> str:
    return ", ".join([*map(date_format, dates[:_MOST_NAMED]), *["…"] * (len(dates) > _MOST_NAMED)])
