"""A player's own pages, which their personal link opens with no password."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from engine.rules import MAX_SEATS, PRESETS, Rules
from league.models import Night, Participation, Player
from league.nights import attendance
from league.nights.pages.posted import posted_number
from league.nights.room import Room
from league.players.practice import open_practice, unfinished_practices
from league.seasons.current import club_today, current_night, current_season
from tables import matches
from tables.models import Change, Match, SeatLink
from tables.web.addresses import phone_url
from tables.web.forms import form_for
from tables.web.polling import polled
from tables.web.staff import showing_refusals

_NIGHTS_AHEAD = 6


def _watch(key: str) -> Iterator[QuerySet[Any, Any]]:
    """Only this player's seat, and who comes to or goes from their table, so that no round redraws a phone."""
    player = Player.objects.filter(link_key=key).order_by().values_list("pk")
    yield player.annotate(here=Count("attendances", filter=Q(attendances__here=True)))
    theirs = Participation.objects.filter(Q(player=player[:1]) | Q(substitute=player[:1]))
    last_change = Change.objects.filter(match=OuterRef("table__match")).values("pk")[:1]
    in_play = theirs.filter(table__match__status=Match.Status.PLAYING)
    yield in_play.order_by("pk").values_list("pk", Subquery(last_change))


@polled(_watch)
@never_cache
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
    room = Room(night, only=player)
    place = room.seated.get(player)
    dealt = place and place.table.match.dealt
    return {
        "place": place,
        "seat_link": place and dealt and SeatLink.objects.get(table=place.table.match_id, seat__number=place.seat),
        "is_here": player in room.present,
        "finished": [table for table in room.tables if table.match.status == Match.Status.FINISHED],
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
