"""Restoring a backup. It is unpacked, checked and migrated to one side before the club is touched."""

import json
import shutil
import sqlite3
import zipfile
import zlib
from pathlib import Path
from typing import IO

from django.contrib.auth.models import User
from django.db import DatabaseError, DataError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from engine.errors import Conflict, Refusal
from league.backups.automatic import keep_copy
from league.backups.damage import Damage, find_damage, is_whole
from league.backups.databases import (
    applied_migrations,
    copy_club,
    is_behind,
    migrate,
    nobody_else_writing,
    sqlite_file,
)
from league.backups.files import scratch_folder
from league.backups.lost_nights import check_no_night_is_lost
from league.backups.recovery import replace_damaged, rescue
from league.backups.upgrading import upgrade
from league.backups.writing import DATABASE, FORMAT, MANIFEST
from league.models import Player, Season
from tables.results import results_changed
from tables.this_club import this_club

_MAX_UNPACKED = 8 * 1024**3


def restore_backup(path: Path | IO[bytes], replace: bool, *, may_lose_nights: bool = True) -> Path | None:
    """Returns where the club that was replaced has been saved or set aside, if there was one."""
    name = this_club().shown(path) if isinstance(path, Path) else path.name
    try:
        with (
            FileLock(this_club().folder / "restore.lock", blocking=False),
            scratch_folder(this_club().folder) as scratch,
        ):
            if not this_club().unpack_if_untrusted(path, name, scratch / DATABASE):
                unpack(path, name, scratch / DATABASE)
            with sqlite_file(scratch / DATABASE) as backup:
                if check_backup(backup, name):
                    migrate(backup)
                return _put_in_place(backup, replace, may_lose_nights)
    except Timeout:
        raise Conflict(_("A backup is being restored already. Wait a moment, and look at the club.")) from None
    except (OSError, sqlite3.OperationalError, OperationalError, DataError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(_("%(path)s could not be restored: %(cause)s."), path=name, cause=cause) from None


def _put_in_place(backup: Database, replace: bool, may_lose_nights: bool) -> Path | None:
    is_taken = Conflict(_("There is a club here already. Add --replace to replace it; it is saved first."))
    if damage := find_damage():
        if damage is not Damage.LOST and not replace:
            raise is_taken
        return replace_damaged(backup)
    upgrade()
    saved = None
    with nobody_else_writing():  # or a round could be acknowledged between the saving and the replacing
        if any(model._default_manager.exists() for model in (Player, Season, User)):
            if not replace:
                raise is_taken
            if not may_lose_nights:
                check_no_night_is_lost(connection, backup)
            saved = keep_copy("before-restore")
        copy_club(backup, connection)
        results_changed()
    rescue.end()
    return saved


def check_backup(backup: Database, name: str) -> bool:
    """Returns whether it needs migrating."""
    try:
        if ("league", "0001_initial") not in applied_migrations(backup):
            raise not_a_backup(name)
    except DatabaseError:
        raise not_a_backup(name) from None
    if not is_whole(backup):
        raise Refusal(_("The club in %(path)s is damaged. Nothing was changed. Try an earlier backup."), path=name)
    return is_behind(backup, _("The backup"))


def unpack(file: Path | IO[bytes], name: str, database: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            with archive.open(MANIFEST) as manifest:
                found = json.loads(manifest.read(10_000))["format"]
            if found != FORMAT and str(found).startswith("newmarket-backup/"):
                raise Refusal(_("The backup is from a newer release of Newmarket League. Install that release."))
            if found != FORMAT or archive.getinfo(DATABASE).file_size > _MAX_UNPACKED:
                raise not_a_backup(name)
            with archive.open(DATABASE) as packed, database.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError):
        raise not_a_backup(name) from None


def not_a_backup(name: str) -> Refusal:
    return Refusal(_("%(path)s is not a Newmarket League backup, or is cut off. Nothing was changed."), path=name)
