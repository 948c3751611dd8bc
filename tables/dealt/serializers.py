"""Describes the seat API for the schema. `seat_view` writes the answers."""

from rest_framework import serializers as s

from tables.api.record_serializers import cards
from tables.api.serializers import by_horse, numbers


class ClaimSerializer(s.Serializer):
    move_here = s.BooleanField(default=False, write_only=True)
    device = s.CharField(
        required=False,
        help_text="Send it from now on as X-Seat-Device. Give a random one of your own, and the claim can be repeated.",
    )


class AwaySerializer(s.Serializer):
    away = s.BooleanField()


class SeatMoveSerializer(s.Serializer):
    turn = s.CharField(help_text="From the view.")
    bet = by_horse(required=False)
    swap = s.BooleanField(required=False)
    lead = s.CharField(required=False)


class HintSerializer(SeatMoveSerializer):
    why = s.CharField()


class DealtSeatSerializer(s.Serializer):
    name = s.CharField()
    bot = s.CharField(allow_null=True)
    took_part = s.BooleanField(help_text="False for a person who has yet to make a move.")
    arrived = s.BooleanField()
    away = s.BooleanField()
    moved_in = numbers(help_text="The rounds in which the seat went to another device.")


class PlaySerializer(s.Serializer):
    seat = s.IntegerField()
    card = s.CharField()
    won = s.IntegerField()
    stop = s.CharField(allow_null=True, help_text="If the run ends here: out, top, played or dummy.")
    why = s.CharField(required=False)


class RoundResultSerializer(s.Serializer):
    text = s.CharField()
    dummy = cards()
    salt = s.CharField()


class DealtRoundSerializer(s.Serializer):
    number = s.IntegerField()
    commitment = s.CharField()
    order = numbers(help_text="The seats that were dealt in, from the dealer's left.")
    dealer = s.IntegerField()
    bets = s.ListField(child=by_horse(allow_null=True))
    stakes = s.ListField(child=s.CharField(), help_text="The antes and bets so far, in words.")
    chips = numbers()
    pots = by_horse()
    centre = s.IntegerField()
    cards_left = numbers()
    swapped = s.BooleanField()
    plays = PlaySerializer(many=True)
    hand = cards()
    discarded = cards()
    to_bet = s.IntegerField()
    legal_leads = cards()
    result = RoundResultSerializer(allow_null=True)


class SeatViewSerializer(s.Serializer):
    version = s.IntegerField()
    status = s.CharField(help_text="playing, paused, finished, closed or void.")
    seat = s.IntegerField(allow_null=True, help_text="Null for a spectator.")
    seats = DealtSeatSerializer(many=True)
    rules = s.DictField()
    rounds_played = s.IntegerField()
    chips = numbers()
    pots = by_horse()
    places = numbers(allow_null=True)
    counts = s.BooleanField(allow_null=True, help_text="For the season. Null until two people have made a move.")
    counting = s.CharField(help_text="The same, in words.")
    counted_places = s.ListField(
        child=s.IntegerField(allow_null=True),
        allow_null=True,
        help_text="At the end of a match that counts, the places in the standings. Null for a seat that has none.",
    )
    leaving = s.ListField(child=s.CharField(), help_text="A sentence for each player who goes after this round.")
    alone = s.BooleanField(help_text="One person with bots, who is never timed out.")
    last_deal = s.CharField(allow_null=True)
    round = DealtRoundSerializer(allow_null=True)
    turn = s.CharField(allow_null=True)
    decision = s.CharField(allow_null=True, help_text="What this seat is asked: bet, swap, lead or next.")
    waiting_for = numbers()
    seconds_left = s.IntegerField(allow_null=True)
    hints = s.BooleanField()


class SeatLinkSerializer(s.Serializer):
    seat = s.IntegerField(allow_null=True)
    key = s.CharField()
    url = s.CharField()


class SeatLinksSerializer(s.Serializer):
    next = s.CharField(allow_null=True)
    results = SeatLinkSerializer(many=True)
