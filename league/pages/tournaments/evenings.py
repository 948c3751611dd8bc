"""Continuing a tournament on another evening, and who is missing when that evening comes."""

import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.errors import Conflict
from league.models import Night
from league.nights.room import Room, by_name
from league.tournaments import evenings
from league.tournaments.interludes import Interlude, cut_so_far
from league.tournaments.room import TournamentRoom
from tables.web.forms import posted
from tables.web.staff import actor, render_admin, showing_refusals, staff_page

_OFFERED = 6  # planned nights


class _DateForm(forms.Form):
    date = forms.DateField(label=gettext_lazy("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


@staff_page
def continue_later(request: HttpRequest, night_id: int) -> HttpResponse:
    """A planned night's button sends its date. With ?closing it leads back to finishing the night."""
    night = get_object_or_404(Night.objects.select_related("season"), pk=night_id)
    if not (cup := TournamentRoom.find(Room(night))):
        return redirect(night)
    if "undo" in request.POST:
        with showing_refusals(request):
            evenings.stop_continuing(night_id, actor(request))
            messages.success(request, _("The tournament is no longer continued on another evening."))
        return redirect(night)
    sent = {"date": request.POST["planned"]} if "planned" in request.POST else posted(request)
    form = _DateForm(sent, initial={"date": night.date + datetime.timedelta(weeks=1)})
    if form.is_valid():
        with showing_refusals(form):
            evenings.continue_on(night_id, form.cleaned_data["date"], actor(request))
            return redirect("night-close", night_id) if "closing" in request.GET else redirect(night)
    later = night.season.nights.filter(
        date__gt=night.date, status=Night.Status.OPEN, tournament=None, continuation=None
    )
    planned = later.exclude(tables__replaced=False).order_by("date")[:_OFFERED]
    context = {"form": form, "planned": planned, "goes_on_at": cup.goes_on_at, "problem": why_not_continue(cup)}
    return render_admin(request, "league/tournaments/continue.html", night, night=night, **context)


def why_not_continue(cup: TournamentRoom) -> str:
    try:
        evenings.check_may_continue(cup)
    except Conflict as conflict:
        return conflict.explain(_)
    return ""


def roll_call(cup: TournamentRoom, interlude: Interlude) -> dict[str, Any]:
    """On the day: those who are through and not here, and who would have their seats if it were seated now."""
    step = cup.progress.upcoming
    assert step
    here = cup.candidates(step) if interlude.through else {}
    cut = cut_so_far(cup, here)
    entitled = {player.pk for player in (*interlude.through, *interlude.level)}
    missing = [player for player in interlude.through if player.pk not in here]
    promoted = [who for who in cut.through if who not in {player.pk for player in interlude.through}] if missing else []
    return {
        "missing": [(player, interlude.stacks.get(player.pk)) for player in missing],
        "instead": by_name(cup.players[who] for who in promoted),
        "level": by_name(cup.players[who] for who in cut.tied) if not entitled.issuperset(cut.tied) else [],
        "next_in_line": interlude.reserves[: len(missing)] if missing and not promoted and not cut.tied else [],
    }
