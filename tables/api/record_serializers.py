"""Describes a match record for the schema. `engine.records` writes and reads one."""

from typing import Any

from rest_framework import serializers as s

from engine.events import EVENTS
from engine.records import FORMAT
from tables.api.serializers import by_horse, numbers


def cards(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **options)


def _for_each_player() -> s.ListField:
    return s.ListField(child=s.CharField(allow_null=True), required=False)


class PositionSerializer(s.Serializer):
    chips = numbers()
    pots = by_horse()


class RecordedRoundSerializer(PositionSerializer):
    bets = s.ListField(child=by_horse())
    claims = by_horse()
    out = s.IntegerField()
    cards_left = numbers(required=False)
    hands = s.ListField(child=cards(), required=False)
    dummy = cards(required=False)
    plays = cards(required=False)
    swapped = s.BooleanField(required=False)
    commitment = s.CharField(required=False)
    salt = s.CharField(required=False)


class RecordedEventSerializer(s.Serializer):
    after = s.IntegerField()
    type = s.ChoiceField([kind for kind in EVENTS if kind not in ("start", "round")])
    seat = s.IntegerField(required=False)
    chips = numbers(required=False, allow_null=True)
    pots = by_horse(required=False)
    claims = by_horse(required=False)
    miscount = s.BooleanField(required=False)
    left_on_horses = s.IntegerField(required=False)
    places = numbers(required=False, allow_null=True)


class RecordSerializer(s.Serializer):
    format = s.CharField(help_text=FORMAT)
    rules = s.DictField()
    players = s.ListField(child=s.CharField())
    first_dealer = s.IntegerField()
    opening = PositionSerializer(required=False)
    bots = _for_each_player()
    substitutes = _for_each_player()
    rounds = RecordedRoundSerializer(many=True)
    events = RecordedEventSerializer(many=True, required=False)
    void = s.BooleanField(required=False)
    places = numbers(allow_null=True)
