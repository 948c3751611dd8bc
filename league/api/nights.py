"""Nights: who is there, their tables, and closing them."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers as s
from rest_framework.decorators import action, api_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from engine.bots import BOTS
from engine.records import MAX_TABLE_NUMBER
from engine.rules import MAX_SEATS, check_table_size
from league.api.base import ClubViewSet, PointsField, id_of, require_organiser, row_id, validated
from league.models import Night, Player, Season, Table
from league.nights.absences import take_off_table
from league.nights.attendance import check_in, check_out, undo_check_in
from league.nights.closing import close_night
from league.nights.opening import Bot, open_table
from league.seasons.calendar import MAX_WEIGHT, describe_night
from league.seasons.starting import open_night
from tables.api.serializers import KEY, REFUSALS, MatchSerializer
from tables.web.staff import actor


class NightSerializer(s.ModelSerializer):
    season = id_of(Season.objects.all())
    weight = s.FloatField(read_only=True)

    class Meta:
        model = Night
        fields = ["id", "season", "date", "status", "over", "weight", "title", "venue", "note"]
        read_only_fields = ["status", "title", "venue", "note"]
        validators: list[Any] = []


class NightChangesSerializer(s.ModelSerializer):
    weight = PointsField(max_digits=4, min_value=0, max_value=MAX_WEIGHT, help_text="0 is a friendly.")

    class Meta:
        model = Night
        fields = ["weight", "title", "venue", "note"]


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

    players = s.SerializerMethodField(help_text="Their ids in seat order, with null for a bot.")

    class Meta:
        model = Table
        fields = ["id", "match", "sitting", "number", "players", "seats", "rules", "first_dealer", "dealt"]
        read_only_fields = ["match", "sitting", "number"]

    def get_players(self, table: Table) -> list[int | None]:
        people = {each.seat_id: each.player_id for each in table.participations.all()}
        return [people.get(seat.pk) for seat in table.match.seats.all()[: table.match.state.seats]]

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data.get("seats"), list):
            check_table_size(len(data["seats"]))  # before each of them is looked up
        return super().to_internal_value(data)


class AttendanceSerializer(s.Serializer):
    here = s.BooleanField(allow_null=True, help_text="False once they have gone. Null undoes a check-in.")


class ClosingSerializer(s.Serializer):
    unfinished = s.ListField(child=s.IntegerField(), default=list, help_text="Matches that may be left unfinished.")


class NightFilter(s.Serializer):
    season = row_id(required=False)
    date = s.DateField(required=False)


class TableFilter(s.Serializer):
    sitting = s.IntegerField(min_value=1, max_value=MAX_TABLE_NUMBER, required=False)


@extend_schema_view(list=extend_schema(parameters=[NightFilter]))
class NightViewSet(ClubViewSet):
    queryset = Night.objects.all()
    serializer_class = NightSerializer

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**validated(NightFilter(data=self.request.query_params)))

    @extend_schema(request=NightChangesSerializer, responses={200: NightSerializer, **REFUSALS})
    def partial_update(self, request: Request, pk: int) -> Response:
        require_organiser(request)
        changes = validated(NightChangesSerializer(self.get_object(), data=request.data, partial=True))
        return Response(NightSerializer(describe_night(pk, actor(request), **changes)).data)

    @extend_schema(request=AttendanceSerializer, responses={200: AttendanceSerializer, **REFUSALS})
    @action(["PUT"], detail=True, url_path="attendance/<int:player_id>")
    def attendance(self, request: Request, pk: int, player_id: int) -> Response:
        night, player = self.get_object(), Player.objects.get(pk=player_id)
        here = validated(AttendanceSerializer(data=request.data))["here"]
        if here:
            check_in(night.pk, player, actor(request))
        else:
            (undo_check_in if here is None else check_out)(night.pk, player)
        return Response({"here": here})

    @extend_schema(request=ClosingSerializer, responses={200: NightSerializer, **REFUSALS})
    @action(["POST"], detail=True)
    def close(self, request: Request, pk: int) -> Response:
        """Lock every result. 409 while a match is unfinished."""
        if self.get_object().status != Night.Status.CLOSED:
            close_night(pk, actor(request), validated(ClosingSerializer(data=request.data))["unfinished"])
        return Response(NightSerializer(self.get_object()).data)

    @extend_schema(responses={201: NightSerializer, 200: NightSerializer, **REFUSALS})
    def create(self, request: Request) -> Response:
        """200 with the existing night, if the season has one on that date."""
        night, is_new = open_night(**self.sent())
        return Response(NightSerializer(night).data, 201 if is_new else 200)


@extend_schema_view(get=extend_schema(parameters=[TableFilter]))
class TableList(ListAPIView):
    serializer_class = TableSerializer
    queryset = Table.objects.none()

    def get_queryset(self) -> QuerySet[Table]:
        tables = Night.objects.get(pk=self.kwargs["night_id"]).tables.select_related("match")
        wanted = validated(TableFilter(data=self.request.query_params))
        return tables.filter(**wanted).prefetch_related("participations", "match__seats")

    @extend_schema(responses={201: TableSerializer, **REFUSALS})
    def post(self, request: Request, night_id: int) -> Response:
        """Open a table. `match` is the id of its match."""
        night = Night.objects.get(pk=night_id)
        sent = validated(TableSerializer(data=request.data))
        if changes := sent.pop("rules", None):
            require_organiser(request)
            sent["rules"] = night.rules.changed(changes)
        return Response(TableSerializer(open_table(night_id, by=actor(request), **sent)).data, 201)


@extend_schema(responses={200: MatchSerializer, **REFUSALS}, parameters=[KEY])
@api_view(["DELETE"])
def seat(request: Request, match_id: int, seat: int) -> Response:
    """They never sat there, and later seats move up. 409 once a round or a count includes them."""
    table, key = Table.objects.get(match=match_id), request.headers.get("Idempotency-Key", "")
    return Response(MatchSerializer(take_off_table(table, seat, actor(request), key=key).match).data)
