"""Fees, the book, balances and prizes. Amounts are decimal strings in the club's currency."""

import re
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from engine.errors import Refusal
from league.api.base import id_of, require_organiser, validated
from league.api.standings import ListInMemory
from league.models import BookLine, Night, Player, Season
from league.models.money import MAX_NOTE_LENGTH
from league.money import book, fees
from league.money.balances import balances
from league.money.currency import Currency
from league.money.prizes import fund_of
from league.money.treasury import club_currency
from tables.api.serializers import KEY, REFUSALS
from tables.web.staff import actor

_DECIMAL = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20})?")


@extend_schema_field({"type": "string", "example": "2.50"})
class AmountField(s.Field):
    """Its serializer's context has the currency."""

    def to_internal_value(self, data: Any) -> Decimal:
        currency: Currency = self.context["currency"]
        try:
            return currency.check(Decimal(str(data))) if _DECIMAL.fullmatch(str(data)) else currency.read(str(data))
        except Refusal as refusal:
            raise s.ValidationError(refusal.explain(gettext)) from None

    def to_representation(self, value: Decimal) -> str:
        return str(self.context["currency"].plain(value))


@extend_schema_field(float)
class ShareField(s.DecimalField):
    def to_representation(self, value: Any) -> Any:
        return float(value) if value % 1 else int(value)


class _OnlyKnownKeys(s.Serializer):
    """A key that is left out stays, so a misspelt one would otherwise pass unseen."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := sorted(data.keys() - self.fields.keys())):
            raise s.ValidationError({unknown[0][:50]: [_("There is no such key.")]})
        return super().to_internal_value(data)


class PrizeFundSerializer(_OnlyKnownKeys):
    each = AmountField(required=False, help_text="Goes into the fund for everyone who came, paid yet or not.")
    shares = s.ListField(
        child=ShareField(5, 2, min_value=0),
        required=False,
        max_length=fees.MOST_SHARES,
        help_text="Percentages by place, which add up to 100.",
    )


class FeesSerializer(_OnlyKnownKeys):
    subscription = AmountField(required=False, help_text="Once from each member. It is always the season's.")
    night = AmountField(required=False, help_text="Table money.")
    guest_night = AmountField(required=False, allow_null=True, help_text="Null makes it follow `night` again.")
    night_prizes = PrizeFundSerializer(required=False, allow_null=True)
    season_prizes = PrizeFundSerializer(required=False, allow_null=True)
    round_to = AmountField(required=False, allow_null=True, help_text="Prizes are rounded down to a multiple of it.")


def _in_currency(serializer: type[s.Serializer], *args: Any, **kwargs: Any) -> s.Serializer:
    return serializer(*args, context={"currency": club_currency()}, **kwargs)


def _require_treasurer(request: Request) -> None:
    require_organiser(request, gettext("A helper can take a payment. Only an organiser keeps the book."))


def _fee_changes(request: Request) -> dict[str, Any]:
    require_organiser(request, gettext("Only an organiser can set fees."))
    sent = validated(_in_currency(FeesSerializer, data=request.data))
    named = {
        "subscription": "subscription",
        "night": "table_money",
        "guest_night": "guest_money",
        "round_to": "round_to",
    }
    changes = {ours: sent[theirs] for theirs, ours in named.items() if theirs in sent}
    for of in ("night", "season"):
        prizes = sent.get(f"{of}_prizes", {})
        prizes = {"each": fees.NOTHING, "shares": ()} if prizes is None else prizes
        if "each" in prizes:
            changes[f"{of}_fund"] = prizes["each"]
        if "shares" in prizes:
            changes[f"{of}_shares"] = tuple(prizes["shares"])
    return changes


def _fees_answer(shown: fees.Fees) -> Response:
    currency = club_currency()
    values = {
        "subscription": shown.subscription,
        "night": shown.table_money,
        "guest_night": shown.from_a_guest,
        "night_prizes": {"each": shown.night_fund, "shares": shown.night_shares} if shown.night_shares else None,
        "season_prizes": {"each": shown.season_fund, "shares": shown.season_shares} if shown.season_shares else None,
        "round_to": shown.round_to or currency.unit,
    }
    return Response(FeesSerializer(values, context={"currency": currency}).data)


@extend_schema(request=FeesSerializer, responses={200: FeesSerializer, **REFUSALS})
@api_view(["GET", "PUT"])
def season_fees(request: Request, season_id: int) -> Response:
    """A key that is left out stays. No night that anyone has come to changes its price."""
    season = Season.objects.get(pk=season_id)
    if request.method == "PUT":
        fees.change_season_fees(season.pk, actor(request), **_fee_changes(request))
    return _fees_answer(fees.season_fees(season.pk))


@extend_schema(request=FeesSerializer, responses={200: FeesSerializer, **REFUSALS})
@api_view(["GET", "PUT"])
def night_fees(request: Request, night_id: int) -> Response:
    """A key that is left out stays. Until someone comes, a night with none of its own shows its season's."""
    night = Night.objects.get(pk=night_id)
    if request.method == "PUT":
        fees.change_night_fees(night.pk, actor(request), **_fee_changes(request))
    return _fees_answer(fees.fees_in_force(night))


