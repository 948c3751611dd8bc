"""A player's own page, which their personal link opens with no password; and the admin's pages that hand links out."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from league.models import Attendance, Night, Participation, Player
from league.nights import attendance
from league.nights.pages.posted import posted_number
from league.nights.room import Room
from league.seasons import club_today, current_night
from league.standings.rows import night_standings
from tables.addresses import phone_origin, phone_url
from tables.models import Match
from tables.staff import actor, render_admin, showing_refusals, staff_page

_NIGHTS_AHEAD = 6


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_page(request: HttpRequest, key: str) -> HttpResponse:
    player = Player.objects.filter(link_key=key).first()
    if not player:
        return render(request, "league/nights/personal.html", status=404)
    coming_up = Night.objects.filter(status=Night.Status.OPEN, season__closed=False, date__gte=club_today())
    if request.method == "POST":
        with showing_refusals(request):
            night = get_object_or_404(coming_up, pk=posted_number(request, "night"))
            attendance.reply(night.pk, player, request.POST.get("coming") == "yes")
        return redirect("personal", key)
    stamp = _stamp(player)
    if request.GET.get("since") == stamp:
        return HttpResponse(status=204)
    nights = list(coming_up.order_by("date")[:_NIGHTS_AHEAD])
    replies = dict(player.attendances.filter(night__in=nights).values_list("night", "coming"))
    context = {"player": player, "stamp": stamp}
    if tonight := current_night():
        room = Room(tonight)
        result = next((row for row in night_standings(tonight) if row.player_id == player.pk), None)
        context |= {"place": room.seated.get(player), "is_here": player in room.present, "result": result}
        nights = [night for night in nights if night != tonight or player not in room.present]
    context["nights"] = [(night, replies.get(night.pk)) for night in nights]
    return render(request, "league/nights/personal.html", context)


def _stamp(player: Player) -> str:
    """Only this player's part of the night, so that a round at one table doesn't redraw every phone in the hall."""
    theirs = Participation.objects.filter(Q(player=player) | Q(substitute=player))
    live = theirs.filter(Q(table__match__status=Match.Status.PLAYING) | Q(table__match__settled=False))
    here = Attendance.objects.filter(player=player, here=True).count()
    return "-".join(f"{pk}.{version}" for pk, version in live.values_list("pk", "table__match__version")) + f"-{here}"


@staff_page
def link(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    if request.method == "POST":
        attendance.renew_link(player, actor(request))
        messages.success(request, _("This is the new link. The old one no longer works."))
        return redirect("player-link", player_id)
    context = {"player": player, "url": _url(request, player), "phone_origin": phone_origin(request)}
    return render_admin(request, "league/nights/link.html", player.label, **context)


@staff_page
@require_safe
def all_links(request: HttpRequest) -> HttpResponse:
    links = [(player, _url(request, player)) for player in Player.objects.filter(retired=False)]
    return render(request, "league/nights/print_links.html", {"links": links, "phone_origin": phone_origin(request)})


def _url(request: HttpRequest, player: Player) -> str:
    return phone_url(request, reverse("personal", args=[player.link_key]))
