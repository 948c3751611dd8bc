"""A player's own pages, which their personal link opens with no password."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from engine.rules import MAX_SEATS, PRESETS, Rules
from league.models import Attendance, Night, Participation, Player
from league.nights import attendance
from league.nights.pages.posted import posted_number
from league.nights.room import Room
from league.players.practice import open_practice, unfinished_practices
from league.seasons.current import club_today, current_night, current_season
from league.standings.rows import night_standings
from tables import matches
from tables.models import Match, SeatLink
from tables.web.addresses import phone_url
from tables.web.forms import form_for
from tables.web.polling import polled
from tables.web.staff import showing_refusals

_NIGHTS_AHEAD = 6


def _stamp(key: str) -> str:
    """Only this player's part of the night, so that a round at one table doesn't redraw every phone in the hall."""
    theirs = Participation.objects.filter(Q(player__link_key=key) | Q(substitute__link_key=key))
    live = theirs.filter(Q(table__match__status=Match.Status.PLAYING) | Q(table__match__settled=False))
    here = Attendance.objects.filter(player__link_key=key, here=True).count()
    return "-".join(f"{pk}.{version}" for pk, version in live.values_list("pk", "table__match__version")) + f"-{here}"


@polled(_stamp)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_page(request: HttpRequest, key: str, stamp: str) -> HttpResponse:
    player = Player.objects.filter(link_key=key).first()
    if not player:
        return render(request, "league/players/personal.html", status=404)
    coming_up = Night.objects.filter(status=Night.Status.OPEN, season__closed=False, date__gte=club_today())
    if request.method == "POST":
        with showing_refusals(request):
            night = get_object_or_404(coming_up, pk=posted_number(request, "night"))
            attendance.reply(night.pk, player, request.POST.get("coming") == "yes")
        return redirect("personal", key)
    nights = list(coming_up.order_by("date")[:_NIGHTS_AHEAD])
    replies = dict(player.attendances.filter(night__in=nights).values_list("night", "coming"))
    tonight = current_night()
    context = _part_in(tonight, player) if tonight else {}
    context |= {
        "player": player,
        "stamp": stamp,
        "nights": [(night, replies.get(night.pk)) for night in nights if night != tonight or not context["is_here"]],
        "has_public_results": player.participations.filter(table__night__season__published=True).exists(),
    }
    return render(request, "league/players/personal.html", context)


def _part_in(night: Night, player: Player) -> dict[str, Any]:
    room = Room(night)
    place = room.seated.get(player)
    seat_links = SeatLink.objects.filter(table=place.table.match_id, seat__number=place.seat) if place else None
    return {
        "place": place,
        "seat_link": seat_links and seat_links[0],
        "is_here": player in room.present,
        "result": next((row for row in night_standings(night) if row.player_id == player.pk), None),
    }


class _PracticeForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Rules"), choices=[("club", _("As the club plays")), *((name, name) for name in PRESETS)]
    )
    bots = forms.IntegerField(label=_("Bots"), min_value=0, max_value=MAX_SEATS - 1, initial=3)
    bot = forms.ChoiceField(
        label=_("Their play"),
        choices=[("random", _("At random")), ("simple", _("Simple")), ("strong", _("Strong"))],
        initial="simple",
    )
    guests = forms.IntegerField(
        label=_("Friends"), help_text=_("Each gets a link."), min_value=0, max_value=MAX_SEATS - 1, initial=0
    )

    def rules(self) -> Rules:
        if preset := PRESETS.get(self.cleaned_data["game"]):
            return preset
        return season.rules if (season := current_season()) else Rules()


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest, key: str) -> HttpResponse:
    player = get_object_or_404(Player, link_key=key)
    form = form_for(request, _PracticeForm)
    if form.is_valid():
        asked = form.cleaned_data
        with showing_refusals(form):
            opened = open_practice(player.pk, form.rules(), [asked["bot"]] * asked["bots"], asked["guests"])
            return redirect("practice", key) if asked["guests"] else redirect(opened.seat.link)
    tables = []
    for each in unfinished_practices(player).select_related("seat__match"):
        own, *guests = SeatLink.objects.filter(table=each.seat.match_id, seat__isnull=False).order_by("seat__number")
        tables.append((each, own, [(link.seat, phone_url(request, link.get_absolute_url())) for link in guests]))
    return render(request, "league/players/practice.html", {"player": player, "form": form, "tables": tables})


@require_POST
def end_practice(request: HttpRequest, key: str, practice_id: int) -> HttpResponse:
    player = get_object_or_404(Player, link_key=key)
    ended = get_object_or_404(player.practices, pk=practice_id)
    with showing_refusals(request):
        matches.call_time(ended.seat.match_id, player.label)
    return redirect("practice", key)
