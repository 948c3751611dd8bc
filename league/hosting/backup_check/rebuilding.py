"""Making a database of our own from the rows of an untrusted one. This runs only in the sandbox."""

import sqlite3
import sys
import zipfile
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import translation
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.backups.databases import applied_migrations, copy_club, migrate, sqlite_file
from league.backups.restoring import check_backup, not_a_backup, unpack
from league.hosting.backup_check.sandbox import REBUILT, REFUSAL, UPLOAD
from league.hosting.backup_check.values import first_absurd_value

MOST_UNPACKED_MEGABYTES = 300  # about what a club has when it fills its room on a host
_MOST_BYTES_IN_A_ROW = 4_000_000
_LONGEST_REFUSAL = 500
# Its own checks are never run, since they are its own code. The rows meet ours as they are copied.
_CAUTION = "PRAGMA trusted_schema=OFF; PRAGMA ignore_check_constraints=ON; PRAGMA cell_size_check=ON"


def main(name: str, language: str) -> None:
    translation.activate(language)
    try:
        _rebuild(settings.DATA_DIR, name)
    except MemoryError:
        raise
    except Exception as error:  # a file can be wrong in more ways than could be listed
        refusal = error if isinstance(error, Refusal) else not_a_backup(name)
        (settings.DATA_DIR / REFUSAL).write_text(refusal.explain(_)[:_LONGEST_REFUSAL], "utf-8", "replace")
        sys.exit(1)


def _rebuild(sandbox: Path, name: str) -> None:
    _check_archive(sandbox / UPLOAD, name)
    unpack(sandbox / UPLOAD, name, sandbox / "theirs.sqlite3")
    with sqlite_file(sandbox / "theirs.sqlite3") as theirs, sqlite_file(sandbox / REBUILT) as ours:
        theirs.ensure_connection()
        theirs.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_BYTES_IN_A_ROW)
        theirs.connection.executescript(_CAUTION)
        _refuse_any(_views_and_computed_columns(theirs), name)  # before anything is read through one
        check_backup(theirs, name)
        migrate(ours, only=applied_migrations(theirs))
        _refuse_any([trigger for trigger, _sql in _triggers(theirs) - _triggers(ours)], name)
        copy_club(theirs, ours)
        migrate(ours)
    if where := first_absurd_value():
        raise Refusal(
            _("%(path)s holds something that no club could have stored (%(where)s). Nothing was changed."),
            path=name,
            where=where[:200],
        )
    connection.close()


def _check_archive(upload: Path, name: str) -> None:
    """Python unpacks no more than an entry declares. With bzip2 or LZMA, it would not stop there."""
    with zipfile.ZipFile(upload) as archive:
        entries = archive.infolist()
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
        raise not_a_backup(name)
    if sum(entry.file_size for entry in entries) > MOST_UNPACKED_MEGABYTES * 1_000_000:
        raise Refusal(
            _("%(path)s unpacks to more than the %(most)s MB that this host allows. Nothing was changed."),
            path=name,
            most=MOST_UNPACKED_MEGABYTES,
        )


def _views_and_computed_columns(database: Database) -> list[str]:
    query = database.connection.execute
    views = query("SELECT name FROM sqlite_master WHERE type NOT IN ('index', 'trigger') AND ifnull(rootpage, 0) = 0")
    computed = "SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_xinfo(t.name) c WHERE c.hidden"
    return [name for (name,) in views.fetchall() or query(computed).fetchall()]  # a virtual table has no page either


def _triggers(database: Database) -> set[tuple[str, str]]:
    rows = database.connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
    return {(name, " ".join(sql.split())) for name, sql in rows}


def _refuse_any(foreign: list[str], name: str) -> None:
    if foreign:
        raise Refusal(
            _("%(path)s has a trigger or view of its own (%(what)s), which no backup has. Nothing was changed."),
            path=name,
            what=str(min(foreign))[:60],
        )
