"""Which day, season and night it is for the club."""

import datetime
from typing import Any

from django.db.models import Count, Max, Min, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from league.models import Import, Night, Season
from league.seasons.club import club_zone
from tables.models import Match

DAWN = datetime.timedelta(hours=6)

# With no night planned, a season is in progress for this long after its last. An imported one is usually history.
_LONGEST_BREAK, _LONGEST_BREAK_IF_IMPORTED = datetime.timedelta(days=120), datetime.timedelta(days=21)


def club_today() -> datetime.date:
    """The small hours still belong to the evening before."""
    return (_now() - DAWN).date()


def current_season(published: bool = False) -> Season | None:
    """The season in progress; failing that, the next to begin; failing that, the one that was played last."""
    today, held = _now().date(), Q(nights__status__in=[Night.Status.OPEN, Night.Status.CLOSED])
    imports = Import.objects.filter(season=OuterRef("pk"), undone_at=None).exclude(last_date=None)
    seasons = (Season.objects.filter(published=True) if published else Season.objects.all()).annotate(
        latest=Max("nights__date", filter=held & Q(nights__date__lte=today)),
        soonest=Min("nights__date", filter=held & Q(nights__date__gt=today)),
        imported=Subquery(imports.order_by("-last_date").values("last_date")[:1]),
    )

    def claim(season: Any) -> tuple[object, ...]:
        if not season.closed and not season.latest:
            return 1, today - (season.soonest or datetime.date.max), season.pk
        pause = _LONGEST_BREAK_IF_IMPORTED if season.imported == season.latest else _LONGEST_BREAK
        in_progress = not season.closed and (season.soonest or today - season.latest <= pause)
        return 2 if in_progress else 0, season.latest or datetime.date.min, not season.closed, season.pk

    return max(seasons, key=claim, default=None)


def season_for(date: datetime.date) -> Season | None:
    """The open season that a night on this date belongs in: one that has that night, or nights on both sides of it."""
    current = current_season()
    seasons = Season.objects.filter(closed=False).annotate(
        has_it=Count("nights", filter=Q(nights__date=date)), first=Min("nights__date"), last=Max("nights__date")
    )

    def claim(season: Any) -> tuple[object, ...]:
        return season.has_it, bool(season.first and season.first <= date <= season.last), season == current, season.pk

    return max(seasons, key=claim, default=None)


def open_tonight() -> QuerySet[Night]:
    """A night that was left open stops being tonight at dawn."""
    now = _now()
    return Night.objects.filter(status=Night.Status.OPEN, date__range=((now - DAWN).date(), now.date()))


def current_night() -> Night | None:
    """Tonight; or failing that, the last night that still has a table playing."""
    playing = Night.objects.filter(status=Night.Status.OPEN, tables__match__status=Match.Status.PLAYING)
    return open_tonight().select_related("season").first() or playing.select_related("season").first()


def previous_season(season: Season) -> Season | None:
    """The one that was played last before this began."""
    played = Night.objects.filter(tables__match__status=Match.Status.FINISHED)
    began = played.filter(season=season).aggregate(first=Min("date"))["first"] or datetime.date.max
    night = played.exclude(season=season).filter(date__lte=began).select_related("season").first()
    return night.season if night else None


def _now() -> datetime.datetime:
    return timezone.localtime(timezone=club_zone())
