"""A worker's turn at a dealt table: deal, move the bots, and stop waiting for people whose time is up."""

import time
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from tables.dealt.game import LONGEST_SHOWING, Game
from tables.models import DealtTable, Match
from tables.web.traffic import give_way

_SLICE_SECONDS = 0.08
_SLICE_ROUNDS = 4  # storing and settling them holds SQLite's one write lock
_STALLED = timedelta(seconds=1)


def play_slice(match_id: int, version: int) -> int | None:
    """Play on from that version of the match for a moment. Returns the next version if there is more to do.

    Bots think with no lock held. If the match has moved on meanwhile, their work is dropped.
    """
    match = Match.objects.select_related("dealing").filter(pk=match_id, version=version).first()
    if not match:
        return None
    game, until = Game(match), time.monotonic() + _SLICE_SECONDS
    game.time_out()
    while game.step():
        if not game.table.for_people:
            give_way()
        if len(game.events) >= _SLICE_ROUNDS or time.monotonic() > until:
            break
    with transaction.atomic():
        locked = Match.objects.lock(match_id)
        if locked.version != version:
            return None  # whoever changed it has asked for another slice, or the sweep will
        match.settled = locked.settled  # settlement doesn't move the version
        game.save()
    return match.version if game.has_work else None


def due_for_people() -> list[tuple[int, int]]:
    return _ids_and_versions(in_play().filter(for_people=True, due_at__lte=timezone.now()))


def overdue() -> list[tuple[int, int]]:
    """Tables whose nudge was lost, whose time is up, which an organiser has changed, or whose clock went back."""
    now = timezone.now()
    late = Q(due_at__lte=now - _STALLED) | Q(deadline__lte=now) | ~Q(seen_version=F("match__version"))
    return _ids_and_versions(in_play().filter(late | Q(shown_at__gt=now + LONGEST_SHOWING)))


def in_play() -> QuerySet[DealtTable]:
    return DealtTable.objects.filter(match__dealt=True, match__status=Match.Status.PLAYING)


def _ids_and_versions(tables: QuerySet[DealtTable]) -> list[tuple[int, int]]:
    return list(tables.order_by("due_at").values_list("match", "match__version"))
