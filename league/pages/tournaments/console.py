from typing import Any

from league.nights.room import Room


def console_context(room: Room) -> dict[str, Any]:
    return {}
