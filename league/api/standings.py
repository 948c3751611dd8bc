from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from league.models import Season
from league.standings.rows import Row, season_standings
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


class NumberedPagination(PageNumberPagination):
    """Standings are a list in memory, which a cursor can't page."""

    page_size = Pagination.page_size
    page_size_query_param = Pagination.page_size_query_param
    max_page_size = Pagination.max_page_size

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.get_next_link(), "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return Pagination().get_paginated_response_schema(schema)


class StandingList(GenericAPIView):
    pagination_class = NumberedPagination

    @extend_schema(responses={200: StandingSerializer(many=True), **REFUSALS})
    def get(self, request: Request, season_id: int) -> Response:
        standings = season_standings(Season.objects.get(pk=season_id))
        rows: Sequence[Row] = self.paginate_queryset(standings) or []  # type: ignore[arg-type]
        return self.get_paginated_response([row.to_json() for row in rows])
