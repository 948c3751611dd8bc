from collections.abc import Callable, Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from league.models import Season
from league.standings.groups import group_called, group_rows, rank_groups
from league.standings.highlights import ratings_of
from league.standings.odds import Chance, title_odds
from league.standings.rows import Row, season_scope, standings_of
from tables.api.pagination import Pagination
from tables.api.serializers import REFUSALS


class StandingSerializer(s.Serializer):
    """Only describes `Row.to_json`, which is many times faster."""

    rank = s.IntegerField()
    player = s.CharField()
    points = s.FloatField(help_text="To two decimals. Ranks go by the exact points.")
    matches = s.IntegerField()
    wins = s.IntegerField()
    net_chips = s.IntegerField()
    nights = s.IntegerField()
    movement = s.IntegerField(allow_null=True, help_text="Ranks gained since the night before.")
    player_id = s.IntegerField()


class StandingFilter(s.Serializer):
    group = s.CharField(required=False, max_length=200, help_text="That group, ranked among themselves.")


class GroupSerializer(s.Serializer):
    rank = s.IntegerField()
    group = s.CharField()
    points = s.FloatField(help_text="The sum of its members' points, or of their best few.")


class ChanceSerializer(s.Serializer):
    player = s.CharField()
    player_id = s.IntegerField()
    chance = s.FloatField(help_text="From 0 to 1. Joint champions split one title.")
    certain = s.BooleanField(allow_null=True, help_text="True if they have won, false if they can't, or else null.")


class RatingSerializer(s.Serializer):
    player = s.CharField()
    player_id = s.IntegerField()
    mean = s.FloatField(source="rating.mean")
    deviation = s.FloatField(source="rating.deviation")


class NumberedPagination(PageNumberPagination):
    """Standings are a list in memory, which a cursor can't page."""

    page_size = Pagination.page_size
    page_size_query_param = Pagination.page_size_query_param
    max_page_size = Pagination.max_page_size

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.get_next_link(), "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return Pagination().get_paginated_response_schema(schema)


class ListInMemory(GenericAPIView):
    pagination_class = NumberedPagination

    def paged(self, rows: Sequence[Any], as_json: Callable[[Any], Any]) -> Response:
        page: Sequence[Any] = self.paginate_queryset(rows) or []  # type: ignore[arg-type]
        return self.get_paginated_response(list(map(as_json, page)))


class StandingList(ListInMemory):
    @extend_schema(parameters=[StandingFilter], responses={200: StandingSerializer(many=True), **REFUSALS})
    def get(self, request: Request, season_id: int) -> Response:
        standings = standings_of(season_scope(Season.objects.get(pk=season_id)))
        group = request.query_params.get("group")
        return self.paged(
            group_rows(standings, group_called(standings, group)) if group else standings.rows, Row.to_json
        )


class GroupList(ListInMemory):
    @extend_schema(responses={200: GroupSerializer(many=True), **REFUSALS})
    def get(self, request: Request, season_id: int) -> Response:
        season = Season.objects.get(pk=season_id)
        groups = rank_groups(standings_of(season_scope(season)), season.group_best)
        return self.paged(groups, GroupSerializer().to_representation)


class OddsList(ListInMemory):
    @extend_schema(responses={200: ChanceSerializer(many=True), **REFUSALS})
    def get(self, request: Request, season_id: int) -> Response:
        """Each player's chance of the title, if the planned nights are played."""
        return self.paged(title_odds(season_id).chances, Chance._asdict)


class RatingList(ListInMemory):
    @extend_schema(responses={200: RatingSerializer(many=True), **REFUSALS})
    def get(self, request: Request) -> Response:
        """Over all seasons, highest first."""
        seasons = tuple(Season.objects.values_list("pk", flat=True))
        return self.paged(ratings_of(seasons), RatingSerializer().to_representation)
