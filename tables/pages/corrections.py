"""The admin's forms for what goes wrong at a table: an undo, a recount, the wrong rules, a void."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.cards import face
from engine.events import Recount, RoundReport
from engine.fields import MAX_COUNT
from tables import corrections, matches
from tables.history import MAX_REASON_LENGTH
from tables.models import Match
from tables.narration import heading, narrate
from tables.restarting import correct_rules
from tables.rules.form import RulesForm
from tables.web.forms import posted
from tables.web.staff import actor, organiser_page, render_admin, showing_refusals, staff_page


class ReasonForm(forms.Form):
    """These fields, and then the reason."""

    def __init__(self, request: HttpRequest, needs_reason: bool, **fields: forms.Field) -> None:
        super().__init__(posted(request))
        label = gettext_lazy("Reason") if needs_reason else gettext_lazy("Reason (optional)")
        reason = forms.CharField(label=label, max_length=MAX_REASON_LENGTH, required=needs_reason)
        self.fields.update(fields, reason=reason)


def match_form_page(
    request: HttpRequest,
    match: Match,
    form: forms.Form,
    action: str,
    about: str,
    do: Callable[[dict[str, Any]], Any],
    **look: bool,
) -> HttpResponse:
    """Show the form, or `do` what it asks. That may return another match to go on to."""
    if form.is_valid():
        with showing_refusals(form):
            outcome = do(form.cleaned_data)
            messages.success(request, _("Done. The match's history has it."))
            return redirect(outcome if isinstance(outcome, Match) else match)
    context = {"form": form, "action": action, "about": about, "back": match.get_absolute_url()}
    return render_admin(request, "admin/form.html", match.title, **context, **look)


def seat_field(match: Match, label: str) -> forms.Field:
    choices = [(seat.number, seat.name) for seat in match.seats.all()]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, widget=forms.RadioSelect)


@staff_page
def undo(request: HttpRequest, match_id: int, entry_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    entry = get_object_or_404(match.entries, pk=entry_id)
    return match_form_page(
        request,
        match,
        ReasonForm(request, needs_reason=False),
        _("Undo round %(number)s") % {"number": entry.round} if entry.kind == RoundReport.kind else _("Undo it"),
        f"{heading(entry.kind, entry.round)}: {narrate(entry.step(match.rules), match.labels)}",
        lambda data: corrections.undo_last(match_id, entry_id, actor(request), data["reason"]),
    )


@staff_page
def recount(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    state = match.state
    stacks = {f"seat{seat}": _count(label, state.chips[seat]) for seat, label in enumerate(match.labels)}
    pots = {horse: _count(_("On %(horse)s") % {"horse": face(horse)}, pot) for horse, pot in state.pots.items()}

    def record(data: dict[str, Any]) -> None:
        chips = tuple(data[name] for name in stacks)
        counted = Recount(chips, {horse: data[horse] for horse in pots}, data["miscount"])
        corrections.recount(match_id, counted, actor(request), data["reason"])

    about = _("Enter what is really on the table. It should add up to %(total)s.")
    total = sum(state.chips) + sum(state.pots.values())
    form = ReasonForm(request, True, **stacks, **pots)
    label = _("If it doesn't add up, keep it as written")
    form.fields["miscount"] = forms.BooleanField(label=label, required=False)
    return match_form_page(request, match, form, _("Record a recount"), about % {"total": total}, record, counts=True)


@organiser_page
def rules(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    names = ["chips", "ante", "bet", *(["rounds"] if match.rules.rounds else [])]
    form = ReasonForm(request, True, **{name: deepcopy(RulesForm.base_fields[name]) for name in names})
    for name in names:
        field = form.fields[name]
        field.initial, field.required, field.help_text = getattr(match.rules, name), True, ""

    def correct(data: dict[str, Any]) -> None:
        correct_rules(match_id, {name: data[name] for name in names}, actor(request), data["reason"])

    about = _("Say what this table really played with. Whatever has been entered is worked out again.")
    return match_form_page(request, match, form, _("Correct the rules"), about, correct, counts=True)


@staff_page
def void(request: HttpRequest, match_id: int) -> HttpResponse:
    return match_form_page(
        request,
        get_object_or_404(Match, pk=match_id),
        ReasonForm(request, needs_reason=True),
        _("Void the match"),
        _("It stays on record but counts for nobody, and its transfers are reversed. This can't be undone."),
        lambda data: matches.void(match_id, actor(request), data["reason"]),
        for_good=True,
    )


def _count(label: str, booked: int) -> forms.Field:
    return forms.IntegerField(label=label, initial=booked, min_value=0, max_value=MAX_COUNT)
