"""Upgrading a host: its own tables first, and then club by club. A club that is behind waits, and holds up no other."""

from collections.abc import Iterator
from functools import cache

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import F

from league.backups.databases import applied_migrations
from league.backups.upgrading import upgrade
from league.hosting.entering import inside, this_tenant
from league.hosting.models import Tenant
from tables.keys import digest


@cache
def _migrations() -> frozenset[tuple[str, str]]:
    return frozenset(key for key in MigrationLoader(None).graph.nodes if key[0] not in settings.APPS_OUTSIDE_THE_CLUB)


@cache
def this_release() -> str:
    """Two releases with the same migrations are the same, to a club's database."""
    return digest(repr(sorted(_migrations())))


def prepare_host() -> None:
    """Make or upgrade the host's own tables. Several programs may start at once."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext('prepare the host')); CREATE SCHEMA IF NOT EXISTS host")
        executor = MigrationExecutor(connection)
        if plan := executor.migration_plan(targets := executor.loader.graph.leaf_nodes("hosting")):
            executor.migrate(targets, plan)


def clubs_behind() -> list[Tenant]:
    return list(Tenant.objects.exclude(release=this_release()))


def note_release() -> bool:
    """Bring the host's list into line with this club's own record. Returns whether the club is up to date."""
    applied = {key for key in applied_migrations(connection) if key[0] not in settings.APPS_OUTSIDE_THE_CLUB}
    is_current = applied == _migrations()
    if is_current != (this_tenant().release == this_release()):
        this_tenant().release = this_release() if is_current else ""
        this_tenant().store(release=this_tenant().release, upgrade_failure="")
    return is_current


def upgrade_this_club() -> bool:
    """Returns whether it needed it."""
    if note_release():
        return False
    upgrade()
    note_release()
    return True


def upgrade_every_club() -> Iterator[tuple[Tenant, str]]:
    """Each club that needed it, and why it failed if it did. The one that was last asked for always goes next."""
    done: set[int] = set()
    waiting = Tenant.objects.order_by(F("used_at").desc(nulls_last=True), "name").values_list("pk", flat=True)
    while (following := next((pk for pk in waiting.all() if pk not in done), None)) is not None:
        done.add(following)
        for tenant in Tenant.objects.filter(pk=following):
            try:
                with inside(tenant):
                    failure = "" if upgrade_this_club() else None
            except Exception as error:  # a migration can fail in any way, on what one club holds
                failure = " ".join(str(error).split()) or type(error).__name__
                connection.close()
                tenant.store(upgrade_failure=failure)
            if failure is not None:
                yield tenant, failure
