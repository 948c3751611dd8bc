"""The console's door: checking in, joining late and leaving."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from engine.errors import Refusal
from league.models import Night, Player
from league.names import MAX_NAME_LENGTH, checked_name
from league.nights import attendance
from league.nights.reseating import add_latecomer
from league.nights.room import Room
from league.pages.nights.console import form_page
from league.pages.posted import posted_number, posted_player
from league.players.lookup import look_up
from tables.pages.corrections import ReasonForm
from tables.web.staff import actor, showing_refusals, staff_page


@staff_page
def door(request: HttpRequest, night_id: int) -> HttpResponse:
    """What goes under the check-in box: suggestions for what is being typed, or what came of a POST."""
    night = get_object_or_404(Night, pk=night_id)
    posting = request.method == "POST"
    typed = (request.POST if posting else request.GET).get("name", "")
    try:
        answer, status = _answer(request, night, typed), 200
    except Refusal as refusal:
        answer, status = {"error": refusal.explain(_), "typed": typed[: 2 * MAX_NAME_LENGTH]}, 400
    return render(request, "league/nights/_answer.html", answer | {"night": night, "asking": posting}, status=status)


def _answer(request: HttpRequest, night: Night, typed: str) -> dict[str, Any]:
    if "out" in request.POST:
        player = posted_player(request, "out")
        attendance.check_out(night.pk, player)
        return {"told": _("%(name)s is checked out.") % {"name": player}}
    if "new" in request.POST:
        player = attendance.check_in_newcomer(night.pk, typed, actor(request), request.POST.get("tag", ""))
        return {"told": _("%(name)s has joined the club and is checked in.") % {"name": player}}
    present = set(Room(night).present)
    if "player" in request.POST:
        player = posted_player(request)
    else:
        found = look_up(checked_name(typed), list(Player.objects.all()), present)
        offer = {"found": found, "typed": typed.strip(), "present": present}
        if request.method != "POST" or not found.certain:
            return offer
        if found.certain in present:  # this may be a second person of that name
            return offer | {"told": _("%(name)s is here already.") % {"name": found.certain}}
        player = found.certain
    attendance.check_in(night.pk, player)
    return {"told": _("%(name)s is checked in.") % {"name": player}, "undo": player}


@staff_page
@require_POST
def join(request: HttpRequest, night_id: int, player_id: int) -> HttpResponse:
    night, player = get_object_or_404(Night, pk=night_id), get_object_or_404(Player, pk=player_id)
    table = get_object_or_404(night.tables, pk=posted_number(request, "table"))
    with showing_refusals(request):
        add_latecomer(table, player, actor(request))
    return redirect(night)


@staff_page
def leave(request: HttpRequest, night_id: int, player_id: int) -> HttpResponse:
    """For someone who is in a match."""
    night, player = get_object_or_404(Night, pk=night_id), get_object_or_404(Player, pk=player_id)
    room = Room(night)
    free = {str(each.pk): each for each in room.present if each not in room.seated}
    choices = [
        ("now", _("Now. Their chips go back to the bank, and they place below those who stay.")),
        ("after", _("After this match.")),
        *((pk, _("Now, and %(name)s takes the seat over.") % {"name": each}) for pk, each in free.items()),
    ]
    when = forms.ChoiceField(label=_("When?"), choices=choices, widget=forms.RadioSelect)
    form = ReasonForm(request, needs_reason=False, when=when)
    if form.is_valid():
        data = form.cleaned_data
        with showing_refusals(form):
            if data["when"] == "after":
                attendance.check_out(night_id, player)
            else:
                attendance.leave_match(night_id, player, actor(request), data["reason"], free.get(data["when"]))
            return redirect(night)
    about = _("%(name)s won't be seated again tonight. Anyone who is checked in and free can take over.")
    return form_page(request, night, form, _("Record a departure"), about % {"name": player})
