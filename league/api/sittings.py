"""Seating and starting a night's next sitting, and its results. Both serve ordinary nights and tournaments."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from engine.errors import Conflict
from engine.rules import MAX_SEATS, MIN_SEATS
from league import running
from league.api.base import validated
from league.formats import MOST_PLAYERS
from league.locks import lock_open_night
from league.models import Night, Sitting
from league.names import sort_key
from league.nights.drafts import SeatingChoices
from league.nights.room import Room
from league.standings.outcomes import player_labels
from league.standings.rows import night_standings
from league.tournaments.room import TournamentRoom
from tables.api.serializers import REFUSALS
from tables.web.staff import actor


class SeatedTableSerializer(s.Serializer):
    match = s.IntegerField()
    number = s.IntegerField()
    players = s.ListField(child=s.IntegerField(allow_null=True), help_text="In seat order; null for a bot.")


class SittingSerializer(s.Serializer):
    number = s.IntegerField(min_value=1, help_text="The next one, or one that has started to see it again.")
    table_size = s.IntegerField(min_value=MIN_SEATS, max_value=MAX_SEATS, required=False, write_only=True)
    method = s.ChoiceField(Sitting.Method.values, default=Sitting.Method.MIX, write_only=True)
    draw = s.BooleanField(default=False, write_only=True, help_text="Settle a tie at the cut by lot.")
    through = s.ListField(
        child=s.IntegerField(),
        default=list,
        max_length=MOST_PLAYERS,
        write_only=True,
        help_text="Or name those of the tied players who go through.",
    )
    tables = SeatedTableSerializer(many=True, read_only=True)


class PlacingSerializer(s.Serializer):
    place = s.IntegerField()
    player = s.CharField()
    player_id = s.IntegerField()


class ResultsSerializer(s.Serializer):
    finished = s.BooleanField(help_text="The tournament is over, or the ordinary night is closed.")
    results = PlacingSerializer(many=True)
    should_be_through = s.ListField(
        child=s.IntegerField(),
        required=False,
        help_text="In a tournament: those whom a correction has lifted into a stage that began without them.",
    )


@extend_schema(request=SittingSerializer, responses={201: SittingSerializer, 200: SittingSerializer, **REFUSALS})
@api_view(["POST"])
def sittings(request: Request, night_id: int) -> Response:
    """Draft and start a sitting. A tournament's format gives its table size and seating.

    409 while results that it needs are missing, at a tie, and after a tournament's last.
    """
    sent = validated(SittingSerializer(data=request.data))
    with transaction.atomic():
        room = Room(Night.objects.lock(night_id))
        if is_new := sent["number"] > room.sitting_number:
            _seat_and_start(room, sent, actor(request))
    tables = []
    for table in Room(room.night).tables:
        if table.sitting == sent["number"] and not table.replaced:
            sat = {each.seat_id: each.player_id for each in table.participations.all()}
            players = [sat.get(seat.pk) for seat in table.match.seats.all()]
            tables.append({"match": table.match_id, "number": table.number, "players": players})
    return Response({"number": sent["number"], "tables": tables}, 201 if is_new else 200)


def _seat_and_start(room: Room, sent: dict[str, Any], by: str) -> None:
    night, number = lock_open_night(room.night.pk), room.sitting_number + 1
    if sent["number"] != number:
        raise Conflict(_("The next sitting is %(next)s, not %(number)s."), next=number, number=sent["number"])
    usual = room.plan
    choices = SeatingChoices(
        sent["method"], sent.get("table_size", usual.table_size), max(usual.sittings, number), usual.minutes
    )
    running.start(night.pk, running.make_draft(night, choices, by, sent["through"], sent["draw"]).pk, by)


@extend_schema(responses={200: ResultsSerializer, **REFUSALS})
@api_view(["GET"])
def results(request: Request, night_id: int) -> Response:
    """Everyone's place so far, best first. At any evening of a tournament, the whole tournament's."""
    night = Night.objects.get(pk=night_id)
    if not (cup := TournamentRoom.find(Room(night))):
        rows = [{"place": row.rank, "player": row.player, "player_id": row.player_id} for row in night_standings(night)]
        return Response({"finished": night.status == Night.Status.CLOSED, "results": rows})
    labels, order = player_labels(), cup.progress.order
    best_first = sorted(order, key=lambda player: (order[player], sort_key(labels[player])))
    return Response(
        {
            "finished": cup.progress.finished,
            "results": [{"place": order[each], "player": labels[each], "player_id": each} for each in best_first],
            "should_be_through": [player for upset in cup.upsets for player in upset.gaining],
        }
    )
