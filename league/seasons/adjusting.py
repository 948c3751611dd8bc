"""Adding or taking points by hand."""

from decimal import Decimal

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.locks import check_season_open, lock_players
from league.models import Adjustment, Night, Player, Season
from league.names import checked_name
from tables.facts import fact
from tables.history import record_change, require_reason
from tables.models import Match
from tables.results import results_changed

MAX_REASON_LENGTH = 200


@transaction.atomic
def add_adjustment(
    season_id: int, player: Player, points: Decimal, reason: str, by: str, night: Night | None = None
) -> Adjustment:
    season = Season.objects.lock(season_id)
    check_season_open(season)
    if night and night.season_id != season_id:
        raise Refusal(_("The night of %(night)s is not in %(season)s."), night=night, season=season)
    if not points:
        raise Refusal(_("Give the points to add, or with a minus sign the points to take."))
    require_reason(reason)
    lock_players([player])
    played = season.nights.filter(tables__match__status=Match.Status.FINISHED)
    adjustment = season.adjustments.create(
        player=player,
        night=night,
        points=points,
        reason=checked_name(reason, MAX_REASON_LENGTH),
        counts_from=None if night else played.aggregate(latest=Max("date"))["latest"],
    )
    _record("adjusted", adjustment, by)
    return adjustment


@transaction.atomic
def withdraw_adjustment(season_id: int, adjustment_id: int, by: str) -> bool:
    """Returns whether it was still there."""
    season = Season.objects.lock(season_id)
    check_season_open(season)
    if adjustment := season.adjustments.filter(pk=adjustment_id).first():
        adjustment.delete()
        _record("adjustment_withdrawn", adjustment, by)
    return bool(adjustment)


def _record(kind: str, adjustment: Adjustment, by: str) -> None:
    told = fact(kind, player=adjustment.player, season=adjustment.season, points=f"{adjustment.points:+.2f}")
    record_change(by, told, adjustment.reason)
    results_changed()
