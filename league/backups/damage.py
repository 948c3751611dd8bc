"""Telling whether an SQLite database is whole. PostgreSQL looks after its own files."""

import sqlite3
from contextlib import closing
from enum import Enum, auto
from pathlib import Path

from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from league import local_state
from league.backups import copies

_TO_LOG_IN = ("django_migrations", "auth_user", "django_session")


class Damage(Enum):
    LOST = auto()  # the file is empty, or gone although it has backups
    UNREADABLE = auto()  # nobody could log in
    PARTLY = auto()


def is_laptop() -> bool:
    return connection.vendor == "sqlite"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def is_corruption(error: BaseException) -> bool:
    """As against a full disk or a lock, which leave the file whole."""
    code = getattr(error if isinstance(error, sqlite3.Error) else error.__cause__, "sqlite_errorcode", 0)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or code == sqlite3.SQLITE_IOERR_READ


def is_whole(database: Database) -> bool:
    """Reads every page and index."""
    try:
        with database.cursor() as cursor:
            return cursor.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except DatabaseError as error:
        if is_corruption(error):
            return False
        raise


def find_damage(thoroughly: bool = True) -> Damage | None:
    """What is wrong with the club's database. A thorough look is noted for the admin."""
    if not is_laptop():
        return None
    if not connection.is_in_memory_db() and (found := _look_at_file(database_file())):  # type: ignore[attr-defined]
        return found
    if not thoroughly:
        return None
    whole = is_whole(connection)
    local_state.write("damaged", not whole)
    return None if whole else Damage.PARTLY


def _look_at_file(path: Path) -> Damage | None:
    """Without Django's connection, which would make a new database of a missing or empty file."""
    if not path.exists():
        return Damage.LOST if copies.within_reach() else None
    if not path.stat().st_size:
        return Damage.LOST
    try:
        with closing(sqlite3.connect(path, timeout=30)) as file:
            tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
            for table in tables.intersection(_TO_LOG_IN):
                file.execute(f"SELECT * FROM {table}").fetchall()
    except sqlite3.DatabaseError as error:
        if is_corruption(error):
            return Damage.UNREADABLE
        raise DatabaseError(error) from error
    return Damage.LOST if not tables and copies.within_reach() else None
