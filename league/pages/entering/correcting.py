"""Correcting a table's final chips, on the form that they were typed in."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.counting import MOST_LEFT, Tally
from engine.events import FinalCounts
from league.models import Table
from league.pages.entering.table_form import TableForm, answer_for
from league.pages.posted import posted_numbers
from tables.corrections import correct_final_counts
from tables.history import MAX_REASON_LENGTH
from tables.settlement import settle_now
from tables.web.forms import posted
from tables.web.staff import actor, render_admin, showing_refusals, staff_page


@staff_page
def correction_page(request: HttpRequest, match_id: int) -> HttpResponse:
    """A table that has no final chips yet is sent on to where they are entered."""
    table = get_object_or_404(Table.objects.select_related("match", "night"), match=match_id)
    match, entry = table.match, table.match.sheet.filter(kind=FinalCounts.kind).first()
    if not entry:
        return redirect(reverse("night-counts", args=[table.night_id], query={"from": match_id}))
    stored, before = entry.event, entry.before(match.rules)
    assert isinstance(stored, FinalCounts)
    form = TableForm(
        posted(request), str(match_id), match.rules, table, before, initial=_typed(stored, before.handed_out)
    )
    reason, seen = request.POST.get("reason", "")[:MAX_REASON_LENGTH], [*posted_numbers(request, "entry"), entry.pk][0]
    if form.is_valid() and not form.ask(None):
        with showing_refusals(form):
            counts, why = form.written().final_counts(before.handed_out), reason.strip() or _("Typed wrongly")
            saved = correct_final_counts(match_id, counts, actor(request), why, seen=seen)
            settle_now([match_id])
            told = (
                _("%(table)s is saved.") if saved.is_new else _("%(table)s already reads so, and nothing was changed.")
            )
            messages.success(request, told % {"table": match.title})
            return redirect(table.night)
    context = {"table": form, "match": match, "entry": entry, "reason": reason, "script": {"mostLeft": MOST_LEFT}}
    return render_admin(request, "league/entering/correction.html", _("Correct the final chips"), **context)


def _typed(counts: FinalCounts, handed_out: int) -> dict[str, Any]:
    chips, pots = counts.chips or (), dict(counts.pots or {})
    typed: dict[str, Any] = {f"chips{seat}": held for seat, held in enumerate(chips)} | pots
    typed |= {f"place{seat}": place for seat, place in enumerate(counts.places or ())}
    sums = answer_for(Tally([*chips, *pots.values()], handed_out))
    return typed | {"answer": f"{'keep' if counts.miscount else 'horses'} {sums}"}
