"""Putting a whole database in the place of a lost or damaged one, which is set aside and never deleted."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from engine.errors import Conflict
from league import local_state
from league.backups.copies import latest_good_copy
from league.backups.damage import Damage, database_file, find_damage, is_corruption
from league.backups.databases import copy_club, migrate, sqlite_file
from league.backups.files import replacing, scratch_folder
from tables.keys import new_key


@dataclass
class Rescue:
    """What `serve` found as it started. Only its own window shows the key, so no stranger can replace the club."""

    key: str = ""
    stopped: bool = False  # nothing is served but the page with that key, and no worker has started

    def begin(self, stopped: bool) -> None:
        self.key, self.stopped = new_key(), stopped

    def end(self) -> None:
        self.key, self.stopped = "", False

    def opens_with(self, key: str) -> bool:
        return bool(self.key) and secrets.compare_digest(self.key, key)


rescue = Rescue()


def serving_lock() -> FileLock:
    """Held by the one server of an SQLite database."""
    return FileLock(settings.DATA_DIR / "serve.lock", blocking=False)


def advice(damage: Damage) -> str:
    """For a terminal."""
    copy = latest_good_copy()
    return "\n".join(
        [
            f"The club's database, {database_file()}, is {'missing or empty' if damage is Damage.LOST else 'damaged'}.",
            "To bring back the latest good copy:" if copy else "No good copy is on this computer. If you have one:",
            f'    newmarket restore "{copy or "FILE"}" --replace',
            "To start again with an empty club, keeping the backups:",
            "    newmarket upgrade --fresh-start",
        ]
    )


def start_afresh() -> Path | None:
    if not find_damage():
        raise Conflict(_("The club's database is whole, so it has been left as it is."))
    return replace_damaged(None)


def replace_damaged(backup: Database | None) -> Path | None:
    """With that backup, which is fully migrated, or with an empty club. Returns where the damaged file now is."""
    path = database_file()
    aside = settings.DATA_DIR / "damaged" / f"{timezone.now():%Y-%m-%dT%H%M%S.%fZ}" / path.name
    with scratch_folder(path.parent) as scratch:
        with replacing(scratch / path.name) as new, sqlite_file(new) as whole:
            migrate(whole)
            if backup:
                copy_club(backup, whole)
        try:
            aside.parent.mkdir(parents=True)
            with _nobody_serving() as alone:
                (_swap_files if alone else _overwrite_pages)(scratch / path.name, path, aside)
        finally:
            if aside.parent.exists() and not any(aside.parent.iterdir()):
                aside.parent.rmdir()
    local_state.write("damaged", False)
    rescue.end()
    return aside if aside.exists() else None


@contextmanager
def _nobody_serving() -> Iterator[bool]:
    try:
        held = nullcontext() if rescue.stopped else serving_lock().acquire()
    except Timeout:
        held = None
    with held or nullcontext():
        yield bool(held)


def _swap_files(whole: Path, path: Path, aside: Path) -> None:
    connection.close()
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{path}{suffix}").exists():
            Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
    whole.replace(path)


def _overwrite_pages(whole: Path, path: Path, aside: Path) -> None:
    """A server has the file open, and would go on writing to it if it were moved. So SQLite itself refills it."""

    def set_aside_once_locked(status: int, _left: int, _pages: int) -> None:
        if status == sqlite3.SQLITE_OK and not aside.exists():
            with closing(sqlite3.connect(path)) as damaged, closing(sqlite3.connect(aside)) as kept:
                damaged.backup(kept)

    stop_first = Conflict(_("The database is in use. Stop the server and start it again: it will offer the backups."))
    if find_damage(thoroughly=False):
        raise stop_first
    try:
        with closing(sqlite3.connect(whole)) as source:
            connection.ensure_connection()
            source.backup(connection.connection, pages=1, progress=set_aside_once_locked)
    except sqlite3.DatabaseError as error:
        if is_corruption(error):
            raise stop_first from None
        raise
