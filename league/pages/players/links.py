"""Handing out personal links."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.laptop.phones import note_printed
from league.models import Player
from league.pages.club_language import in_club_language
from league.players.roster import renew_link
from tables.web.addresses import phone_origin, phone_url
from tables.web.staff import actor, render_admin, staff_page


@staff_page
def link(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    if request.method == "POST":
        renew_link(player, actor(request))
        messages.success(request, _("This is the new link. The old one no longer works."))
        return redirect("player-link", player_id)
    context = {"player": player, "url": _url(request, player), "phone_origin": phone_origin(request)}
    return render_admin(request, "league/players/link.html", player.label, **context)


@staff_page
@require_safe
@in_club_language
def all_links(request: HttpRequest) -> HttpResponse:
    links = [(player, _url(request, player)) for player in Player.objects.filter(retired=False)]
    note_printed("player-links", None, phone_origin(request))
    return render(request, "league/players/print_links.html", {"links": links, "phone_origin": phone_origin(request)})


def _url(request: HttpRequest, player: Player) -> str:
    return phone_url(request, reverse("personal", args=[player.link_key]))
