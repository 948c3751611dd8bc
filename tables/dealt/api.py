"""The seat API, used alike by the card table's page and by programs. The link's key stands in for an account."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from engine import fields
from engine.rules import MAX_ROUNDS
from tables.api.record_serializers import RecordSerializer
from tables.api.serializers import REFUSALS
from tables.dealt import moves, seating, serializers
from tables.dealt.game import Game
from tables.dealt.seat_view import past_view, seat_view
from tables.models import DealtTable, SeatLink
from tables.records import record_of
from tables.web.addresses import phone_url

_DEVICE = OpenApiParameter("X-Seat-Device", str, "header", description="From `claim`. A spectator needs none.")
_ROUND = OpenApiParameter("round", int, description="The view as it was at the end of this finished round.")
_VIEW = {200: serializers.SeatViewSerializer, **REFUSALS}


def _by_link(method: str) -> Callable[[Callable[..., Response]], Any]:
    return lambda view: api_view([method])(authentication_classes([])(permission_classes([])(view)))


@extend_schema(parameters=[_DEVICE, OpenApiParameter("since", int), _ROUND], responses={**_VIEW, 204: None})
@_by_link("GET")
def view(request: Request, key: str) -> Response:
    """All that this seat may know. Answers 204 if `version` is still `since`."""
    version, seat_id, device = SeatLink.objects.values_list("table__match__version", "seat", "device").get(key=key)
    may_look = not seat_id or seating.holds(device, request.headers.get(_DEVICE.name, ""))
    if may_look and request.query_params.get("since") == str(version):
        return Response(status=204)
    link = _find(key)
    seat = _held_seat(request, link) if link.seat else None
    if (asked := request.query_params.get("round")) is not None:
        number = int(asked) if asked.isdecimal() and len(asked) < 10 else asked
        return _answer(past_view(Game(link.table.match), seat, fields.whole(number, "round", 1, MAX_ROUNDS)))
    return _answer(seat_view(Game(link.table.match), seat))


@extend_schema(request=serializers.ClaimSerializer, responses={200: serializers.ClaimSerializer, **REFUSALS})
@_by_link("POST")
def claim(request: Request, key: str) -> Response:
    """Take the seat. If another device has it, this answers 409 unless `move_here` is set, which the table is told."""
    link = _find(key)
    if not link.seat:
        raise PermissionDenied(_("This link is for watching."))
    move_here, own = fields.flag(request.data.get("move_here", False), "move_here"), request.data.get("device")
    return _answer({"device": seating.claim(link, move_here, "" if own is None else fields.text(own, "device"))})


@extend_schema(parameters=[_DEVICE], request=serializers.SeatMoveSerializer, responses=_VIEW)
@_by_link("POST")
def move(request: Request, key: str) -> Response:
    """Answer the view's `decision`; "next" needs only `turn`. A stale or doubled move gets 409 and changes nothing."""
    link = _find(key)
    seat = _held_seat(request, link)
    return _answer(seat_view(moves.make_move(link.table_id, seat, request.data), seat))


@extend_schema(parameters=[_DEVICE], request=serializers.AwaySerializer, responses=_VIEW)
@_by_link("PUT")
def away(request: Request, key: str) -> Response:
    """Let a bot move for this seat, or come back to it."""
    link = _find(key)
    seat, is_away = _held_seat(request, link), fields.flag(fields.required(request.data, "away"), "away")
    return _answer(seat_view(moves.set_away(link.table_id, seat, is_away), seat))


@extend_schema(parameters=[_DEVICE], responses={200: serializers.HintSerializer, **REFUSALS})
@_by_link("GET")
def hint(request: Request, key: str) -> Response:
    """At a practice table, a good move that can be posted as it is, and `why`."""
    link = _find(key)
    seat, game = _held_seat(request, link), Game(link.table.match)
    choice, why = moves.explained_hint(game, seat)
    return _answer({"turn": game.turn, str(game.decision): choice, "why": why})


@extend_schema(responses={200: RecordSerializer, **REFUSALS})
@_by_link("GET")
def record(request: Request, key: str) -> Response:
    """The match record, which holds finished rounds only."""
    return _answer(record_of(_find(key).table.match).to_json())


@extend_schema(responses={200: serializers.SeatLinksSerializer, **REFUSALS})
@api_view(["GET"])
def links(request: Request, match_id: int) -> Response:
    """The link of each person's seat and, with `seat` null, the one for spectators."""
    found = DealtTable.objects.get(pk=match_id).links.select_related("seat").order_by("pk")
    results = [
        {"seat": link.seat and link.seat.number, "key": link.key, "url": phone_url(request, link.get_absolute_url())}
        for link in found
    ]
    return _answer({"next": None, "results": results})


def _find(key: str) -> SeatLink:
    return SeatLink.objects.select_related("seat", "table__match").get(key=key)


def _held_seat(request: Request, link: SeatLink) -> int:
    if not link.seat or not seating.holds(link.device, request.headers.get(_DEVICE.name, "")):
        raise PermissionDenied(_("This device doesn't hold the seat. Claim it first."))
    return link.seat.number


def _answer(data: object) -> Response:
    return Response(data, headers={"Cache-Control": "no-store"})
