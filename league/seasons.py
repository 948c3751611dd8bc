"""Starting a season or a night, and knowing which is the current one."""

import datetime

from django.db import IntegrityError, transaction
from django.db.models import F, Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from engine.rules import Rules
from league.models import Night, Season
from league.names import name_key
from league.players import checked_name
from tables.models import Match

_DAWN = datetime.timedelta(hours=6)


def start_season(name: str, rules: Rules | None = None) -> Season:
    name = checked_name(name)
    try:
        with transaction.atomic():
            return Season.objects.create(name=name, rules_json=(rules or Rules()).to_json())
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


def check_season_open(season: Season) -> None:
    if season.closed:
        raise Conflict(_("The season %(name)s is closed."), name=season.name)


def open_night(season: Season, date: datetime.date) -> tuple[Night, bool]:
    """The season's night on that date, and whether it is new."""
    check_season_open(season)
    return Night.objects.get_or_create(season=season, date=date)


def club_today() -> datetime.date:
    """The small hours still belong to the evening before."""
    return (timezone.localtime() - _DAWN).date()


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
