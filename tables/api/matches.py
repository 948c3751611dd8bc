import datetime
import re
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.authentication import SessionAuthentication
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import ListAPIView
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from engine import fields
from engine.events import DealOff, FinalCounts, Leave, RoundReport, TimeCalled
from tables import between_rounds, corrections, kept, matches, reporting, restarting
from tables.api import serializers
from tables.api.record_serializers import RecordSerializer
from tables.api.serializers import KEY, REFUSALS, MatchSerializer
from tables.codes import holds_code
from tables.models import Match, Transfer
from tables.records import record_of
from tables.web.staff import actor, is_organiser

_MATCH = {200: MatchSerializer, **REFUSALS}
_STORED = {201: MatchSerializer, **_MATCH}
_ENTRY = OpenApiParameter("entry", int, description="The entry that is meant. 409 if it has been changed since.")
_WAITED = OpenApiParameter(
    "waited", int, description="Milliseconds since it was entered, if it could not be sent then."
)


class MayScore(BasePermission):
    """Staff, or a phone that holds the code of this match's table."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if request.user.is_staff:
            return True
        if not holds_code(request, view.kwargs["match_id"]):
            return False
        SessionAuthentication().enforce_csrf(request)  # the code is in a cookie, and DRF checks only logged-in users
        return True


@extend_schema(responses=_MATCH)
@api_view(["GET"])
@permission_classes([MayScore])
def match(request: Request, match_id: int) -> Response:
    """Where the match stands."""
    return Response(MatchSerializer(Match.objects.get(pk=match_id)).data)


@extend_schema(methods=["PUT"], request=serializers.RoundSerializer, responses=_STORED, parameters=[KEY, _WAITED])
@extend_schema(methods=["DELETE"], responses=_MATCH, parameters=[KEY, _ENTRY], description="Undo the last round.")
@api_view(["PUT", "DELETE"])
@permission_classes([MayScore])
def round_(request: Request, match_id: int, number: int) -> Response:
    """Report a round, counting from 1. 200 if it is the same again; 409 if it differs or isn't the next."""
    if request.method == "PUT":
        return _report(request, match_id, number, RoundReport.from_json(_body(request)))
    options: dict[str, Any] = {"seen": _asked(request, "entry"), "by_code": not request.user.is_staff}
    undone = corrections.undo_round(match_id, number, actor(request), key=_key(request), **options)
    return Response(MatchSerializer(undone).data)


@extend_schema(request=serializers.RoundCorrectionSerializer, responses=_STORED, parameters=[KEY, _ENTRY])
@api_view(["POST"])
def round_correction(request: Request, match_id: int, number: int) -> Response:
    """Correct a round. 409, with `round`, if that would make a later round impossible."""
    report, reopen = RoundReport.from_json(_body(request)), fields.flag(_body(request).get("reopen", False), "reopen")
    by, reason, seen = actor(request), _reason(request), _asked(request, "entry")
    stored = corrections.correct_round(match_id, number, report, by, reason, reopen, key=_key(request), seen=seen)
    answer = _answer(stored)
    if note := corrections.recount_note(stored.match, number):
        answer.data = answer.data | {"note": note}
    return answer


@extend_schema(request=serializers.FinalCountsSerializer, responses=_STORED, parameters=[KEY, _WAITED])
@api_view(["PUT"])
@permission_classes([MayScore])
def final_counts(request: Request, match_id: int) -> Response:
    """Close a table whose rounds nobody kept."""
    return _report(request, match_id, 0, FinalCounts.from_json(_body(request)))


@extend_schema(request=serializers.FinalCountsCorrectionSerializer, responses=_STORED, parameters=[KEY, _ENTRY])
@api_view(["POST"])
def final_counts_correction(request: Request, match_id: int) -> Response:
    """Correct a table's final counts."""
    counts, by, seen = FinalCounts.from_json(_body(request)), actor(request), _asked(request, "entry")
    return _answer(
        corrections.correct_final_counts(match_id, counts, by, _reason(request), key=_key(request), seen=seen)
    )


@extend_schema(request=serializers.RulesCorrectionSerializer, responses=_STORED, parameters=[KEY])
@api_view(["POST"])
def rules_correction(request: Request, match_id: int) -> Response:
    """The table really played by other rules. 409, with `round`, if they would make that round impossible."""
    if not is_organiser(request):
        raise PermissionDenied(_("Only an organiser can set up seasons and rules."))
    changes = fields.mapping(fields.required(_body(request), "rules"), "rules")
    return _answer(restarting.correct_rules(match_id, changes, actor(request), _reason(request), key=_key(request)))


