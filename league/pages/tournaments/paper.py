from typing import Any

from engine.rules import Rules
from league.models import Night


def rules_in_play(night: Night) -> Rules:
    return night.rules


def sheets_context(night: Night) -> dict[str, Any]:
    return {}
