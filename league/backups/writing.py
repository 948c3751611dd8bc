"""Making a backup, while a night may be running."""

import json
import os
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.backups.databases import copy_club, migrate, sqlite_file
from tables.snapshot import snapshot

FORMAT = "newmarket-backup/1"
MANIFEST, DATABASE = "manifest.json", "club.sqlite3"


def write_backup(path: Path) -> None:
    """The file appears whole, or whatever was there stays."""
    try:
        if connection.vendor == "sqlite" and path.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise Refusal(_("%(path)s is the club's own database. Choose another name."), path=path)
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as scratch:
            copy, packed = Path(scratch, DATABASE), Path(scratch, "backup.zip")
            _copy_database(copy)
            _pack(copy, packed)
            packed.replace(path)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(_("The backup %(path)s could not be written: %(cause)s."), path=path, cause=cause) from None


def _copy_database(path: Path) -> None:
    if connection.vendor != "sqlite":
        with sqlite_file(path) as copy:
            migrate(copy)
            with snapshot():
                copy_club(connection, copy)
        return
    # SQLite's own backup needs no models, so it also works just before a migration.
    connection.ensure_connection()
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        connection.connection.backup(file)
        file.execute("PRAGMA journal_mode=DELETE")
        file.execute("PRAGMA secure_delete=ON")
        if "django_session" in connection.introspection.table_names():
            file.execute("DELETE FROM django_session")


def _pack(database: Path, path: Path) -> None:
    path.touch(mode=0o600)
    with path.open("wb") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "made": timezone.now().isoformat()}))
            archive.write(database, DATABASE)
        file.flush()
        os.fsync(file.fileno())
