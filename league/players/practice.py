"""Practice tables, which a player opens for themselves and which never count."""

import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Conflict
from engine.rules import Rules
from league.models import Player, Practice
from tables.facts import fact
from tables.history import PERSONAL_LINK
from tables.matches import NewSeat, open_match
from tables.models import Match

# A personal link needs no password, so what it can make the server do is bounded.
MOST_OPEN = 3
MOST_IN_A_DAY = 50


@transaction.atomic
def open_practice(player_id: int, rules: Rules, bots: list[str], guests: int = 0, after: int | None = None) -> Practice:
    """`after` is the id of the latest one that the player knew of, or 0. Asked for twice, a table is opened once."""
    player = Player.objects.lock(player_id)
    if after is not None and (latest := unfinished_practices(player).filter(pk__gt=after).last()):
        match = latest.seat.match
        if (match.rules, [seat.bot for seat in match.seats.all()]) == (rules, [""] * (1 + guests) + bots):
            return latest
    if unfinished_practices(player).count() >= MOST_OPEN:
        raise Conflict(_("You have %(most)s practice tables open. End one first."), most=MOST_OPEN)
    a_day_ago = timezone.now() - datetime.timedelta(days=1)
    if player.practices.filter(seat__match__opened_at__gt=a_day_ago).count() >= MOST_IN_A_DAY:
        raise Conflict(_("That is %(most)s practice tables in a day. Come back tomorrow."), most=MOST_IN_A_DAY)
    seats = [NewSeat(player.label), *(NewSeat(_("Guest %d") % number) for number in range(1, guests + 1))]
    seats += [NewSeat.for_bot(*numbered) for numbered in enumerate(bots, len(seats))]
    match = open_match(fact("practice_table"), rules, seats, PERSONAL_LINK, dealt=True, practice=True)
    return Practice.objects.create(player=player, seat=match.seats.get(number=0))


def unfinished_practices(player: Player) -> QuerySet[Practice]:
    return player.practices.filter(seat__match__status=Match.Status.PLAYING).order_by("pk")
