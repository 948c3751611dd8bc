"""A match in the admin: its sheet, its ledger, and the screens that enter and correct results."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from engine.events import FinalCounts, RoundReport
from engine.state import MatchState
from tables.between_rounds import lines_between
from tables.history_lines import history_lines
from tables.host import links_of
from tables.models import Entry, Match
from tables.narration import announce, heading, narrate
from tables.pages.scorer_data import correction_data, scorer_data
from tables.web.staff import render_admin, staff_page

_CORRECTABLE = (RoundReport.kind, FinalCounts.kind)


class _Line(NamedTuple):
    entry: Entry
    heading: str
    text: str
    chips: list[int | None]
    after: MatchState
    correctable: bool


@staff_page
@require_safe
def match_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = _match(match_id)
    page = Paginator(match.sheet, 100).get_page(request.GET.get("page"))
    return render_admin(
        request,
        "tables/pages/match.html",
        match.title,
        match=match,
        state=match.state,
        page=page,
        lines=[_line(match, entry) for entry in page],
        between=[
            (line.slug, announce(line.kind, line.seat, line.after, match.labels), line.entry)
            for line in lines_between(match)
            if line.entry or match.status == Match.Status.PLAYING
        ],
        history=history_lines(match.changes.all()[:100]),
        changeable=not (match.closed or match.carried_on) and match.status != Match.Status.VOID,
    )


@staff_page
@require_safe
@ensure_csrf_cookie
def score_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = _match(match_id)
    return render_admin(request, "tables/pages/score.html", match.title, match=match, data=scorer_data(match))


@staff_page
@require_safe
@ensure_csrf_cookie
def correct_page(request: HttpRequest, match_id: int, entry_id: int) -> HttpResponse:
    match = _match(match_id)
    entry = get_object_or_404(match.sheet, pk=entry_id, kind__in=_CORRECTABLE)
    if entry.kind == FinalCounts.kind and (page := links_of(match).counts):
        return redirect(page)
    title = _("%(table)s: a correction") % {"table": match.title}
    return render_admin(request, "tables/pages/score.html", title, match=match, data=correction_data(match, entry))


def _match(match_id: int) -> Match:
    return get_object_or_404(Match.objects.prefetch_related("seats", "kept"), pk=match_id)


def _line(match: Match, entry: Entry) -> _Line:
    step, labels = entry.step(match.rules), match.labels
    known = step.after.chips if step.after.chips_known else ()
    chips = [known[seat] if seat < len(known) else None for seat in range(len(labels))]
    correctable = entry.kind in _CORRECTABLE and bool(known) and not match.dealt
    return _Line(entry, heading(entry.kind, entry.round), narrate(step, labels), chips, step.after, correctable)
