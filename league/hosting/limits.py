"""What one club may use of the host. Each limit is far above what a real club needs. `server.py` shares out time."""

import re
from contextlib import suppress

from django.db import connection
from django.http import HttpRequest
from django.utils.translation import gettext as _

from engine.errors import Conflict
from league.hosting.models import Tenant
from tables.dealt.dealing import in_play
from tables.this_club import this_club
from tables.web.throttle import Throttle

MOST_MEGABYTES = 500
MOST_DEALT_TABLES, MOST_BOT_TABLES = 200, 20  # in play at one moment
_MOST_UPLOADS = 5

# The pages that can take seconds.
LONG_JOB = re.compile(
    r"/(odds|forecast|ratings|export|anonymise)/|/site\.html$|/admin/(imports?|backups|delete-club)/|^/move/"
)
_LONG_JOBS = Throttle("long-job", failures=200, seconds=3600)
_EVEN_WHEN_FULL = re.compile(r"/admin/(login|logout|backups|delete-club)/|/login-link/|/api/v1/players/\d+/anonymise/")
_SIZE = """
    SELECT sum(pg_total_relation_size(objid)) FROM pg_depend WHERE classid = 'pg_class'::regclass
    AND refclassid = 'pg_namespace'::regclass AND refobjid = %s::regnamespace
"""  # pg_class has no index by schema


def is_full(tenant: Tenant) -> bool:
    return tenant.size > MOST_MEGABYTES * 1_000_000


def refusal_of(request: HttpRequest, tenant: Tenant) -> tuple[str, int] | None:
    """A sentence and a status, if this request is past a limit. Reading never is."""
    if request.method in ("GET", "HEAD"):
        return None
    if is_full(tenant) and not _EVEN_WHEN_FULL.match(request.path):
        sentence = _(
            "Nothing was stored: the club has used all its %(most)s MB on this host. "
            "An organiser can still download it, and go on with it on a laptop."
        )
        return sentence % {"most": MOST_MEGABYTES}, 507
    if LONG_JOB.search(request.path) and request.user.is_staff:  # a stranger must not use up the club's share
        if _LONG_JOBS.is_blocked("club"):
            return _("The club has made a great many imports and backups just now. Try again in an hour."), 429
        _LONG_JOBS.fail("club")
    return None


def check_room_for_dealt_table(bots_only: bool) -> None:
    """A table that waits for someone to come back takes no time, and doesn't count."""
    running = in_play().exclude(due_at=None, seen_version__gt=0)
    with_people = running.filter(links__seat__isnull=False)
    if running.count() >= MOST_DEALT_TABLES or (
        bots_only and running.exclude(pk__in=with_people).count() >= MOST_BOT_TABLES
    ):
        raise Conflict(
            _("The club has as many dealt tables in play as this host allows. Wait for one to end, or void one.")
        )


def measure_size() -> int:
    """Of this club's tables and their indexes, in bytes."""
    with connection.cursor() as cursor:
        cursor.execute(_SIZE, [this_club().key])
        (tables,) = cursor.fetchone()
    return int(tables or 0)


def prune_uploads() -> None:
    """A sheet that is uploaded and never imported would stay for a day."""
    with suppress(FileNotFoundError):
        newest_first = sorted(this_club().folder.glob("uploads/*"), key=lambda file: -file.stat().st_mtime)
        for old in newest_first[_MOST_UPLOADS:]:
            old.unlink()
