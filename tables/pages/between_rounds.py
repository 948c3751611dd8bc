"""The admin's forms for what belongs after a round, and for deciding on what came out of step."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from engine.rules import MAX_ROUNDS
from tables import between_rounds, kept, matches
from tables.dealt import counting
from tables.models import Match
from tables.narration import announce
from tables.pages.corrections import ReasonForm, match_form_page, seat_field
from tables.web.forms import posted_numbers
from tables.web.staff import actor, showing_refusals, staff_page


def after_field(match: Match, label: str = "") -> forms.Field:
    played = match.state.rounds_played
    entered = ngettext(
        "%(count)s round has been entered. If no round is under way, type %(count)s.",
        "%(count)s rounds have been entered. If no round is under way, type %(count)s.",
        played,
    )
    return forms.IntegerField(
        label=label or _("After which round?"),
        help_text=entered % {"count": played},
        initial=between_rounds.round_being_played(match),
        min_value=0,
        max_value=MAX_ROUNDS,
        required=False,
        widget=forms.HiddenInput if match.dealt else None,
        show_hidden_initial=True,
    )


def when(form: forms.Form, name: str = "after") -> dict[str, Any]:
    """The arguments for an `after_field`. A round that was offered and not changed is only assumed."""
    if isinstance(form.fields[name].widget, forms.HiddenInput) or (after := form.cleaned_data[name]) is None:
        return {}
    return {"after": after, "assumed": name not in form.changed_data}


@staff_page
def leave(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    form = ReasonForm(request, False, seat=seat_field(match, _("Who is leaving?")), after=after_field(match))
    return match_form_page(
        request,
        match,
        form,
        _("Record a departure"),
        _("They play that round. Then their chips go back to the bank, and they are placed below everyone who stays."),
        lambda data: matches.leave(match_id, data["seat"], actor(request), data["reason"], **when(form)),
    )


@staff_page
def call_time(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    form = ReasonForm(request, needs_reason=False, after=after_field(match))
    return match_form_page(
        request,
        match,
        form,
        _("Call time"),
        counting.if_time_is_called(match) if match.dealt else _("The match ends once that round is in."),
        lambda data: matches.call_time(match_id, actor(request), data["reason"], **when(form)),
    )


@staff_page
def change(request: HttpRequest, match_id: int, which: str) -> HttpResponse:
    """Move an arrival, a departure or the call of time to another round, or undo it."""
    match = get_object_or_404(Match, pk=match_id)
    line = next((line for line in between_rounds.lines_between(match) if line.slug == which), None)
    if not line:
        if request.method == "POST":
            messages.warning(request, _("That has been undone already. Look at the match again."))
            return redirect(match)
        raise Http404
    after = forms.IntegerField(
        label=_("After which round?"), initial=line.after, min_value=0, max_value=MAX_ROUNDS, required=False
    )

    def carry_out(data: dict[str, Any]) -> None:
        if "undo" in request.POST or data["after"] is None:
            between_rounds.withdraw(match_id, line.kind, line.seat, actor(request), data["reason"])
        else:
            between_rounds.move(match_id, line.kind, line.seat, data["after"], actor(request), data["reason"])

    about = announce(line.kind, line.seat, line.after, match.labels)
    form = ReasonForm(request, needs_reason=False, after=after)
    return match_form_page(request, match, form, _("Move it"), about, carry_out, may_undo=True)


@staff_page
@require_POST
def sheet_to_come(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    with showing_refusals(request):
        if "end" in request.POST:
            after = next(iter(posted_numbers(request, "end")), None)
            matches.call_time(match_id, actor(request), after=after)
            told = _("%(table)s has ended.")
        else:
            to_come = "playing_on" not in request.POST
            matches.set_sheet_to_come(match_id, to_come, actor(request))
            told = _("%(table)s is free. Enter its result later.") if to_come else _("%(table)s plays on.")
        messages.success(request, told % {"table": match.title})
    return _back(request, match)


@staff_page
@require_POST
def decide(request: HttpRequest, match_id: int) -> HttpResponse:
    """Accept or discard what was kept. With neither button, accept all that were shown."""
    match = get_object_or_404(Match, pk=match_id)
    with showing_refusals(request):
        if discarded := posted_numbers(request, "discard"):
            done, told = kept.discard(match_id, discarded, actor(request)), _("Discarded.")
        else:
            accepted = posted_numbers(request, "accept") or posted_numbers(request, "all")
            done, told = kept.accept(match_id, accepted, actor(request)), _("Accepted. The match's history has it.")
        messages.success(request, told if done else _("That has been dealt with already."))
    return _back(request, match)


def _back(request: HttpRequest, match: Match) -> HttpResponse:
    path = request.POST.get("next", "")
    return redirect(path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else match)
