"""Making a backup, while a night may be running. It is checked before it counts as one."""

import io
import json
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league import local_state
from league.backups.copies import is_intact
from league.backups.damage import database_file, is_corruption, is_laptop, is_whole
from league.backups.databases import applied_migrations, copy_club, migrate, sqlite_file
from league.backups.files import replacing
from tables.snapshot import snapshot
from tables.this_club import this_club

FORMAT = "newmarket-backup/1"
MANIFEST, DATABASE = "manifest.json", "club.sqlite3"


def write_backup(path: Path) -> None:
    """The file appears whole, or whatever was there stays."""
    if is_laptop() and path.resolve() == database_file().resolve():
        raise Refusal(_("%(path)s is the club's own database. Choose another name."), path=path)
    with noting_failure(path), replacing(path) as packed:
        with sqlite_file(packed.with_name(DATABASE)) as copy:
            _fill(copy)
        with _archive(packed) as archive:
            archive.write(packed.with_name(DATABASE), DATABASE)
        if not is_intact(packed):
            raise OSError(_("it could not be read back"))
    local_state.write("failure", None)
    local_state.write("damaged", False)


def backup_in_memory(name: str) -> io.BytesIO:
    """For a download, which is most wanted when the disk is full."""
    packed = io.BytesIO()
    with noting_failure(Path(name)), sqlite_file(None) as copy, _archive(packed) as archive:
        _fill(copy)
        archive.writestr(zipfile.ZipInfo(DATABASE), copy.connection.serialize(), zipfile.ZIP_DEFLATED, 1)
    packed.seek(0)
    return packed


@contextmanager
def noting_failure(path: Path) -> Iterator[None]:
    """Refuse in a sentence, and leave a note for the admin: nobody watches a backup that runs by itself."""
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        if is_corruption(error):
            raise _damaged() from None
        cause = str(getattr(error, "strerror", None) or error)
        local_state.write("failure", {"at": timezone.now().isoformat(), "cause": cause})
        shown = this_club().shown(path)
        raise Refusal(_("The backup %(path)s could not be written: %(cause)s."), path=shown, cause=cause) from None


def _fill(copy: Database) -> None:
    """With the club as of one moment, at whatever migration it has reached, and without who is logged in."""
    if not is_laptop() or connection.in_atomic_block:  # SQLite's own backup would wait for that transaction for ever
        migrate(copy, only=applied_migrations(connection))
        with snapshot():
            copy_club(connection, copy)
    else:
        connection.ensure_connection()
        copy.ensure_connection()
        connection.connection.backup(copy.connection)
    if not is_whole(copy):
        raise _damaged()
    with copy.cursor() as cursor:
        if cursor.execute("PRAGMA foreign_key_check").fetchall():  # a restore would refuse it
            raise _damaged()
        cursor.execute("PRAGMA journal_mode=OFF")
        if "django_session" in copy.introspection.table_names():
            cursor.execute("DELETE FROM django_session")
        cursor.execute("VACUUM")  # or what has been deleted could still be read in the file's free space


def _damaged() -> Refusal:
    local_state.write("damaged", True)
    return Refusal(_("The club's database is damaged, so no backup was made. Earlier ones are untouched: restore one."))


@contextmanager
def _archive(file: Path | io.BytesIO) -> Iterator[zipfile.ZipFile]:
    # A laptop whose battery has died may think that it is 1970, which a zip file can't say.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.writestr(zipfile.ZipInfo(MANIFEST), json.dumps({"format": FORMAT, "made": timezone.now().isoformat()}))
        yield archive
