"""Checking oneself in, by the QR code at the door.

The code is on a wall where anyone can photograph it. So it only adds a typed name to a short list, from which the
organiser admits people. It never says whether the club knows a name, and the page that it gives shows only a seat.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.locks import lock_open_night
from league.models import Arrival, Night, NightPlan, Player
from league.names import checked_name, name_key, plain_words
from league.nights import attendance
from league.nights.room import Room, touch
from league.players.lookup import look_up
from tables.facts import fact
from tables.history import record_change
from tables.keys import new_key

MOST_WAITING = 60
MOST_IN_A_NIGHT = 1000


class Caller(NamedTuple):
    """Someone who is waiting, and who they may be."""

    arrival: Arrival
    member: Player | None  # the one member of just that name
    others: list[Player]
    is_here: bool  # that member is checked in already

    @property
    def is_plain(self) -> bool:
        """Nobody has to choose: they are that member, or clearly new."""
        return not self.is_here if self.member else not self.others


@transaction.atomic
def set_door_code(night_id: int, wanted: bool, by: str) -> None:
    """Make a new code, or have none. Either way the old one stops working, and its list is emptied."""
    night = lock_open_night(night_id)
    touch(night)
    NightPlan.objects.filter(night=night).update(door_key=new_key() if wanted else None)
    night.arrivals.exclude(typed="").update(typed="")
    record_change(by, fact("door_code_made" if wanted else "door_code_revoked", night=night))


@transaction.atomic
def arrive(night_id: int, typed: str) -> Arrival:
    night, name = lock_open_night(night_id), checked_name(typed)
    if night.arrivals.exclude(typed="").count() >= MOST_WAITING or night.arrivals.count() >= MOST_IN_A_NIGHT:
        raise Conflict(_("The list is full just now. Please give your name at the desk."))
    touch(night)
    return night.arrivals.create(typed=name)


def callers(room: Room) -> list[Caller]:
    waiting = list(room.night.arrivals.exclude(typed=""))
    members, present = list(Player.objects.all()) if waiting else [], set(room.present)

    def caller(arrival: Arrival) -> Caller:
        found, words = look_up(arrival.typed, members, present), plain_words(arrival.typed)
        exact = [each for each in found.matching if words in (plain_words(each.name), plain_words(each.label))]
        member = exact[0] if len(exact) == 1 else None
        others = [] if member else (found.matching + found.similar)[:4]
        return Caller(arrival, member, others, member in present)

    return [caller(arrival) for arrival in waiting]


@transaction.atomic
def admit(night_id: int, arrival_id: int, player: Player | None, by: str, name: str = "") -> Player:
    """As that member, or with None as a newcomer, whose `name` may be other than they typed.

    The organiser may go past the night's capacity.
    """
    arrival = _waiting(lock_open_night(night_id), arrival_id)
    if player:
        attendance.check_in(night_id, player, by)
    else:
        player = attendance.check_in_newcomer(night_id, name.strip() or arrival.typed, by)
    arrival.player, arrival.typed = player, ""
    arrival.save()
    return player


@transaction.atomic
def admit_all(night_id: int, arrival_ids: Collection[int], by: str) -> tuple[int, int]:
    """Those of them who need no choice and have a place, in order. Returns how many were admitted, and how many not."""
    room = Room(lock_open_night(night_id))
    shown = [caller for caller in callers(room) if caller.arrival.pk in arrival_ids]
    places, expected, admitted = room.places_left, set(room.expected), set()
    for caller in shown:
        who = caller.member or name_key(caller.arrival.typed)
        if not caller.is_plain or who in admitted or (places == 0 and caller.member not in expected):
            continue
        if places and caller.member not in expected:
            places -= 1
        admit(night_id, caller.arrival.pk, caller.member, by)
        admitted.add(who)
    return len(admitted), len(shown) - len(admitted)


@transaction.atomic
def turn_away(night_id: int, arrival_id: int) -> None:
    night = lock_open_night(night_id)
    night.arrivals.filter(pk=arrival_id).update(typed="")
    touch(night)


def _waiting(night: Night, arrival_id: int) -> Arrival:
    if arrival := night.arrivals.exclude(typed="").filter(pk=arrival_id).first():
        return arrival
    raise Conflict(_("Someone has dealt with that name already."))
