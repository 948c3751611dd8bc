"""On a host, every task of a club's own code carries that club's key, and runs inside it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection
from django.db.models import Q
from psycopg.errors import LockNotAvailable

from league.hosting import limits
from league.hosting.entering import inside, this_tenant
from league.hosting.models import Tenant
from league.hosting.releases import this_release
from league.project.celery import ReconnectingTask
from tables.models import DealtTable
from tables.this_club import NoClub, this_club

_PLAY = "tables.dealt.tasks.play"


class ClubTask(ReconnectingTask):
    def apply_async(self, args: Any = None, kwargs: Any = None, **options: Any) -> Any:  # type: ignore[override]
        """A dealt table with people at it has a queue of its own, so that no club's bots keep anyone waiting."""
        if self.name == _PLAY or options.get("queue") == "bots":
            if _has_people(args[0]):
                options["queue"] = "people"
            elif self.name == _PLAY and limits.is_full(this_tenant()):
                return None
        return super().apply_async(args, kwargs, **options, headers={"club": this_club().key})

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        if self.request.called_directly:
            self.run(*args, **kwargs)
            return
        if not (key := self.request.get("club")):
            raise NoClub(f"The task {self.name} names no club.")
        for tenant in Tenant.objects.filter(key=key, release=this_release()):  # or it is gone, or the sweep will return
            with inside(tenant), without_waiting():
                self.run(*args, **kwargs)


@contextmanager
def without_waiting() -> Iterator[None]:
    """A worker serves every club, so it leaves what one of them has locked. That stays due, for the sweep."""
    connection.cursor().execute("SET lock_timeout = '300ms'")
    try:
        yield
    except OperationalError as error:
        if not isinstance(error.__cause__, LockNotAvailable):
            raise


def _has_people(match_id: int) -> bool:
    is_new_with_people = Q(seen_version=0, links__seat__isnull=False)
    return DealtTable.objects.filter(Q(for_people=True) | is_new_with_people, match=match_id).exists()
