from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import Rules
from league.api.base import ClubViewSet, require_organiser
from league.models import Season
from league.seasons.starting import start_season
from tables.api.serializers import REFUSALS
from tables.web.staff import actor


class SeasonSerializer(s.ModelSerializer):
    rules = s.DictField(source="rules_json", required=False)

    class Meta:
        model = Season
        fields = ["id", "name", "rules", "scheme", "published", "closed"]
        read_only_fields = ["scheme", "published", "closed"]
        extra_kwargs: dict[str, Any] = {"name": {"validators": []}}


class SeasonViewSet(ClubViewSet):
    queryset = Season.objects.all()
    serializer_class = SeasonSerializer

    @extend_schema(responses={201: SeasonSerializer, **REFUSALS})
    def create(self, request: Request) -> Response:
        require_organiser(request)
        sent = self.sent()
        season = start_season(sent["name"], actor(request), Rules.from_json(sent.get("rules_json", {})))
        return Response(SeasonSerializer(season).data, 201)
