from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import Rules
from league.api.base import ClubViewSet, PointsField, id_of, require_organiser, validated
from league.models import Adjustment, Membership, Night, Player, Season
from league.names import MAX_NAME_LENGTH
from league.seasons.adjusting import add_adjustment, withdraw_adjustment
from league.seasons.members import MemberChange, set_members
from league.seasons.starting import start_season
from league.standings.titles import champions
from tables.api.serializers import REFUSALS
from tables.web.staff import actor


class SeasonSerializer(s.ModelSerializer):
    rules = s.DictField(source="rules_json", required=False)
    champions = s.SerializerMethodField(help_text="Players' ids; empty until the title is decided.")

    class Meta:
        model = Season
        fields = ["id", "name", "rules", "scheme", "published", "closed", "champions"]
        read_only_fields = ["scheme", "published", "closed"]
        extra_kwargs: dict[str, Any] = {"name": {"validators": []}}

    def get_champions(self, season: Season) -> list[int]:
        return [row.player_id for row in champions(season)]


class SeasonViewSet(ClubViewSet):
    queryset = Season.objects.all()
    serializer_class = SeasonSerializer

    @extend_schema(responses={201: SeasonSerializer, **REFUSALS})
    def create(self, request: Request) -> Response:
        require_organiser(request)
        sent = self.sent()
        season = start_season(sent["name"], actor(request), Rules.from_json(sent.get("rules_json", {})))
        return Response(SeasonSerializer(season).data, 201)


class AdjustmentSerializer(s.ModelSerializer):
    player = id_of(Player.objects.all())
    night = id_of(Night.objects.all(), required=False, allow_null=True, help_text="If it belongs to one.")
    points = PointsField(max_digits=8, help_text="Below 0 takes points.")

    class Meta:
        model = Adjustment
        fields = ["id", "player", "points", "reason", "night"]


class AdjustmentList(ListAPIView):
    serializer_class = AdjustmentSerializer
    queryset = Adjustment.objects.none()

    def get_queryset(self) -> QuerySet[Adjustment]:
        return Season.objects.get(pk=self.kwargs["season_id"]).adjustments.all()

    @extend_schema(responses={201: AdjustmentSerializer, **REFUSALS})
    def post(self, request: Request, season_id: int) -> Response:
        require_organiser(request, _("Only an organiser can adjust points."))
        made = add_adjustment(season_id, by=actor(request), **validated(AdjustmentSerializer(data=request.data)))
        return Response(AdjustmentSerializer(made).data, 201)


class WithdrawalSerializer(s.Serializer):
    withdrawn = s.BooleanField(help_text="False if the season had no such adjustment any more.")


@extend_schema(responses={200: WithdrawalSerializer, **REFUSALS})
@api_view(["DELETE"])
def adjustment(request: Request, season_id: int, adjustment_id: int) -> Response:
    """Withdraw an adjustment."""
    require_organiser(request, _("Only an organiser can adjust points."))
    return Response({"withdrawn": withdraw_adjustment(season_id, adjustment_id, actor(request))})


class MembershipSerializer(s.Serializer):
    guest = s.BooleanField(required=False)
    group = s.CharField(
        required=False, allow_blank=True, allow_null=True, max_length=MAX_NAME_LENGTH, help_text="Null for none."
    )


@extend_schema(request=MembershipSerializer, responses={200: MembershipSerializer, **REFUSALS})
@api_view(["GET", "PUT"])
def membership(request: Request, season_id: int, player_id: int) -> Response:
    """Whether a player is a guest of the season, and their group. A key that is left out stays as it is."""
    season, player = Season.objects.get(pk=season_id), Player.objects.get(pk=player_id)
    if request.method == "PUT":
        sent = validated(MembershipSerializer(data=request.data))
        if "group" in sent:
            require_organiser(request)
            sent["group"] = sent["group"] or ""
        set_members(season_id, {player: MemberChange(**sent)}, actor(request))
    member = season.memberships.filter(player=player).first() or Membership()
    return Response({"guest": member.guest, "group": member.group or None})
