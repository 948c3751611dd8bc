"""Setting the rules of a season or a night. A match keeps those it started with."""

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Refusal
from engine.rules import Rules
from league.locks import check_season_open, lock_open_night
from league.models import Season
from tables.facts import fact
from tables.history import record_change


@transaction.atomic
def set_season_rules(season_id: int, rules: Rules, by: str) -> None:
    season = Season.objects.lock(season_id)
    check_season_open(season)
    for night in season.nights.exclude(rule_changes={}):  # one saved by an earlier version holds only what differed
        try:
            rules.changed(night.rule_changes)
        except Refusal as refusal:
            raise refusal.at(_("With the changes made for %(night)s") % {"night": night}) from None
    season.rules_json = rules.to_json()
    season.save(update_fields=["rules_json"])
    record_change(by, fact("season_rules_changed", season=season))


@transaction.atomic
def set_night_rules(night_id: int, rules: Rules | None, by: str) -> None:
    """They are kept whole, whatever becomes of the season's. With None, the night follows its season again."""
    Season.objects.select_for_update(no_key=True, of=["self"]).get(nights=night_id)
    night = lock_open_night(night_id)
    night.rule_changes = rules.to_json() if rules else {}
    night.save(update_fields=["rule_changes"])
    record_change(by, fact("night_rules_changed", night=night))
