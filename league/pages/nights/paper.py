"""What a night prints: the seating list, table cards and score sheets."""

from collections import defaultdict
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from engine.rules import MAX_SEATS
from league.models import Night
from league.nights.cards import MOST_CARDS, make_cards, renew_card
from league.nights.room import Room
from league.nights.seat_list import Listed, draft_list, seat_list
from league.pages.tournaments.paper import rules_in_play, sheets_context
from tables.web.addresses import phone_origin, phone_url
from tables.web.forms import form_for
from tables.web.staff import actor, showing_refusals, staff_page

_ROUNDS_ON_A_SHEET = 12


class _CardsForm(forms.Form):
    count = forms.IntegerField(label=gettext_lazy("Number of tables"), min_value=1, max_value=MOST_CARDS)


@staff_page
@require_safe
def seating(request: HttpRequest, night_id: int) -> HttpResponse:
    return render(request, "league/nights/print_seating.html", _seating(get_object_or_404(Night, pk=night_id)))


@staff_page
@require_safe
def score_sheets(request: HttpRequest, night_id: int) -> HttpResponse:
    """One for each table with its names filled in, and a blank one."""
    night = get_object_or_404(Night, pk=night_id)
    context, rules = _seating(night) | sheets_context(night), rules_in_play(night)
    sheets = [(number, [each.player.label for each in seats]) for number, seats in context["tables"]]
    context |= {
        "sheets": [*sheets, (None, [""] * MAX_SEATS)],
        "rules": rules,
        "rounds": range(1, min(rules.rounds or _ROUNDS_ON_A_SHEET, _ROUNDS_ON_A_SHEET) + 1),
        "runs_over": not rules.rounds or rules.rounds > _ROUNDS_ON_A_SHEET,
    }
    return render(request, "league/nights/print_sheets.html", context)


@staff_page
def cards(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    form = form_for(request, _CardsForm)
    if form.is_valid():
        with showing_refusals(form):
            make_cards(night_id, form.cleaned_data["count"])
            return redirect("night-cards", night_id)
    made = night.cards.select_related("code").order_by("number")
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


def _seating(night: Night) -> dict[str, Any]:
    """Of the draft if there is one, since paper goes round before the start."""
    room = Room(night)
    seats = draft_list(room, room.draft) if room.draft else seat_list(room)
    tables: dict[int, list[Listed]] = defaultdict(list)
    for each in sorted(seats, key=lambda each: (each.table, each.seat)):
        tables[each.table].append(each)
    number = room.sitting_number + bool(room.draft)
    return {
        "night": night,
        "sitting": number,
        "of": room.draft or room.sitting,
        "seats": seats,
        "tables": list(tables.items()),
    }
