"""A season's scoring, weights, adjustments, guests and groups in and out of files, so that it imports back whole.

They are a list of small JSON objects. Match records have it under the key `decisions` of the first. A results sheet has
one in each cell of a column of that name. The first says how many there are, so that a lost row is noticed.
"""

import datetime
import json
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from engine import fields
from engine.errors import Refusal
from engine.rules import MAX_SEATS
from league.models import Adjustment, Membership, Night, Player, Season
from league.names import MAX_NAME_LENGTH, checked_name, name_key
from league.seasons.adjusting import MAX_REASON_LENGTH
from league.seasons.calendar import MAX_WEIGHT
from league.sheets.grid import Grid, Row
from league.sheets.people import People
from league.sheets.results import Found, FoundSeat, Problem, Source

KEY = "decisions"

_SCORING = ("scheme", "place_points", "attendance_points", "best_nights", "group_best")
_COUNT = forms.IntegerField(required=False, min_value=1, max_value=1000)
_DATE = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
_POINTS = forms.DecimalField(max_digits=6, decimal_places=2)
_FIELDS: dict[str, dict[str, forms.Field]] = {
    "season": {
        "count": forms.IntegerField(),
        "scheme": forms.ChoiceField(choices=Season.Scheme),
        "attendance_points": forms.DecimalField(min_value=0, max_digits=6, decimal_places=2),
        "best_nights": _COUNT,
        "group_best": _COUNT,
    },
    "night": {
        "date": forms.DateField(input_formats=["%Y-%m-%d"]),
        "weight": forms.DecimalField(min_value=0, max_value=MAX_WEIGHT, decimal_places=2),
    },
    "member": {"guest": forms.BooleanField(required=False), "group": forms.CharField(required=False)},
    "adjustment": {
        "points": forms.DecimalField(max_digits=8, decimal_places=2),
        "reason": forms.CharField(),
        "date": _DATE,
        "counts_from": _DATE,
    },
}


def decisions_of(season: Season) -> list[dict[str, Any]]:
    """Nothing for a season that has decided nothing."""

    def who(player: Player) -> dict[str, str]:
        return {"player": player.label if len(player.label) <= MAX_NAME_LENGTH else player.name, "id": str(player.pk)}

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


def in_cells(items: list[dict[str, Any]]) -> list[str]:
    return [json.dumps(item, ensure_ascii=False) for item in items]


def take_from_sheet(found: Found, grid: Grid) -> Grid:
    """Returns the sheet without their column."""
    pages, cells = [], []
    for page in grid.pages:
        ours = {at for row in page.rows for at, text in row.cells.items() if text.startswith('{"kind": ')}
        ours &= {at for row in page.rows for at, text in row.cells.items() if text.casefold() == KEY} if ours else set()
        if ours:
            cells += [
                (Source(page.name, row.number), row.cells[at])
                for row in page.rows
                for at in ours & row.cells.keys()
                if row.cells[at].casefold() != KEY
            ]
            rest = (
                Row(row.number, {at: text for at, text in row.cells.items() if at not in ours}) for row in page.rows
            )
            page = page._replace(rows=[row for row in rest if row.cells])
        pages.append(page)
    read_decisions(found, cells)
    return grid._replace(pages=pages)


def take_from_records(found: Found) -> None:
    items = []
    for table in found.tables:
        if f'"{KEY}"' in table.record and (own := json.loads(table.record).get(KEY)):
            items += [(table.source, json.dumps(item)) for item in (own if isinstance(own, list) else [own])]
    read_decisions(found, items)


def read_decisions(found: Found, items: list[tuple[Source, str]]) -> None:
    found.decisions, found.also_named = [], []
    if not items:
        return
    try:
        read = [_read(source, text) for source, text in items]
        if [item["count"] for item in read if item["kind"] == "season"] != [len(read)]:
            raise Refusal(_("Its cells are missing, or have been changed."))
    except Refusal as refusal:
        message = _("What the file has under “decisions” can't be read. %(why)s Remove it to import the results alone.")
        found.problems.append(Problem(Source(), message % {"why": refusal.explain(_)}))
        return
    found.decisions, found.also_named = read, [item["who"] for item in read if "who" in item]
    note = _("The file also has weights, adjustments, guests and groups, if any. A new season takes its scoring too.")
    found.notes += [] if note in found.notes else [note]


def _read(source: Source, text: str) -> dict[str, Any]:
    try:
        data = fields.mapping(fields.parse_json(text), KEY)
        kind = fields.one_of(data.get("kind"), "kind", _FIELDS)
        item = {name: field.clean(_as_typed(data.get(name))) for name, field in _FIELDS[kind].items()}
        if kind == "season":
            places = fields.listed(data.get("place_points"), "place_points")[:MAX_SEATS]
            item["place_points"] = [f"{_POINTS.clean(_as_typed(each)):f}" for each in places]
        elif kind != "night":
            name = checked_name(fields.text(data.get("player"), "player"))
            item["who"] = FoundSeat(source, name, 0, player_id=fields.text(data.get("id"), "id"))
            words, longest = ("group", MAX_NAME_LENGTH) if kind == "member" else ("reason", MAX_REASON_LENGTH)
            item[words] = item[words] and checked_name(item[words], longest)
    except ValidationError as error:
        raise Refusal("%(why)s", why=" ".join(error.messages)).at(str(source)) from None
    except Refusal as refusal:
        raise refusal.at(str(source)) from None
    return item | {"kind": kind}


def _as_typed(value: object) -> str:
    return "" if value is None else str(value)


def store_decisions(found: Found, season: Season, people: People, season_is_new: bool) -> dict[str, Any]:
    """Add what the season lacks, and change nothing that it has decided. Returns the ids of what is new."""

    def of_kind(kind: str) -> Iterator[tuple[dict[str, Any], Player | None]]:
        for item in found.decisions:
            if item["kind"] == kind:
                yield item, person.player if "who" in item and (person := people.at(item["who"])) else None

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
