"""Nights, and opening a table."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from engine.bots import BOTS
from engine.rules import MAX_SEATS, check_table_size
from league.api.base import ClubViewSet, id_of, require_organiser, validated
from league.models import Night, Player, Season, Table
from league.nights.opening import Bot, open_table
from league.seasons.starting import open_night
from tables.api.serializers import REFUSALS
from tables.web.staff import actor


class NightSerializer(s.ModelSerializer):
    season = id_of(Season.objects.all())

    class Meta:
        model = Night
        fields = ["id", "season", "date", "status"]
        read_only_fields = ["status"]
        validators: list[Any] = []


class SeatSerializer(s.Serializer):
    player = id_of(Player.objects.all(), required=False)
    bot = s.ChoiceField(list(BOTS), required=False)

    def validate(self, attrs: dict[str, Any]) -> Player | Bot:
        if len(attrs) != 1:
            raise s.ValidationError(_("A seat has either a player or a bot."))
        return attrs.get("player") or Bot(attrs["bot"])


class TableSerializer(s.ModelSerializer):
    seats = s.ListField(child=SeatSerializer(), write_only=True, help_text="Three to eight, clockwise.")
    rules = s.DictField(write_only=True, required=False, help_text="Laid over the night's rules.")
    first_dealer = s.IntegerField(
        write_only=True, required=False, allow_null=True, min_value=0, max_value=MAX_SEATS - 1
    )
    dealt = s.BooleanField(write_only=True, required=False, help_text="By default, only if a bot has a seat.")

    class Meta:
        model = Table
        fields = ["id", "match", "sitting", "number", "seats", "rules", "first_dealer", "dealt"]
        read_only_fields = ["match", "sitting", "number"]

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data.get("seats"), list):
            check_table_size(len(data["seats"]))  # before each of them is looked up
        return super().to_internal_value(data)


class NightViewSet(ClubViewSet):
    queryset = Night.objects.all()
    serializer_class = NightSerializer

    @extend_schema(responses={201: NightSerializer, 200: NightSerializer, **REFUSALS})
    def create(self, request: Request) -> Response:
        """200 with the existing night, if the season has one on that date."""
        night, is_new = open_night(**self.sent())
        return Response(NightSerializer(night).data, 201 if is_new else 200)


class TableList(ListAPIView):
    serializer_class = TableSerializer
    queryset = Table.objects.none()

    def get_queryset(self) -> QuerySet[Table]:
        return Night.objects.get(pk=self.kwargs["night_id"]).tables.all()

    @extend_schema(responses={201: TableSerializer, **REFUSALS})
    def post(self, request: Request, night_id: int) -> Response:
        """Open a table. `match` is the id of its match."""
        night = Night.objects.get(pk=night_id)
        sent = validated(TableSerializer(data=request.data))
        if changes := sent.pop("rules", None):
            require_organiser(request)
            sent["rules"] = night.rules.changed(changes)
        return Response(TableSerializer(open_table(night_id, by=actor(request), **sent)).data, 201)
