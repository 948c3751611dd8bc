from typing import Any

from league.nights.room import Room


def wall_context(room: Room, chosen: str, timely: str) -> dict[str, Any]:
    return {}