class BookLineSerializer(s.Serializer):
    id = s.IntegerField(read_only=True)
    kind = s.ChoiceField(BookLine.Kind.values)
    amount = AmountField(help_text="Negative in a reversal.")
    season = id_of(Season.objects.all())
    player = id_of(Player.objects.all(), required=False, allow_null=True)
    night = id_of(Night.objects.all(), required=False, allow_null=True, help_text="A season's prize has none.")
    note = s.CharField(required=False, allow_blank=True, allow_null=True, max_length=MAX_NOTE_LENGTH)
    by = s.CharField(read_only=True)
    at = s.DateTimeField(read_only=True)
    reverses = s.IntegerField(source="reverses_id", read_only=True, allow_null=True)
    reversed_by = s.IntegerField(source="reversal.pk", read_only=True, allow_null=True)


class BookLineList(ListAPIView):
    serializer_class = BookLineSerializer
    queryset = BookLine.objects.none()

    def get_queryset(self) -> QuerySet[BookLine]:
        _require_treasurer(self.request)
        return BookLine.objects.select_related("reversal")

    def get_serializer_context(self) -> dict[str, Any]:
        return {} if getattr(self, "swagger_fake_view", False) else {"currency": club_currency()}

    @extend_schema(responses={201: BookLineSerializer, 200: BookLineSerializer, **REFUSALS}, parameters=[KEY])
    def post(self, request: Request) -> Response:
        """A helper may write only a payment."""
        if request.data.get("kind") != BookLine.Kind.PAYMENT:
            _require_treasurer(request)
        key = request.headers.get("Idempotency-Key", "")
        if before := book.line_written_with(key):  # its player may have been merged since
            return Response(self.get_serializer(before).data)
        sent = validated(self.get_serializer(data=request.data))
        line, is_new = book.write_line(by=actor(request), key=key, **sent | {"note": sent.get("note") or ""})
        return Response(self.get_serializer(line).data, 201 if is_new else 200)


@extend_schema(responses={200: BookLineSerializer, **REFUSALS})
@api_view(["DELETE"])
def book_line(request: Request, line_id: int) -> Response:
    """Reverse a line. Both stay, and the answer is the reversal. Asking again changes nothing."""
    if not book.helper_may_reverse(BookLine.objects.get(pk=line_id), actor(request)):
        _require_treasurer(request)
    return Response(_in_currency(BookLineSerializer, book.reverse_line(line_id, actor(request))).data)


class BalanceSerializer(s.Serializer):
    player = s.CharField(source="player.label")
    player_id = s.IntegerField(source="player.pk")
    owes = AmountField(help_text="Negative for someone in credit.")


class BalanceList(ListInMemory):
    @extend_schema(responses={200: BalanceSerializer(many=True), **REFUSALS})
    def get(self, request: Request) -> Response:
        """Over all seasons, of everyone who was ever charged or has paid."""
        _require_treasurer(request)
        return self.paged(balances(), _in_currency(BalanceSerializer).to_representation)


class CashSerializer(s.Serializer):
    cash = AmountField()


@extend_schema(responses={200: CashSerializer, **REFUSALS})
@api_view(["GET"])
def cash(request: Request) -> Response:
    _require_treasurer(request)
    return Response(_in_currency(CashSerializer, {"cash": book.cash_in_hand()}).data)


class PrizeSerializer(s.Serializer):
    place = s.IntegerField()
    player = s.CharField(source="player.label")
    player_id = s.IntegerField(source="player.pk")
    amount = AmountField()


class PrizesSerializer(s.Serializer):
    fund = AmountField(source="total")
    prizes = PrizeSerializer(many=True, help_text="Best first, as things stand.")


@extend_schema(responses={200: PrizesSerializer, **REFUSALS})
@api_view(["GET"])
def night_prizes(request: Request, night_id: int) -> Response:
    """Every evening of a tournament shows its whole fund, with no prizes until it is finished."""
    return Response(_in_currency(PrizesSerializer, fund_of(Night.objects.get(pk=night_id))).data)


@extend_schema(responses={200: PrizesSerializer, **REFUSALS})
@api_view(["GET"])
def season_prizes(request: Request, season_id: int) -> Response:
    """By the standings, even when a play-off decides the title."""
    return Response(_in_currency(PrizesSerializer, fund_of(Season.objects.get(pk=season_id))).data)
