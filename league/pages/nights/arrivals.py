"""Checking oneself in: the poster, the pages on a phone, and admitting people from the console."""

import datetime
from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.laptop.phones import note_printed
from league.models import Arrival, Night, Table
from league.names import MAX_NAME_LENGTH
from league.nights import arrivals
from league.nights.attendance import set_capacity
from league.nights.room import Room, plan_of
from league.nights.seating.sizes import MOST_PLAYERS
from league.pages.club_language import in_club_language
from league.pages.posted import posted_number, posted_player
from tables.web.addresses import phone_origin, phone_url
from tables.web.forms import form_for, posted_numbers
from tables.web.polling import polled
from tables.web.staff import actor, showing_refusals, staff_page

_COOKIE = "arrival"
_REMEMBERED = datetime.timedelta(hours=12)


class _NameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your full name"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "name", "autofocus": True}),
    )


class _CapacityForm(forms.Form):
    capacity = forms.IntegerField(
        label=gettext_lazy("Most players"),
        help_text=gettext_lazy("Those who say yes after that go on a waiting list. Leave it empty for no limit."),
        min_value=1,
        max_value=MOST_PLAYERS,
        required=False,
    )


@staff_page
@in_club_language
def poster(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    plan = plan_of(night)
    form = form_for(request, _CapacityForm, initial={"capacity": plan.capacity})
    if "code" in request.POST:
        with showing_refusals(request):
            arrivals.set_door_code(night_id, request.POST["code"] == "new", actor(request))
        return redirect("night-poster", night_id)
    if form.is_valid():
        with showing_refusals(form):
            set_capacity(night_id, form.cleaned_data["capacity"], actor(request))
            messages.success(request, _("Saved."))
            return redirect("night-poster", night_id)
    url = plan.door_key and phone_url(request, reverse("door", args=[plan.door_key]))
    if url:
        note_printed("night-poster", night_id, phone_origin(request))
    context = {"night": night, "form": form, "url": url, "phone_origin": phone_origin(request)}
    return render(request, "league/nights/print_poster.html", context)


@staff_page
@require_POST
def decide(request: HttpRequest, night_id: int) -> HttpResponse:
    night, by = get_object_or_404(Night, pk=night_id), actor(request)
    with showing_refusals(request):
        if "arrival" not in request.POST:
            admitted, left = arrivals.admit_all(night_id, posted_numbers(request, "shown"), by)
            told = ngettext("%(count)s player is admitted.", "%(count)s players are admitted.", admitted)
            messages.success(request, told % {"count": admitted})
            if left:
                messages.warning(request, _("The rest need a choice from you, or the night is full."))
        elif "away" in request.POST:
            arrivals.turn_away(night_id, posted_number(request, "arrival"))
        else:
            member = posted_player(request) if "player" in request.POST else None
            player = arrivals.admit(
                night_id, posted_number(request, "arrival"), member, by, request.POST.get("name", "")
            )
            messages.success(request, _("%(name)s is checked in.") % {"name": player})
    return redirect(night)


@never_cache
def door(request: HttpRequest, key: str) -> HttpResponse:
    night = Night.objects.filter(programme__door_key=key, status=Night.Status.OPEN).first()
    if not night:
        return render(request, "league/nights/arrival.html", status=404)
    own = night.arrivals.filter(key=request.COOKIES.get(_COOKIE, "")).exclude(typed="", player=None).first()
    if own:
        return redirect("arrival", own.key)
    form = form_for(request, _NameForm)
    if form.is_valid():
        with showing_refusals(form):
            own = arrivals.arrive(night.pk, form.cleaned_data["name"])
            response, secure = redirect("arrival", own.key), settings.SESSION_COOKIE_SECURE
            response.set_cookie(_COOKIE, own.key, _REMEMBERED, httponly=True, samesite="Lax", secure=secure)
            return response
    return render(request, "league/nights/arrival.html", {"night": night, "form": form})


def _watch(key: str) -> Iterator[QuerySet[Any, Any]]:
    """Not the rounds, so that none of them redraws every phone in the hall."""
    own = Arrival.objects.filter(key=key).order_by()
    yield own.values_list("player", "night__status", "night__programme__version")
    tables = Table.objects.filter(night__in=own.values("night"), participations__player__in=own.values("player"))
    yield tables.values_list("pk", "match__status", "match__sheet_to_come")


@polled(_watch)
@never_cache
@require_safe
def arrival(request: HttpRequest, key: str, stamp: str) -> HttpResponse:
    own = Arrival.objects.select_related("night", "player").filter(key=key, night__status=Night.Status.OPEN).first()
    if not own:
        return render(request, "league/nights/arrival.html", status=404)
    room = Room(own.night, only=own.player)
    context: dict[str, Any] = {"night": own.night, "arrival": own, "stamp": stamp}
    if own.player:
        context |= {"place": room.seated.get(own.player), "is_here": own.player in room.present}
    else:
        context["is_full"] = room.places_left == 0
    return render(request, "league/nights/arrival.html", context)
