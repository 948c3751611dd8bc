"""A player's own page, which their personal link opens with no password."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from league.models import Night, Participation, Player
from league.money.balances import balance_of
from league.money.treasury import kept_currency
from league.nights import attendance
from league.nights.room import Place, Room, places_at
from league.pages.posted import posted_number
from league.pages.tournaments.personal import personal_context, tournament_versions
from league.players.finished import finished_matches
from league.seasons.current import club_today, current_night
from tables.models import Change, Match, SeatLink
from tables.web.polling import polled
from tables.web.staff import showing_refusals

_NIGHTS_AHEAD = 6


def _watch(key: str) -> Iterator[QuerySet[Any, Any]]:
    """Only this player's seat, and who comes to or goes from their table, so that no round redraws a phone."""
    player = Player.objects.filter(link_key=key).order_by().values_list("pk")
    yield player.annotate(here=Count("attendances", filter=Q(attendances__here=True)), **tournament_versions())
    theirs = Participation.objects.filter(Q(player=player[:1]) | Q(substitute=player[:1]))
    last_change = Change.objects.filter(match=OuterRef("table__match")).values("pk")[:1]
    in_play = theirs.filter(table__match__status=Match.Status.PLAYING)
    yield in_play.order_by("pk").values_list("pk", Subquery(last_change))


@polled(_watch, apart=tuple(tournament_versions()))
@never_cache
def own_page(request: HttpRequest, key: str, stamp: str) -> HttpResponse:
    own_stamp, _dash, tournament_stamp = stamp.partition("-")
    player = Player.objects.filter(link_key=key).first()
    if player and request.GET.get("since", "").startswith(f"{own_stamp}-"):  # as on every phone, at every result
        shown = personal_context(player.pk, tournament_stamp) | {"stamp": stamp, "only_tournament": True}
        return HttpResponse(render_to_string("league/players/_live.html", shown))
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
    limited = coming_up.filter(pk__in=[pk for pk in replies if replies[pk]], programme__capacity__isnull=False)
    lists = {night.pk: Room(night).waiting_list for night in limited}
    queued = {pk: waiting.index(player) + 1 for pk, waiting in lists.items() if player in waiting}
    tonight = current_night()
    context = (_part_in(tonight, player) if tonight else {}) | personal_context(player.pk, tournament_stamp)
    if not context.get("finished") and not context.get("place") and not context.get("seats_on_paper"):
        context |= _last_night(player)
    public_nights = Night.objects.filter(season__published=True, tables__participations__player=player)
    context |= {
        "player": player,
        "stamp": stamp,
        "nights": [
            (night, replies.get(night.pk), queued.get(night.pk))
            for night in nights
            if (night != tonight or not context["is_here"]) and not night.over
        ],
        "finished_matches": finished_matches(player),
        "public_season": public_nights.values_list("season", flat=True).first(),
    }
    if currency := kept_currency():
        owes = balance_of(player)
        context |= {"currency": currency, "owes": owes, "credit": -owes}
    return render(request, "league/players/personal.html", context)


def _last_night(player: Player) -> dict[str, Any]:
    """Their results stay until they next sit down."""
    played = player.participations.filter(table__match__status=Match.Status.FINISHED)
    if not (night := Night.objects.filter(pk__in=played.values("table__night")).first()):
        return {}
    return {"last_night": night, "finished": _part_in(night, player)["finished"]}


def _seats_on_paper(room: Room, player: Player) -> list[Place]:
    """On a night that is played on paper, every table is opened at once, and none is in play."""
    places = (place for table in room.owed if table in room.uncounted for place in places_at(table))
    return [place for place in places if place.player == player and not place.gone]


def _part_in(night: Night, player: Player) -> dict[str, Any]:
    room = Room(night, only=player)
    place = room.seated.get(player)
    dealt = place and place.table.match.dealt
    return {
        "place": place,
        "seat_link": place and dealt and SeatLink.objects.get(table=place.table.match_id, seat__number=place.seat),
        "seats_on_paper": [] if place else _seats_on_paper(room, player),
        "is_here": player in room.present,
        "finished": [table for table in room.tables if table.match.status == Match.Status.FINISHED],
    }
