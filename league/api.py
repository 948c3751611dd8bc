"""The club's routes: players, seasons, nights and opening a table."""

from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from engine.bots import BOTS
from engine.rules import MAX_SEATS, Rules, check_table_size
from league.models import Night, Player, Season, Table
from league.nights.opening import Bot, open_table
from league.players.roster import add_player
from league.seasons.starting import open_night, start_season
from tables.api.shapes import REFUSALS
from tables.web.staff import actor, is_organiser


def _id_of(rows: QuerySet[Any], **options: Any) -> s.PrimaryKeyRelatedField[Model]:
    return s.PrimaryKeyRelatedField(queryset=rows, pk_field=s.IntegerField(), **options)


class PlayerShape(s.ModelSerializer):
    label = s.CharField(read_only=True, help_text="The name, with the tag that tells namesakes apart.")  # type: ignore[assignment]

    class Meta:
        model = Player
        fields = ["id", "name", "tag", "label", "retired"]
        read_only_fields = ["retired"]
        validators: list[Any] = []


class SeasonShape(s.ModelSerializer):
    rules = s.DictField(source="rules_json", required=False)

    class Meta:
        model = Season
        fields = ["id", "name", "rules", "scheme", "published", "closed"]
        read_only_fields = ["scheme", "published", "closed"]
        extra_kwargs: dict[str, Any] = {"name": {"validators": []}}


class NightShape(s.ModelSerializer):
    season = _id_of(Season.objects.all())

    class Meta:
        model = Night
        fields = ["id", "season", "date", "status"]
        read_only_fields = ["status"]
        validators: list[Any] = []


class SeatShape(s.Serializer):
    player = _id_of(Player.objects.all(), required=False)
    bot = s.ChoiceField(list(BOTS), required=False)

    def validate(self, attrs: dict[str, Any]) -> Player | Bot:
        if len(attrs) != 1:
            raise s.ValidationError(_("A seat has either a player or a bot."))
        return attrs.get("player") or Bot(attrs["bot"])


class TableShape(s.ModelSerializer):
    seats = s.ListField(child=SeatShape(), write_only=True, help_text="Three to eight, clockwise.")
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


class _Resource(mixins.ListModelMixin, mixins.RetrieveModelMixin, GenericViewSet):
    lookup_value_converter = "int"

    def sent(self) -> dict[str, Any]:
        return _valid(self.get_serializer(data=self.request.data))


class Players(_Resource):
    queryset = Player.objects.all()
    serializer_class = PlayerShape

    @extend_schema(responses={201: PlayerShape, **REFUSALS})
    def create(self, request: Request) -> Response:
        """Always adds a new person. A namesake is given a tag."""
        sent = self.sent()
        return Response(PlayerShape(add_player(sent["name"], actor(request), sent.get("tag", ""))).data, 201)


class Seasons(_Resource):
    queryset = Season.objects.all()
    serializer_class = SeasonShape

    @extend_schema(responses={201: SeasonShape, **REFUSALS})
    def create(self, request: Request) -> Response:
        _require_organiser(request)
        sent = self.sent()
        season = start_season(sent["name"], actor(request), Rules.from_json(sent.get("rules_json", {})))
        return Response(SeasonShape(season).data, 201)


class Nights(_Resource):
    queryset = Night.objects.all()
    serializer_class = NightShape

    @extend_schema(responses={201: NightShape, 200: NightShape, **REFUSALS})
    def create(self, request: Request) -> Response:
        """200 with the existing night, if the season has one on that date."""
        night, is_new = open_night(**self.sent())
        return Response(NightShape(night).data, 201 if is_new else 200)


class Tables(ListAPIView):
    serializer_class = TableShape
    queryset = Table.objects.none()

    def get_queryset(self) -> QuerySet[Table]:
        return Night.objects.get(pk=self.kwargs["night_id"]).tables.all()

    @extend_schema(responses={201: TableShape, **REFUSALS})
    def post(self, request: Request, night_id: int) -> Response:
        """Open a table. `match` is the id of its match."""
        night = Night.objects.get(pk=night_id)
        sent = _valid(TableShape(data=request.data))
        if changes := sent.pop("rules", None):
            _require_organiser(request)
            sent["rules"] = night.rules.changed(changes)
        return Response(TableShape(open_table(night_id, by=actor(request), **sent)).data, 201)


def _valid(shape: s.BaseSerializer) -> dict[str, Any]:
    shape.is_valid(raise_exception=True)
    return dict(shape.validated_data)


def _require_organiser(request: Request) -> None:
    if not is_organiser(request):
        raise PermissionDenied(_("Only an organiser can set up seasons and rules."))
