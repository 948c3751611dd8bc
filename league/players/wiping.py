"""Clearing old names out of the database's files, which keep what was overwritten until they need the room."""

import time

from django.apps import apps
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

from tables.models import Change, Seat
from tables.this_club import this_club

_PATIENCE = 5  # seconds
_OLDER_READERS = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND age(backend_xmin) > age(%s::xid)"


def wipe_free_space() -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return
        holding_names: list[type[Model]] = [Change, Seat, *apps.get_app_config("league").get_models()]
        _let_readers_finish(cursor)
        for model in holding_names:
            cursor.execute(f"VACUUM (FULL, ANALYZE) {connection.ops.quote_name(model._meta.db_table)}")
        if not this_club().is_hosted:  # every club would wait for it, so a host does it overnight
            _let_readers_finish(cursor)
            cursor.execute("VACUUM FULL pg_statistic")  # it has samples of every column


def _let_readers_finish(cursor: CursorWrapper) -> None:
    """PostgreSQL copies an old row into the new file if any transaction that began before its change is still open."""
    cursor.execute("SELECT pg_snapshot_xmax(pg_current_snapshot())::xid")
    now, give_up = cursor.fetchone(), time.monotonic() + _PATIENCE
    while time.monotonic() < give_up:
        cursor.execute(_OLDER_READERS, now)
        if not cursor.rowcount:
            return
        time.sleep(0.02)
