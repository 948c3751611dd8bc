"""The bodies of the match routes. The engine reads and checks what is sent, so these only describe requests."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers as s

from engine.records import outcome
from tables.models import Match, Transfer


def numbers(**options: Any) -> s.ListField:
    return s.ListField(child=s.IntegerField(min_value=0), **options)


def by_horse(**options: Any) -> s.DictField:
    return s.DictField(child=s.IntegerField(min_value=0), **options)


class RefusalSerializer(s.Serializer):
    detail = s.CharField(help_text="What is wrong, as a sentence.")
    round = s.IntegerField(required=False, help_text="The later round that a change would make impossible.")
    kept = s.IntegerField(required=False, help_text="The report came out of step, and is kept under this id.")
    entry = s.IntegerField(required=False, help_text="Someone else has changed the entry, which now has this id.")
    moved_on = s.BooleanField(required=False, help_text="The match's players are at their next tables.")


REFUSALS: dict[int | str, Any] = {"4XX": OpenApiResponse(RefusalSerializer, "Refused. Nothing was changed.")}
KEY = OpenApiParameter(
    "Idempotency-Key", str, "header", description="The same key again answers 200 and changes nothing."
)


class RoundSerializer(s.Serializer):
    bets = s.ListField(child=by_horse(), required=False, help_text='One for each seat, such as {"AH": 1}, or {}.')
    backs = s.ListField(
        child=s.CharField(allow_null=True),
        required=False,
        help_text="Instead of bets: each seat's horse. The rules supply the amounts.",
    )
    claims = by_horse(required=False, help_text="The seat that claimed each horse.")
    out = s.IntegerField(min_value=0, help_text="The seat that went out.")
    cards_left = numbers(required=False, help_text="For each seat. Needed under the rule per_card.")


class FinalCountsSerializer(s.Serializer):
    chips = numbers(help_text="For each seat. For someone who left, what they handed back.")
    left_on_horses = s.IntegerField(min_value=0, default=0)
    pots = by_horse(required=False, help_text="Instead of left_on_horses. A freeze-out needs it.")
    places = numbers(required=False, allow_null=True, help_text="Only where chips don't decide them.")
    miscount = s.BooleanField(default=False, help_text="Keep them as written, though they don't add up.")


class RulesCorrectionSerializer(s.Serializer):
    rules = s.DictField(help_text="Laid over the match's.")
    reason = s.CharField()


class RoundCorrectionSerializer(RoundSerializer):
    reason = s.CharField()
    reopen = s.BooleanField(default=False, help_text="Strike out the rounds that this makes impossible.")


class FinalCountsCorrectionSerializer(FinalCountsSerializer):
    reason = s.CharField()


class DealOffSerializer(s.Serializer):
    claims = by_horse(help_text="The seat that was dealt each horse's card.")


class AfterRoundSerializer(s.Serializer):
    after = s.IntegerField(min_value=0, required=False, help_text="The round that it follows.")
    reason = s.CharField(required=False)


class MatchSerializer(s.Serializer):
    id = s.IntegerField()
    status = s.ChoiceField(Match.Status.values)
    rounds_played = s.IntegerField()
    chips = numbers()
    pots = by_horse()
    places = numbers(allow_null=True)
    settled = s.BooleanField(help_text="The ledger and the standings have caught up.")
    dealer = s.IntegerField(allow_null=True, help_text="Of the next round.")
    dealt = s.BooleanField()
    rules = s.DictField()
    labels = s.ListField(child=s.CharField(), help_text="The name on each seat.")
    sheet_to_come = s.BooleanField(help_text="Its players have got up, and its result is not all in.")
    miscount = s.IntegerField(help_text="Chips counted less chips in play, if counts were kept as written.")
    note = s.CharField(required=False, help_text="After a correction, if a later recount means that no result changes.")

    def to_representation(self, match: Match) -> dict[str, Any]:
        state = match.state
        return outcome(state) | {
            "id": match.pk,
            "status": match.status,
            "rounds_played": state.rounds_played,
            "settled": match.settled,
            "dealer": state.dealer if match.status == Match.Status.PLAYING else None,
            "dealt": match.dealt,
            "labels": [seat.label for seat in match.seats.all()][: state.seats],
            "sheet_to_come": match.sheet_to_come,
            "miscount": state.miscount,
            "rules": state.rules.to_json(),
        }


class TransferSerializer(s.ModelSerializer):
    class Meta:
        model = Transfer
        fields = ["round", "chips", "reason"]

    def get_fields(self) -> dict[str, s.Field]:
        return {"from": s.CharField(source="source"), "to": s.CharField(source="target")} | super().get_fields()
