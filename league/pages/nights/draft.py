"""The console's seating: asking for a draft, changing it and starting it."""

from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from engine.errors import Refusal
from engine.rules import MAX_SEATS, MIN_SEATS
from league import running
from league.models import Night, Player, Sitting
from league.nights import drafts
from league.nights.room import Room, places_at
from league.nights.seating.sizes import MOST_SITTINGS
from league.nights.sittings import MOST_MINUTES, start_on_paper
from league.pages.posted import posted_number, posted_numbers, posted_player
from tables.models import Match
from tables.web.staff import actor, render_admin, showing_refusals, staff_page


class SeatingForm(forms.Form):
    method = forms.ChoiceField(label=gettext_lazy("Seating"), choices=Sitting.Method, widget=forms.RadioSelect)
    table_size = forms.IntegerField(label=gettext_lazy("Players at a table"), min_value=MIN_SEATS, max_value=MAX_SEATS)
    sittings = forms.IntegerField(label=gettext_lazy("Matches tonight"), min_value=1, max_value=MOST_SITTINGS)
    minutes = forms.IntegerField(label=gettext_lazy("Minutes (0 for no limit)"), min_value=0, max_value=MOST_MINUTES)

    @classmethod
    def for_room(cls, room: Room) -> "SeatingForm":
        form = cls(initial=drafts.SeatingChoices.so_far(room)._asdict())
        if not room.night.season.memberships.exclude(group="").exists():
            offered = [each for each in Sitting.Method.choices if each[0] != Sitting.Method.BY_GROUP]
            form.fields["method"].choices = offered  # type: ignore[attr-defined]
        return form


class _Seat(NamedTuple):
    player: Player
    drawn: bool
    has_met: list[Player]  # at this table, earlier tonight


def draft_context(room: Room) -> dict[str, Any]:
    if not (draft := room.draft):
        return {}
    players = {player.pk: player for player in (*room.present, *room.gone)}
    counted = (table for table in room.tables if table.match.status != Match.Status.VOID)
    played = [{place.player.pk for place in places_at(table)} for table in counted]

    def seats(ids: list[int]) -> list[_Seat]:
        known = [each for each in ids if each in players]
        met = {each: set().union(*(table for table in played if each in table)) - {each} for each in known}
        return [_Seat(players[a], a in draft.drawn, [players[b] for b in known if b in met[a]]) for a in known]

    in_draft = {player for table in draft.tables for player in table}
    return {
        "draft_tables": [seats(table) for table in draft.tables],
        "sitting_out": [_Seat(each, each.pk in draft.drawn, []) for each in room.present if each.pk not in in_draft],
        "left_out": [player for player in room.gone if player in room.places and player.pk not in in_draft],
        "tie": [players[each] for each in draft.seating.tied if each in players],
    }


@staff_page
@require_POST
def seat(request: HttpRequest, night_id: int) -> HttpResponse:
    """With no choices sent, it goes by last time's. A tournament's are in its format."""
    night, chosen = get_object_or_404(Night, pk=night_id), posted_numbers(request, "chosen")
    form = SeatingForm(request.POST) if request.POST.keys() & SeatingForm.base_fields.keys() else None
    if not form or form.is_valid():
        choices = drafts.SeatingChoices(**form.cleaned_data) if form else drafts.SeatingChoices.so_far(Room(night))
        by_lot, afresh = "draw" in request.POST, "afresh" in request.POST
        with showing_refusals(form or request):
            try:
                running.make_draft(night, choices, actor(request), chosen, by_lot, afresh=afresh)
                return redirect(night)
            except drafts.TieAtTheCut as tie:
                context = {"tie": tie, "chosen": chosen, "afresh": afresh, "miscounted": "choose" in request.POST}
                return render_admin(request, "league/nights/tie.html", night, night=night, form=form, **context)
    if not form:
        return redirect(night)
    return render_admin(request, "league/nights/seat.html", night, night=night, form=form)


@staff_page
@require_POST
def change(request: HttpRequest, night_id: int) -> HttpResponse:
    """Swap the picked player `with` another, or move them `to` a table, where 0 is none. Answers with a notice."""
    get_object_or_404(Night, pk=night_id)
    player = posted_player(request, "picked")
    try:
        if "with" in request.POST:
            other = posted_player(request, "with")
            drafts.swap_players(night_id, player, other)
            told = _("%(one)s and %(other)s changed places.") % {"one": player, "other": other}
        else:
            number = posted_number(request, "to")
            drafts.move_player(night_id, player, number or None)
            told = (_("%(name)s moved.") if number else _("%(name)s sits this one out.")) % {"name": player}
    except Refusal as refusal:
        return render(request, "league/nights/_answer.html", {"error": refusal.explain(_)}, status=400)
    return render(request, "league/nights/_answer.html", {"told": told})


@staff_page
@require_POST
def discard(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    with showing_refusals(request):
        drafts.discard_draft(night_id)
    return redirect(night)


@staff_page
@require_POST
def start(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    with showing_refusals(request):
        if "paper" in request.POST:
            start_on_paper(night_id, posted_number(request, "draft"), actor(request))
            return redirect(reverse("night-sheets", args=[night_id], query={"all": ""}))
        running.start(night_id, posted_number(request, "draft"), actor(request))
    return redirect(night)
