"""The decisions about a season that its standings rest on: how it scores, who may see it, and when it is over."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.locks import check_season_open, lock_whole_season
from league.models import Membership, Night, Season, Table
from league.money.fees import carry_fees_over
from league.seasons.starting import start_season
from league.standings.rows import Row, season_standings
from league.standings.titles import play_off_winners
from tables.facts import fact
from tables.history import record_change
from tables.matches import set_closed
from tables.models import Match
from tables.results import results_changed
from tables.settlement import settle_now

SCORING_FIELDS = ["scheme", "place_points", "attendance_points", "best_nights"]


@transaction.atomic
def change_scoring(proposed: Season, by: str) -> None:
    """Save the scoring fields of this season, and no others."""
    check_season_open(Season.objects.lock(proposed.pk))
    proposed.save(update_fields=SCORING_FIELDS)
    record_change(by, fact("scoring_changed", season=proposed))
    results_changed()


@transaction.atomic
def set_published(season: Season, published: bool, by: str) -> None:
    Season.objects.filter(pk=season.pk).update(published=published)
    record_change(by, fact("season_published" if published else "season_made_private", season=season))


def leaders(season: Season) -> list[Row]:
    """Once the season is closed, these are its champions: whoever leads on points, unless a play-off has decided."""
    rows = season_standings(season)
    return play_off_winners(season, rows) or [row for row in rows if row.rank == 1]


@transaction.atomic
def close_season(season_id: int, by: str) -> None:
    """Close the nights that were played and cancel the rest, so that no result can change."""
    season = lock_whole_season(season_id)
    check_season_open(season)
    tables = Table.objects.filter(night__season=season)
    matches = set_closed(tables.filter(match__closed=False).values_list("match", flat=True), True)
    if playing := tables.filter(match__status=Match.Status.PLAYING).select_related("night").first():
        message = _("%(table)s of %(night)s is still playing. Finish or void it first.")
        raise Conflict(message, table=playing.title, night=playing.night)
    settle_now(match.pk for match in matches if not match.settled)
    still_open = season.nights.filter(status=Night.Status.OPEN)
    still_open.filter(pk__in=tables.values("night")).update(status=Night.Status.CLOSED)
    still_open.update(status=Night.Status.CANCELLED, cancelled_by_closing=True, sequence=F("sequence") + 1)
    Season.objects.filter(pk=season_id).update(closed=True)
    record_change(by, fact("season_closed", season=season))
    results_changed()


@transaction.atomic
def reopen_season(season: Season, by: str) -> None:
    """The nights that its closing cancelled are on again. Those played stay closed until each is reopened."""
    Season.objects.filter(pk=season.pk).update(closed=False)
    cancelled = season.nights.filter(cancelled_by_closing=True)
    cancelled.update(status=Night.Status.OPEN, cancelled_by_closing=False, sequence=F("sequence") + 1)
    record_change(by, fact("season_reopened", season=season))
    results_changed()


@transaction.atomic
def start_next_season(last: Season, name: str, by: str) -> Season:
    """With the same rules, scoring, groups and fees, but private until it is published."""
    season = start_season(name, by, last.rules)
    for field in (*SCORING_FIELDS, "group_best"):
        setattr(season, field, getattr(last, field))
    season.save(update_fields=[*SCORING_FIELDS, "group_best"])
    carry_fees_over(last, season)
    grouped = last.memberships.exclude(group="").values_list("player", "group")
    Membership.objects.bulk_create([Membership(season=season, player_id=pk, group=group) for pk, group in grouped], 500)
    return season
