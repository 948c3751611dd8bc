from typing import Any

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import api_view, permission_classes
from rest_framework.generics import ListAPIView
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from engine import fields
from engine.events import DealOff, FinalCounts, RoundReport
from tables import corrections, reporting
from tables.api import serializers
from tables.api.serializers import REFUSALS, MatchSerializer
from tables.codes import holds_code
from tables.models import Match, Transfer
from tables.records import record_of
from tables.web.staff import actor

_STORED = {201: MatchSerializer, 200: MatchSerializer, **REFUSALS}


class MayScore(BasePermission):
    """Staff, or a phone that holds the code of this match's table."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if request.user.is_staff:
            return True
        if not holds_code(request, view.kwargs["match_id"]):
            return False
        SessionAuthentication().enforce_csrf(request)  # the code is in a cookie, and DRF checks only logged-in users
        return True


@extend_schema(responses={200: MatchSerializer, **REFUSALS})
@api_view(["GET"])
@permission_classes([MayScore])
def match(request: Request, match_id: int) -> Response:
    """Where the match stands."""
    return Response(MatchSerializer(Match.objects.get(pk=match_id)).data)


@extend_schema(methods=["PUT"], request=serializers.RoundSerializer, responses=_STORED)
@extend_schema(methods=["DELETE"], responses={200: MatchSerializer, **REFUSALS}, description="Undo the last round.")
@api_view(["PUT", "DELETE"])
@permission_classes([MayScore])
def round_(request: Request, match_id: int, number: int) -> Response:
    """Report a round, counting from 1. 200 if it is the same again; 409 if it differs or isn't the next."""
    if request.method == "DELETE":
        return Response(MatchSerializer(corrections.undo_round(match_id, number, actor(request))).data)
    return _answer(reporting.report_round(match_id, number, RoundReport.from_json(_body(request)), actor(request)))


@extend_schema(request=serializers.RoundCorrectionSerializer, responses=_STORED)
@api_view(["POST"])
def round_correction(request: Request, match_id: int, number: int) -> Response:
    """Correct a round. 409, with `round`, if that would make a later round impossible."""
    report, reopen = RoundReport.from_json(_body(request)), fields.flag(_body(request).get("reopen", False), "reopen")
    return _answer(corrections.correct_round(match_id, number, report, actor(request), _reason(request), reopen))


@extend_schema(request=serializers.FinalCountsSerializer, responses=_STORED)
@api_view(["PUT"])
@permission_classes([MayScore])
def final_counts(request: Request, match_id: int) -> Response:
    """Close a table whose rounds nobody kept."""
    return _answer(reporting.report_final_counts(match_id, FinalCounts.from_json(_body(request)), actor(request)))


@extend_schema(request=serializers.FinalCountsCorrectionSerializer, responses=_STORED)
@api_view(["POST"])
def final_counts_correction(request: Request, match_id: int) -> Response:
    """Correct a table's final counts."""
    counts = FinalCounts.from_json(_body(request))
    return _answer(corrections.correct_final_counts(match_id, counts, actor(request), _reason(request)))


@extend_schema(request=serializers.DealOffSerializer, responses=_STORED)
@api_view(["PUT"])
@permission_classes([MayScore])
def deal_off(request: Request, match_id: int) -> Response:
    """Report the last, face-up deal of a match under the rule `leftover: deal_off`."""
    return _answer(reporting.report_deal_off(match_id, DealOff.from_json(_body(request)), actor(request)))


@extend_schema(responses={200: OpenApiTypes.OBJECT, **REFUSALS})
@api_view(["GET"])
def record(request: Request, match_id: int) -> Response:
    """The match record."""
    return Response(record_of(Match.objects.get(pk=match_id)).to_json())


@extend_schema(responses={200: serializers.TransferSerializer, **REFUSALS})
class Ledger(ListAPIView):
    """The match's transfers, in the order they were posted."""

    serializer_class = serializers.TransferSerializer
    queryset = Transfer.objects.none()

    def get_queryset(self) -> QuerySet[Transfer]:
        return Match.objects.get(pk=self.kwargs["match_id"]).transfers.all()


def _body(request: Request) -> dict[str, Any]:
    return dict(request.data)


def _reason(request: Request) -> str:
    return fields.text(_body(request).get("reason", ""), "reason")


def _answer(stored: reporting.Stored) -> Response:
    return Response(MatchSerializer(stored.match).data, 201 if stored.is_new else 200)
