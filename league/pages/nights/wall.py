"""The display for a projector."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from engine.cards import Card
from league.models import Night
from league.nights.room import Room, watch_night
from league.nights.seat_list import seat_list
from league.pages.club_language import in_club_language
from league.pages.tournaments.wall import wall_context
from league.standings.rows import night_standings
from tables.web.polling import polled
from tables.web.staff import staff_page

_VIEWS = {"seats": gettext_lazy("Seats"), "tables": gettext_lazy("Stacks"), "results": gettext_lazy("Results")}


class _Horse(NamedTuple):
    pot: int
    card: Card
    table: str


@polled(watch_night)
@staff_page
@require_safe
@in_club_language
def wall(request: HttpRequest, night_id: int, stamp: str) -> HttpResponse:
    room = Room(get_object_or_404(Night.objects.select_related("season"), pk=night_id))
    chosen = request.GET.get("show") if request.GET.get("show") in (*_VIEWS, "order") else ""
    in_play = room.playing if room.night.status == Night.Status.OPEN else []
    horses = [_Horse(pot, card, each.short_title) for each in in_play for card, pot in each.match.state.pots.items()]
    context: dict[str, Any] = {
        "night": room.night,
        "room": room,
        "stamp": stamp,
        "views": _VIEWS,
        "chosen": chosen,
        "show": chosen or _timely_view(room),
        "in_play": in_play,
        "seats": seat_list(room),
        "fattest": max((horse for horse in horses if horse.pot), key=lambda horse: horse.pot, default=None),
        "results": night_standings(room.night),
    }
    context |= wall_context(room, chosen or "", _timely_view(room))
    context["views"] = _VIEWS | context.get("more_views", {})
    return render(request, "league/nights/wall.html", context)


def _timely_view(room: Room) -> str:
    """Seats until half the tables are under way, then stacks, and results when nobody is playing."""
    if not room.tables:
        return "arrivals"
    if not room.playing or room.night.status != Night.Status.OPEN:
        return "results"
    not_begun = [table for table in room.playing if not table.match.state.rounds_played]
    return "seats" if 2 * len(not_begun) > len(room.current_tables) else "tables"
