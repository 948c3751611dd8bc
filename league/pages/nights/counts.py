"""The final counts of all a night's tables on one page, to be typed from their sheets without touching the mouse."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.cards import face
from engine.events import FinalCounts
from engine.fields import MAX_COUNT
from league.models import Night, Table
from league.nights.room import Room
from tables.between_rounds import counting_state
from tables.pages.scorer_data import storage_key
from tables.reporting import report_final_counts
from tables.web.staff import actor, render_admin, showing_refusals, staff_page


class CountsForm(forms.Form):
    """One table's. It is bound only if something was typed in it."""

    def __init__(self, request: HttpRequest, table: Table) -> None:
        prefix = str(table.match_id)
        typed = any(text.strip() for name, text in request.POST.dict().items() if name.startswith(f"{prefix}-"))
        super().__init__(request.POST if typed else None, prefix=prefix, use_required_attribute=False)
        self.table, self.state, self.store = table, counting_state(table.match), storage_key(table.match)
        labels = table.match.labels[: self.state.seats]
        for seat, label in enumerate(labels):
            named = _("%(name)s (left, and handed back)") % {"name": label} if seat in self.state.leavers else label
            self.fields[f"chips{seat}"] = _count(f"{seat + 1}. {named}")
        horses = {horse: _("On %(horse)s") % {"horse": face(horse)} for horse in self.state.pots}
        for name, label in (horses if self.state.opening else {"horses": _("Left on the horses")}).items():
            self.fields[name] = _count(label, required=False)
        for seat, label in enumerate(labels if self.state.rules.rounds is None else ()):
            self.fields[f"place{seat}"] = _count(_("Place of %(name)s") % {"name": label}, False, min_value=1)

    def counted(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("place")]

    def places(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("place")]

    def clean(self) -> None:
        places = [self.cleaned_data.get(field.name) for field in self.places()]
        if any(places) and not all(places):
            self.add_error(None, _("Give every place, or none"))

    def counts(self) -> FinalCounts:
        typed = self.cleaned_data
        return FinalCounts(
            chips=tuple(typed[f"chips{seat}"] for seat in range(self.state.seats)),
            left_on_horses=typed.get("horses") or 0,
            places=tuple(typed[field.name] for field in self.places() if typed[field.name]) or None,
            pots={horse: typed[horse] or 0 for horse in self.state.pots} if self.state.opening else None,
        )


@staff_page
def counts_page(request: HttpRequest, night_id: int) -> HttpResponse:
    """Each table stands alone: those that add up are saved, and the others stay on the page."""
    night = get_object_or_404(Night, pk=night_id)
    room, saved, left = Room(night), 0, []
    for table in room.tables:
        form = CountsForm(request, table)
        if form.is_valid():  # also for a table that has finished meanwhile, so that a difference is shown
            with showing_refusals(form):
                report_final_counts(table.match_id, form.counts(), actor(request))
                saved += 1
                continue
        if form.is_bound or table in room.uncounted:
            left.append(form)
    if saved:
        messages.success(
            request, ngettext("%(count)s table is saved.", "%(count)s tables are saved.", saved) % {"count": saved}
        )
    if request.method == "POST" and not any(form.is_bound for form in left):
        return redirect(night)
    return render_admin(request, "league/nights/counts.html", night, night=night, forms=left)


def _count(label: str, required: bool = True, **options: Any) -> forms.Field:
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
    options = {"min_value": 0} | options
    return forms.IntegerField(label=label, required=required, max_value=MAX_COUNT, widget=widget, **options)
