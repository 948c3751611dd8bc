"""Idempotency keys: a request that is sent again changes nothing, whatever has happened since. Lock the match first."""

from tables.keys import digest
from tables.models import Match, Receipt


def is_repeat(match: Match, key: str) -> bool:
    return bool(key) and match.receipts.filter(key=digest(key)).exists()


def note(match: Match, key: str) -> None:
    if key:
        Receipt.objects.create(match=match, key=digest(key))
