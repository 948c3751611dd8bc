"""The console's tick list, by which people are checked in until the first table is opened."""

from typing import Any

from league.models import Player
from league.nights.attendance import regulars
from league.nights.room import Room
from league.pages.tournaments.console import Action

_ALL_FIT = 60  # members. A larger club's list has its regulars, and the search box finds the rest.


def ticks_context(room: Room, gold: Action | None) -> dict[str, Any]:
    if room.tables:
        return {}
    present, expected = set(room.present), set(room.expected)
    known = {*present, *expected, *room.waiting_list}
    members = [each for each in Player.objects.all() if not each.retired or each in known]
    regular, last_time = set(regulars(room.night)), set(regulars(room.night, nights=1))
    listed = members if len(members) <= _ALL_FIT else [each for each in members if each in known or each in regular]
    return {
        "ticks": [(player, player in present, player in expected) for player in listed],
        "listed": listed,
        "unlisted": len(members) - len(listed),
        "offers_last_time": last_time
        and 2 * len(last_time & present) < len(last_time)
        and not (gold and gold.form == "same-again"),
    }
