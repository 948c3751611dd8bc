from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import ClubViewSet, id_of, require_organiser, validated
from league.models import Player
from league.players.anonymising import anonymise_player
from league.players.lookup import search_players
from league.players.merging import merge_players
from league.players.roster import add_player, edit_player
from tables.api.serializers import REFUSALS
from tables.web.staff import actor


class PlayerSerializer(s.ModelSerializer):
    label = s.CharField(read_only=True, help_text="The name, with the tag that tells namesakes apart.")  # type: ignore[assignment]

    class Meta:
        model = Player
        fields = ["id", "name", "tag", "label", "retired", "contact"]
        read_only_fields = ["retired", "contact"]
        validators: list[Any] = []


class PlayerChangesSerializer(PlayerSerializer):
    class Meta(PlayerSerializer.Meta):
        read_only_fields: list[str] = []


class MergeSerializer(s.Serializer):
    into = id_of(Player.objects.all(), help_text="The player who is kept.")


class PlayerFilter(s.Serializer):
    name = s.CharField(required=False, allow_blank=True, max_length=200, help_text="Any part, in any case or accents.")


@extend_schema_view(list=extend_schema(parameters=[PlayerFilter]))
class PlayerViewSet(ClubViewSet):
    queryset = Player.objects.all()
    serializer_class = PlayerSerializer

    @extend_schema(responses={201: PlayerSerializer, **REFUSALS})
    def create(self, request: Request) -> Response:
        """Always adds a new person. A namesake is given a tag."""
        sent = self.sent()
        return Response(PlayerSerializer(add_player(sent["name"], actor(request), sent.get("tag", ""))).data, 201)

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        name = validated(PlayerFilter(data=self.request.query_params)).get("name")
        return search_players(name, queryset) if name else queryset

    @extend_schema(request=PlayerChangesSerializer, responses={200: PlayerSerializer, **REFUSALS})
    def partial_update(self, request: Request, pk: int) -> Response:
        changes = validated(PlayerChangesSerializer(self.get_object(), data=request.data, partial=True))
        return Response(PlayerSerializer(edit_player(pk, actor(request), **changes)).data)

    @extend_schema(request=None, responses={200: PlayerSerializer, **REFUSALS})
    @action(["POST"], detail=True)
    def anonymise(self, request: Request, pk: int) -> Response:
        """Remove their names and contact details for good. Everybody's results stay."""
        require_organiser(request, _("Only an organiser can anonymise a player."))
        return Response(PlayerSerializer(anonymise_player(self.get_object().pk, actor(request))).data)

    @extend_schema(request=MergeSerializer, responses={200: PlayerSerializer, **REFUSALS})
    @action(["POST"], detail=True)
    def merge(self, request: Request, pk: int) -> Response:
        """Give all of this player's to another record of the same person, for good. Answers with the kept one."""
        require_organiser(request, _("Only an organiser can merge players."))
        duplicate, kept = self.get_object(), validated(MergeSerializer(data=request.data))["into"]
        return Response(PlayerSerializer(merge_players(duplicate.pk, kept.pk, actor(request))).data)
