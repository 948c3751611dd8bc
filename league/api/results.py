"""A night's results, from the final chips."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from engine.fields import MAX_COUNT
from engine.records import MAX_TABLE_NUMBER
from engine.rules import MAX_CHIPS, check_table_size
from league.api.base import id_of, require_organiser, validated
from league.models import Player, Season
from league.nights.entering import MOST_TABLES, WrittenTable, enter_results
from tables.api.serializers import KEY, REFUSALS
from tables.web.staff import actor


class WrittenPlayerSerializer(s.Serializer):
    name = s.CharField(required=False, help_text="A member's, or a new player's.")
    player = id_of(Player.objects.all(), required=False)
    chips = s.IntegerField(min_value=0, max_value=MAX_COUNT)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("name" in attrs) == ("player" in attrs):
            raise s.ValidationError(_("Give either a name or a player."))
        return attrs


class WrittenTableSerializer(s.Serializer):
    players = WrittenPlayerSerializer(many=True, help_text="Three to eight.")
    sitting = s.IntegerField(
        min_value=1,
        max_value=MAX_TABLE_NUMBER,
        required=False,
        allow_null=True,
        help_text="By default, the first in which none of them has played yet.",
    )
    miscount = s.BooleanField(default=False, help_text="Keep the chips as written, though they don't add up.")

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("players"), list):
            check_table_size(len(data["players"]))  # before each of them is looked up
        return super().to_internal_value(data)

    def validate(self, attrs: dict[str, Any]) -> WrittenTable:
        seats = attrs.pop("players")
        who = [seat.get("player") or seat["name"] for seat in seats]
        return WrittenTable(who, [seat["chips"] for seat in seats], **attrs)


class WrittenResultsSerializer(s.Serializer):
    date = s.DateField()
    tables = s.ListField(child=WrittenTableSerializer(), min_length=1, max_length=MOST_TABLES)
    chips = s.IntegerField(
        min_value=1, max_value=MAX_CHIPS, required=False, allow_null=True, help_text="To start with, if not the rules'."
    )


class EnteredSerializer(s.Serializer):
    night = s.IntegerField()
    matches = s.ListField(child=s.IntegerField(), help_text="In the order of the tables.")


@extend_schema(
    request=WrittenResultsSerializer,
    responses={201: EnteredSerializer, 200: EnteredSerializer, **REFUSALS},
    parameters=[KEY],
)
@api_view(["POST"])
def results(request: Request, season_id: int) -> Response:
    """All or nothing. It makes the night and any new player. A shortfall was left on the horses."""
    season, sent = Season.objects.get(pk=season_id), validated(WrittenResultsSerializer(data=request.data))
    night = season.nights.filter(date=sent["date"]).first()
    if sent.get("chips") not in (None, (night or season).rules.chips):
        require_organiser(request)
    entered = enter_results(season_id, by=actor(request), key=request.headers.get("Idempotency-Key", ""), **sent)
    return Response({"night": entered.night.pk, "matches": entered.match_ids}, 201 if entered.is_new else 200)
