"""The sweep of a host. It looks only into the clubs that have a `Mark`, and a club keeps one while anything is due."""

import logging
from collections import defaultdict

from django.db import ProgrammingError
from django.db.models import F, Q
from django.db.models.functions import Coalesce, Now

from league.hosting.club_task import without_waiting
from league.hosting.entering import inside
from league.hosting.models import Mark, Tenant
from league.hosting.releases import this_release
from tables import settlement, tasks
from tables.dealt import tasks as dealt_tasks
from tables.dealt.dealing import in_play

_log = logging.getLogger(__name__)

_MOST_MARKS = 20_000  # in one sweep; they gather while no worker runs


def sweep_marked_clubs() -> None:
    # 1. Read the marks first. Whatever they were left with has been committed, and so will be seen below.
    marks = defaultdict(list)
    for mark, club in Mark.objects.order_by("pk").values_list("pk", "club")[:_MOST_MARKS]:
        marks[club].append(mark)
    if not marks:
        return
    note_changes(list(marks))
    # 2. Nudge what is due, and keep one mark of each club that is not finished.
    for tenant in Tenant.objects.filter(key__in=list(marks)):
        if tenant.release != this_release() or _sweep(tenant):
            marks[tenant.key].pop()
    # 3. Take away the rest, but none that has been left meanwhile.
    Mark.objects.filter(pk__in=[mark for each in marks.values() for mark in each]).delete()


def note_changes(keys: list[str]) -> None:
    unnoted = Tenant.objects.filter(Q(changed_at=None) | Q(size_is_stale=False), key__in=keys)
    unnoted.update(changed_at=Coalesce("changed_at", Now()), size_is_stale=True)


def _sweep(tenant: Tenant) -> bool:
    """Returns whether it needs another look."""
    try:
        with inside(tenant), without_waiting():
            tasks.sweep.run()
            dealt_tasks.sweep.run()
            return _is_dealing() or settlement.unsettled().exists()
    except ProgrammingError as error:  # its tables are broken, or have just been dropped
        _log.error("The club %s can't be swept: %s", tenant.name, " ".join(str(error).split()))
        return False
    return True


def _is_dealing() -> bool:
    return in_play().exclude(due_at=None, deadline=None, seen_version=F("match__version")).exists()
