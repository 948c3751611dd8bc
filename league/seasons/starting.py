"""Starting a season or a night, and finding a season by its name."""

import datetime
from itertools import chain, count

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.rules import Rules
from league.locks import check_season_open
from league.models import Night, Season
from league.names import checked_name, name_key
from league.seasons.current import club_today
from tables.facts import fact
from tables.history import record_change
from tables.results import results_changed


def start_season(name: str, by: str, rules: Rules | None = None) -> Season:
    name = checked_name(name)
    check_name_free(name)
    try:
        with transaction.atomic():
            season = Season.objects.create(name=name, rules_json=(rules or Rules()).to_json())
            record_change(by, fact("season_started", season=season))
            results_changed()
            return season
    except IntegrityError:
        raise Conflict(_("There is already a season called %(name)s."), name=name) from None


def check_name_free(name: str, of: Season | None = None) -> None:
    """Two names that differ only in case or spacing are one name."""
    if (other := find_season(name)) and other != of:
        raise Conflict(_("There is already a season called %(name)s."), name=other.name)


def free_season_name() -> str:
    """This year's, or failing that next year's or a numbered one."""
    today, taken = club_today(), {name_key(name) for name in Season.objects.values_list("name", flat=True)}
    this_year, next_year = (_("Season %(year)s") % {"year": today.year + ahead} for ahead in (0, 1))
    names = chain([this_year], [next_year] * (today.month > 10), (f"{this_year} ({number})" for number in count(2)))
    return next(name for name in names if name_key(name) not in taken)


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
