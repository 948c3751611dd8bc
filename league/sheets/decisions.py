"""A season's scoring, weights, adjustments, guests and groups, as an export holds them.

They are a list of small JSON objects. Match records have it under the key `decisions` of the first. A results sheet has
one in each cell of a column of that name. The first says how many there are, so that a lost row is noticed.
"""

import json
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from engine import fields
from engine.errors import Refusal
from engine.rules import MAX_SEATS
from league.models import Season
from league.names import MAX_NAME_LENGTH, checked_name
from league.seasons.adjusting import MAX_REASON_LENGTH
from league.seasons.calendar import MAX_WEIGHT
from league.seasons.decisions import add_decisions
from league.seasons.decisions import withdraw_decisions as withdraw_decisions  # where the release had it
from league.sheets.grid import Grid
from league.sheets.people import People
from league.sheets.results import Found, FoundSeat, Problem, Source

KEY = "decisions"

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


def take_from_sheet(found: Found, grid: Grid) -> Grid:
    """Returns the sheet without their column."""
    pages, cells = [], []
    for page in grid.pages:
        ours = {at for row in page.rows for at, text in row.cells.items() if text.startswith('{"kind": ')}
        ours &= {at for row in page.rows for at in ours if row.cells.get(at, "").casefold() == KEY}
        cells += [(Source(page.name, row.number), row.cells.get(at, KEY)) for row in page.rows for at in ours]
        pages.append(page.without(ours) if ours else page)
    _read_all(found, [(source, text) for source, text in cells if text.casefold() != KEY])
    return grid._replace(pages=pages)


def take_from_records(found: Found) -> None:
    items = []
    for table in found.tables:
        if f'"{KEY}"' in table.record and (own := json.loads(table.record).get(KEY)):
            items += [(table.source, json.dumps(item)) for item in (own if isinstance(own, list) else [own])]
    _read_all(found, items)


def _read_all(found: Found, items: list[tuple[Source, str]]) -> None:
    try:
        read = [_read(source, text) for source, text in items]
        if read and [item["count"] for item in read if item["kind"] == "season"] != [len(read)]:
            raise Refusal(_("Its cells are missing, or have been changed."))
    except Refusal as refusal:
        message = _("What the file has under “decisions” can't be read. %(why)s Remove it to import the results alone.")
        found.problems.append(Problem(Source(), message % {"why": refusal.explain(_)}))
        return
    found.decisions, found.also_named = read, [item["who"] for item in read if "who" in item]
    note = _("The file also has weights, adjustments, guests and groups, if any. A new season takes its scoring too.")
    found.notes += [note] * bool(read)


def _read(source: Source, text: str) -> dict[str, Any]:
    try:
        data = {key: value for key, value in fields.mapping(fields.parse_json(text), KEY).items() if value is not None}
        kind = fields.one_of(data.get("kind"), "kind", _FIELDS)
        item = {name: field.clean(str(data.get(name, ""))) for name, field in _FIELDS[kind].items()}
        if kind == "season":
            places = fields.listed(data.get("place_points"), "place_points")[:MAX_SEATS]
            item["place_points"] = [f"{_POINTS.clean(str(each)):f}" for each in places]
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


def store_decisions(found: Found, season: Season, people: People, season_is_new: bool) -> dict[str, Any]:
    persons = (people.at(item["who"]) if "who" in item else None for item in found.decisions)
    items = [item | {"player": who and who.player} for item, who in zip(found.decisions, persons, strict=True)]
    return add_decisions(season, items, season_is_new)
