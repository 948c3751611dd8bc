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
    for night in season.nights.exclude(rule_changes={}):
        try:
            rules.changed(night.rule_changes)
        except Refusal as refusal:
            raise refusal.at(_("With the changes made for %(night)s") % {"night": night}) from None
    season.rules_json = rules.to_json()
    season.save(update_fields=["rules_json"])
    record_change(by, fact("season_rules_changed", season=season))


@transaction.atomic
def set_night_rules(night_id: int, rules: Rules, by: str) -> None:
    """Only what differs is kept, so that the night follows its season in everything else."""
    Season.objects.select_for_update(no_key=True, of=["self"]).get(nights=night_id)
    night = lock_open_night(night_id)
    usual = night.season.rules.to_json()
    night.rule_changes = {key: value for key, value in rules.to_json().items() if value != usual[key]}
    night.save(update_fields=["rule_changes"])
    record_change(by, fact("night_rules_changed", night=night))
