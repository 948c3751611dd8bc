from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubViewSet
from league.models import Player
from league.players.roster import add_player
from tables.api.serializers import REFUSALS
from tables.web.staff import actor


class PlayerSerializer(s.ModelSerializer):
    label = s.CharField(read_only=True, help_text="The name, with the tag that tells namesakes apart.")  # type: ignore[assignment]

    class Meta:
        model = Player
        fields = ["id", "name", "tag", "label", "retired"]
        read_only_fields = ["retired"]
        validators: list[Any] = []


class PlayerViewSet(ClubViewSet):
    queryset = Player.objects.all()
    serializer_class = PlayerSerializer

    @extend_schema(responses={201: PlayerSerializer, **REFUSALS})
    def create(self, request: Request) -> Response:
        """Always adds a new person. A namesake is given a tag."""
        sent = self.sent()
        return Response(PlayerSerializer(add_player(sent["name"], actor(request), sent.get("tag", ""))).data, 201)
