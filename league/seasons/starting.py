"""Starting a season or a night, and finding a season by its name."""

import datetime

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.rules import Rules
from league.locks import check_season_open
from league.models import Night, Season
from league.names import checked_name, name_key
from tables.facts import fact
from tables.history import record_change
from tables.results import results_changed


def start_season(name: str, by: str, rules: Rules | None = None) -> Season:
    name = checked_name(name)
    try:
        with transaction.atomic():
            season = Season.objects.create(name=name, rules_json=(rules or Rules()).to_json())
            record_change(by, fact("season_started", season=season))
            results_changed()
            return season
    except IntegrityError:
        raise Conflict(_("There is already a season called %(name)s."), name=name) from None


def find_season(name: str) -> Season | None:
    """By its name, in any case and spacing."""
    name = checked_name(name)
    alike = [season for season in Season.objects.all() if name_key(season.name) == name_key(name)]
    return min(alike, key=lambda season: season.name != name, default=None)


def season_called(name: str) -> Season:
    if season := find_season(name):
        return season
    known = ", ".join(Season.objects.values_list("name", flat=True)[:10]) or _("none")
    raise Refusal(_("There is no season called %(name)s. The club has: %(known)s."), name=name, known=known)


def open_night(season: Season, date: datetime.date) -> tuple[Night, bool]:
    """The season's night on that date, and whether it is new."""
    check_season_open(season)
    night, is_new = Night.objects.get_or_create(season=season, date=date)
    if is_new:
        results_changed()  # the title odds count it
    return night, is_new
