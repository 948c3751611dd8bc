"""A tournament's format, its evenings, and calling time on it. Its sittings and results are those of any night."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import MAX_SEATS, MIN_SEATS
from league.api.base import id_of, require_organiser, validated
from league.formats import TABLE_SIZE, Kind
from league.models import Night, Tournament
from league.tournaments import deciding, evenings, setting_up
from league.tournaments.room import TournamentRoom
from tables.api.serializers import REFUSALS
from tables.web.staff import actor


class StageSerializer(s.Serializer):
    """Describes a stage. `league.formats` reads and checks it."""

    kind = s.ChoiceField([kind.value for kind in Kind])
    players = s.IntegerField(min_value=MIN_SEATS, required=False, allow_null=True, help_text="The best so many.")
    table_size = s.IntegerField(min_value=MIN_SEATS, max_value=MAX_SEATS, default=TABLE_SIZE)
    rules = s.DictField(required=False, help_text="Laid over the night's rules.")
    sittings = s.IntegerField(min_value=1, required=False, help_text="Qualifying only; 1 by default.")
    seating = s.ChoiceField(["mix", "standing"], required=False, help_text="Qualifying only; mix by default.")
    antes = s.ListField(child=s.IntegerField(min_value=0), required=False, help_text="A freeze-out's, by level.")


class FormatSerializer(s.Serializer):
    stages = StageSerializer(many=True)
    seeding = s.ChoiceField(["season"], required=False, allow_null=True)
    decides_title = s.BooleanField(required=False)
    prizes = s.ListField(child=s.CharField(allow_blank=True), required=False)


class TimeCalledSerializer(s.Serializer):
    finished = s.BooleanField(help_text="False while a table's result is still to come.")


@extend_schema(methods=["GET"], responses={200: FormatSerializer, **REFUSALS})
@extend_schema(
    methods=["PUT"], request=FormatSerializer, responses={201: FormatSerializer, 200: FormatSerializer, **REFUSALS}
)
@api_view(["GET", "PUT"])
def format_(request: Request, night_id: int) -> Response:
    """The format, as it was sent. A PUT makes the night a tournament; 409 for a change to a stage that has begun."""
    night = Night.objects.get(pk=night_id)
    if request.method == "PUT":
        require_organiser(request)
        saved, is_new = setting_up.set_format(night_id, dict(request.data), actor(request))
        return Response(saved.format_json, 201 if is_new else 200)
    if not (tournament := Tournament.objects.at(night).first()):
        raise NotFound(_("This night is not a tournament."))
    return Response(tournament.format_json)


@extend_schema(request=None, responses={200: TimeCalledSerializer, **REFUSALS})
@api_view(["PUT"])
def time_called(request: Request, night_id: int) -> Response:
    """End the tournament with the sitting now playing, where it stands."""
    deciding.call_time(night_id, actor(request))
    return Response({"finished": TournamentRoom.of(Night.objects.get(pk=night_id)).progress.finished})


class ContinuesSerializer(s.Serializer):
    night = id_of(Night.objects.all(), help_text="A later night of the season, with no tables.")


class ContinuedSerializer(s.Serializer):
    night = s.IntegerField(allow_null=True, help_text="The evening after this one; null if there is none.")


@extend_schema(methods=["GET", "DELETE"], responses={200: ContinuedSerializer, **REFUSALS})
@extend_schema(methods=["PUT"], request=ContinuesSerializer, responses={200: ContinuedSerializer, **REFUSALS})
@api_view(["GET", "PUT", "DELETE"])
def continues(request: Request, night_id: int) -> Response:
    """Where the tournament goes on. 409 while a result is missing, and once the later night has a table."""
    night = Night.objects.get(pk=night_id)
    if request.method == "PUT":
        evenings.continue_at(night_id, validated(ContinuesSerializer(data=request.data))["night"].pk, actor(request))
    elif request.method == "DELETE":
        evenings.stop_continuing(night_id, actor(request))
    later = (each.pk for each in TournamentRoom.of(night).tournament.evenings if each.date > night.date)
    return Response({"night": next(later, None)})
