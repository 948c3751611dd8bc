"""The page on which a paper score sheet is typed in or corrected. Its script sends the cells, and knows no rules."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie

from engine import fields
from engine.cards import face
from engine.errors import Refusal
from engine.events import Join, Leave, TimeCalled
from engine.rules import MAX_ROUNDS
from tables import between_rounds
from tables.grid import LAST_DEAL, MOST_ROWS, Grid, Typed, TypedRow, first_row, row_numbers, save_grid
from tables.host import links_of
from tables.marks import asks_bets, horse_letters
from tables.models import Match
from tables.pages.scorer_data import storage_key
from tables.web.staff import actor, render_admin, staff_page

_LONGEST_CELL = 40


@staff_page
@ensure_csrf_cookie
def grid_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.prefetch_related("seats"), pk=match_id)
    if request.method == "POST":
        try:
            return JsonResponse(_answer(request, match))
        except Refusal as refusal:
            return JsonResponse({"detail": refusal.explain(_)}, status=400)
    wanted = request.GET.get("round", "")
    first = first_row(match, int(wanted) if wanted.isdecimal() and len(wanted) < 7 else None)
    try:
        context = _context(match, first)
    except Refusal as refusal:
        context = {"refusal": refusal.explain(_)}
    return render_admin(request, "tables/pages/grid.html", match.title, match=match, **context)


def _context(match: Match, first: int) -> dict[str, Any]:
    rules, letters, between = match.rules, horse_letters(match.rules), between_rounds.lines_between(match)
    data = _checked(Grid(match, Typed(first, {}, {}, None), "")) | {
        "first": first,
        "store": storage_key(match),
        "limit": rules.rounds,
        "keys": {key: face(horse) for at, (letter, horse) in enumerate(letters.items(), 1) for key in (letter, at)},
    }
    return {
        "data": data,
        "rules": rules,
        "numbers": row_numbers(match, first),
        "earlier": first > 1 and max(first - MOST_ROWS // 2, 1),
        "asks_bets": asks_bets(rules),
        "letters": letters,
        "last_deal": bool(rules.bet) and rules.leftover == "deal_off",
        "people": [
            (line, match.labels[line.seat]) for line in between if line.seat is not None and line.after >= first - 1
        ],
        "ends": match.sheet_to_come or any(line.kind == TimeCalled.kind and line.entry for line in between),
    }


def _answer(request: HttpRequest, match: Match) -> dict[str, Any]:
    sent = fields.mapping(fields.parse_json(request.body), "The body")
    typed = _read(sent, match)
    grid = Grid(match, typed, actor(request))
    if not sent.get("save") or grid.first_slip():
        return _checked(grid)
    saved = save_grid(match.pk, typed, actor(request), fields.text(sent.get("reason", ""), "reason"))
    told = _("%(table)s is saved.") if saved.is_new else _("%(table)s already reads so, and nothing was changed.")
    messages.success(request, told % {"table": match.title})
    for note in (note for row in grid.rows.values() for note in row.notes if grid.corrects):
        messages.warning(request, note)
    home = links_of(match).home
    return {"go": home.url if home and not grid.corrects else match.get_absolute_url()}


def _checked(grid: Grid) -> dict[str, Any]:
    return {
        "rows": {number: asdict(row) for number, row in grid.rows.items()},
        "slip": grid.first_slip(),
        "corrects": grid.corrects,
        "last": grid.last,
    }


def _read(sent: dict[str, Any], match: Match) -> Typed:
    first = fields.whole(sent.get("first"), "first", 1, MAX_ROUNDS)
    if first > match.state.rounds_played + 1:
        raise Refusal(_("Rounds have been undone since this page was opened. Open it again."))
    rows, numbers = fields.mapping(sent.get("rows", {}), "rows"), [LAST_DEAL, *range(first, first + MOST_ROWS)]
    moves = {}
    for move in fields.listed(sent.get("moves", []), "moves"):
        kind = fields.one_of(fields.mapping(move, "moves").get("kind"), "kind", (Join.kind, Leave.kind))
        after = None if move.get("after") is None else fields.whole(move["after"], "after", 0, MAX_ROUNDS)
        moves[kind, fields.whole(move.get("seat"), "seat")] = after
    ends = None if sent.get("ends") is None else fields.flag(sent["ends"], "ends")
    return Typed(first, {number: _row(rows[str(number)]) for number in numbers if str(number) in rows}, moves, ends)


def _row(sent: object) -> TypedRow:
    def cells(side: str) -> dict[str, str]:
        given = fields.mapping(fields.mapping(sent, "rows").get(side, {}), side)
        return {name: fields.text(text, side)[:_LONGEST_CELL] for name, text in given.items()}

    return TypedRow(cells("cells"), cells("was"))
