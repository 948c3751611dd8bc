"""What a night prints: the seating list, table cards and score sheets."""

from dataclasses import dataclass
from itertools import groupby

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from engine.rules import MAX_SEATS
from league.laptop.phones import note_printed
from league.models import Night, Sitting
from league.nights.cards import MOST_CARDS, make_cards, renew_card
from league.nights.room import Room
from league.nights.seat_list import Listed, draft_list, seat_list, seats_at
from league.pages.club_language import in_club_language
from league.pages.tournaments.paper import rules_in_play, sheets_context
from tables.web.addresses import phone_origin, phone_url
from tables.web.forms import form_for
from tables.web.staff import actor, showing_refusals, staff_page

_ROUNDS_ON_A_SHEET = 12


@dataclass
class _Seating:
    number: int
    of: Sitting | None
    seats: list[Listed]

    @property
    def tables(self) -> list[tuple[int, list[Listed]]]:
        in_order = sorted(self.seats, key=lambda each: (each.table, each.seat))
        return [(number, list(seats)) for number, seats in groupby(in_order, lambda each: each.table)]


class _CardsForm(forms.Form):
    count = forms.IntegerField(label=gettext_lazy("Number of tables"), min_value=1, max_value=MOST_CARDS)


@staff_page
@require_safe
@in_club_language
def seating(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    context = {"night": night, "sittings": _seatings(request, night), "only_sitting": Room(night).has_one_sitting}
    return render(request, "league/nights/print_seating.html", context)


@staff_page
@require_safe
@in_club_language
def score_sheets(request: HttpRequest, night_id: int) -> HttpResponse:
    """One for each table with its names filled in and a column for a latecomer, and a blank one."""
    night = get_object_or_404(Night, pk=night_id)
    context, rules = {"night": night} | sheets_context(night), rules_in_play(night)
    sheets = [
        (seating.number, number, [*(each.player.label for each in seats), *[""] * (len(seats) < MAX_SEATS)])
        for seating in _seatings(request, night)
        for number, seats in seating.tables
    ]
    context |= {
        "sheets": [*sheets, (None, None, [""] * MAX_SEATS)],
        "only_sitting": Room(night).has_one_sitting,
        "rules": rules,
        "rounds": range(1, min(rules.rounds or _ROUNDS_ON_A_SHEET, _ROUNDS_ON_A_SHEET) + 1),
        "runs_over": not rules.rounds or rules.rounds > _ROUNDS_ON_A_SHEET,
    }
    return render(request, "league/nights/print_sheets.html", context)


@staff_page
@in_club_language
def cards(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    form = form_for(request, _CardsForm)
    if form.is_valid():
        with showing_refusals(form):
            make_cards(night_id, form.cleaned_data["count"])
            return redirect("night-cards", night_id)
    made = night.cards.select_related("code").order_by("number")
    if made:
        note_printed("night-cards", night_id, phone_origin(request))
    context = {
        "night": night,
        "form": form,
        "cards": [(card, phone_url(request, card.code.get_absolute_url())) for card in made],
        "typed_at": phone_url(request, reverse("enter-code")),
        "phone_origin": phone_origin(request),
    }
    return render(request, "league/nights/print_cards.html", context)


@staff_page
@require_POST
def renew(request: HttpRequest, night_id: int, number: int) -> HttpResponse:
    renew_card(get_object_or_404(get_object_or_404(Night, pk=night_id).cards, number=number), actor(request))
    return redirect("night-cards", night_id)


def _seatings(request: HttpRequest, night: Night) -> list[_Seating]:
    """Of the draft if there is one, since paper goes round before the start. On a paper night, or with ?all, of every
    table whose result is to be entered later."""
    room = Room(night)
    owed = [table for table in room.owed if table.stage is None]
    if owed and ("all" in request.GET or not (room.draft or room.playing)):
        sittings = groupby(owed, lambda table: table.sitting)
        return [_Seating(number, None, seats_at(tables)) for number, tables in sittings]
    seats = draft_list(room, room.draft) if room.draft else seat_list(room)
    return [_Seating(room.sitting_number + bool(room.draft), room.draft or room.sitting, seats)]
