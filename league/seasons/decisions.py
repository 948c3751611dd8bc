"""All that a season has decided, as a list of plain items: scoring, weights, adjustments, guests and groups.

An export carries them, so that a season imports back whole. `league.sheets.decisions` reads them from a file.
"""

import datetime
import json
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from league.models import Adjustment, Membership, Night, Player, Season
from league.names import name_key
from league.seasons.managing import SCORING_FIELDS

_SCORING = (*SCORING_FIELDS, "group_best")


def decisions_of(season: Season) -> list[dict[str, Any]]:
    """Nothing for a season that has decided nothing."""

    def who(player: Player) -> dict[str, str]:
        return {"player": player.exported_name, "id": str(player.pk)}

    items: list[dict[str, Any]] = [
        *({"kind": "night", "date": each.date, "weight": each.weight} for each in season.nights.exclude(weight=1)),
        *(
            {"kind": "member", **who(each.player), "guest": each.guest, "group": each.group}
            for each in season.memberships.select_related("player").order_by("player")
        ),
        *(
            {"kind": "adjustment", **who(each.player), "points": each.points, "reason": each.reason}
            | {"date": each.night and each.night.date, "counts_from": each.counts_from}
            for each in season.adjustments.select_related("player", "night")
        ),
    ]
    scoring = {name: getattr(season, name) for name in _SCORING}
    if not items and scoring == {name: getattr(Season(), name) for name in _SCORING}:
        return []
    return json.loads(json.dumps([{"kind": "season", "count": len(items) + 1, **scoring}, *items], default=str))


def add_decisions(season: Season, items: list[dict[str, Any]], season_is_new: bool) -> dict[str, Any]:
    """Add what the season lacks, and change nothing that it has decided. Returns what `withdraw_decisions` needs."""

    def of_kind(kind: str) -> Iterator[tuple[dict[str, Any], Player | None]]:
        return ((item, item.get("player")) for item in items if item["kind"] == kind)

    for item, _nobody in of_kind("season") if season_is_new else ():
        vars(season).update({name: item[name] for name in _SCORING})
        season.save(update_fields=_SCORING)

    nights: dict[datetime.date, Night] = {night.date: night for night in season.nights.all()}
    dates = {item["date"] for item, _player in of_kind("adjustment") if item["date"]}
    added = Night.objects.bulk_create([Night(season=season, date=date) for date in sorted(dates - nights.keys())], 500)
    nights |= {night.date: night for night in added}
    weighted = []
    for item, _nobody in of_kind("night"):
        if (night := nights.get(item["date"])) and night.weight == Decimal(1):
            night.weight = item["weight"]
            weighted.append(night)
    Night.objects.bulk_update(weighted, ["weight"], 500)

    stored = dict(season.memberships.values_list("player", "group"))
    spellings, members = {name_key(group): group for group in stored.values()}, {}
    for item, player in of_kind("member"):
        if player and player.pk not in stored:
            group = spellings.setdefault(name_key(item["group"]), item["group"])
            members[player.pk] = Membership(season=season, player=player, guest=item["guest"], group=group)

    had, adjustments = Counter(season.adjustments.values_list("player", "points", "reason", "night__date")), []
    for item, player in of_kind("adjustment"):
        same = (player.pk if player else 0, item["points"], item["reason"], item["date"])
        had[same] -= 1
        if player and had[same] < 0:
            values = {name: item[name] for name in ("points", "reason", "counts_from")}
            adjustments.append(Adjustment(season=season, player=player, night=nights.get(item["date"]), **values))
    return {
        "nights": [night.pk for night in added],
        "weighted": [night.pk for night in weighted],
        "weights": {night.pk: str(night.weight) for night in weighted},
        "memberships": [each.pk for each in Membership.objects.bulk_create(members.values(), 500)],
        "members": {each.pk: [each.guest, each.group] for each in members.values()},
        "adjustments": [each.pk for each in Adjustment.objects.bulk_create(adjustments, 500)],
    }


def withdraw_decisions(made: dict[str, Any]) -> None:
    """Those that an import made, unless the club has changed them since. Early imports kept only their ids."""
    Adjustment.objects.filter(pk__in=made.get("adjustments", ())).delete()
    for member in Membership.objects.filter(pk__in=made.get("memberships", ())):
        if made.get("members", {}).get(str(member.pk)) in (None, [member.guest, member.group]):
            member.delete()
    for night in Night.objects.filter(pk__in=made.get("weighted", ())):
        if Decimal(made.get("weights", {}).get(str(night.pk), night.weight)) == night.weight:
            Night.objects.filter(pk=night.pk).update(weight=1)