@extend_schema(request=serializers.DealOffSerializer, responses=_STORED, parameters=[KEY, _WAITED])
@api_view(["PUT"])
@permission_classes([MayScore])
def deal_off(request: Request, match_id: int) -> Response:
    """Report the last, face-up deal of a match under the rule `leftover: deal_off`."""
    return _report(request, match_id, 0, DealOff.from_json(_body(request)))


@extend_schema(methods=["PUT"], request=serializers.AfterRoundSerializer, responses=_STORED, parameters=[KEY])
@extend_schema(methods=["DELETE"], responses=_MATCH, parameters=[KEY], description="Undo the departure.")
@api_view(["PUT", "DELETE"])
def leaver(request: Request, match_id: int, seat: int) -> Response:
    """Someone leaves `after` a round, by default the one being played. Rounds up to that one still include them."""
    by, key = actor(request), _key(request)
    if request.method == "DELETE":
        return _withdraw(request, match_id, Leave.kind, seat)
    stated = _after(request)
    after = between_rounds.round_being_played(Match.objects.get(pk=match_id)) if stated is None else stated
    return _answer(matches.leave(match_id, seat, by, _reason(request), after=after, assumed=stated is None, key=key))


@extend_schema(methods=["PUT"], request=serializers.AfterRoundSerializer, responses=_STORED, parameters=[KEY])
@extend_schema(methods=["DELETE"], responses=_MATCH, parameters=[KEY], description="Undo the call of time.")
@api_view(["PUT", "DELETE"])
def time_called(request: Request, match_id: int) -> Response:
    """The match ends once round `after` is in. By default that is the last one entered."""
    if request.method == "DELETE":
        return _withdraw(request, match_id, TimeCalled.kind, None)
    by, after, key = actor(request), _after(request), _key(request)
    return _answer(matches.call_time(match_id, by, _reason(request), after=after, assumed=after is None, key=key))


@extend_schema(methods=["PUT"], request=None, responses=_STORED)
@extend_schema(methods=["DELETE"], responses=_MATCH, description="The table plays on after all.")
@api_view(["PUT", "DELETE"])
def sheet_to_come(request: Request, match_id: int) -> Response:
    """Its players are free to sit elsewhere. `status` stays `playing` until the result is in."""
    stored = matches.set_sheet_to_come(match_id, request.method == "PUT", actor(request))
    return _answer(stored._replace(is_new=stored.is_new and request.method == "PUT"))


@extend_schema(methods=["POST"], request=None, responses=_MATCH)
@extend_schema(methods=["DELETE"], responses=_MATCH, description="Discard it.")
@api_view(["POST", "DELETE"])
@permission_classes([MayScore])
def kept_report(request: Request, match_id: int, kept_id: int) -> Response:
    """Accept a report that was kept because it came out of step."""
    if request.method == "POST" and not request.user.is_staff:
        raise PermissionDenied(_("Only the organiser or a helper can accept this."))
    (kept.accept if request.method == "POST" else kept.discard)(match_id, [kept_id], actor(request))
    return Response(MatchSerializer(Match.objects.get(pk=match_id)).data)


@extend_schema(responses={200: RecordSerializer, **REFUSALS})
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


def _key(request: Request) -> str:
    return request.headers.get("Idempotency-Key", "")


def _asked(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    return None if text is None else fields.whole(int(text) if re.fullmatch("[0-9]{1,12}", text) else text, name)


def _after(request: Request) -> int | None:
    after = _body(request).get("after")
    return None if after is None else fields.whole(after, "after")


def _report(request: Request, match_id: int, number: int, report: kept.Report) -> Response:
    saved_at = None
    if (waited := _asked(request, "waited")) is not None:
        saved_at = timezone.now() - datetime.timedelta(milliseconds=waited)
    return _answer(kept.report_or_keep(match_id, number, report, actor(request), _key(request), saved_at))


def _withdraw(request: Request, match_id: int, kind: str, seat: int | None) -> Response:
    match = Match.objects.get(pk=match_id)
    if any((line.kind, line.seat) == (kind, seat) for line in between_rounds.lines_between(match)):
        match = between_rounds.withdraw(match_id, kind, seat, actor(request), key=_key(request)).match
    return Response(MatchSerializer(match).data)


def _reason(request: Request) -> str:
    return fields.text(_body(request).get("reason", ""), "reason")


def _answer(stored: reporting.Stored) -> Response:
    return Response(MatchSerializer(stored.match).data, 201 if stored.is_new else 200)
