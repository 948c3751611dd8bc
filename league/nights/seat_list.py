"""Who sits where, in order of name, for the wall and for paper."""

from collections.abc import Iterable
from typing import NamedTuple

from league.models import Player, Sitting, Table
from league.nights.room import Room, by_name


class Listed(NamedTuple):
    player: Player
    table: int
    seat: int  # from 1, as on screen
    drawn: bool


def seat_list(room: Room) -> list[Listed]:
    """The seats of the sitting in play, or of the last one."""
    drawn = room.sitting.drawn if room.sitting else []
    places = {who: place for who, place in room.places.items() if place.table in room.current_tables and not place.gone}
    return [Listed(who, places[who].table.number, places[who].seat + 1, who.pk in drawn) for who in by_name(places)]


def seats_at(tables: Iterable[Table]) -> list[Listed]:
    """Everyone who has a seat on these tables' sheets."""
    seats = {
        each.player: (table.number, each.seat.number + 1) for table in tables for each in table.participations.all()
    }
    return [Listed(who, *seats[who], drawn=False) for who in by_name(seats)]


def draft_list(room: Room, draft: Sitting) -> list[Listed]:
    seats = {who: (number, seat) for number, table in enumerate(draft.tables, 1) for seat, who in enumerate(table, 1)}
    return [Listed(who, *seats[who.pk], who.pk in draft.drawn) for who in room.present if who.pk in seats]
