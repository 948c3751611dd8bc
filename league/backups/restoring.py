"""Restoring a backup. It is unpacked, checked and migrated to one side before the club is touched."""

import json
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DatabaseError, connection, transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from league.backups.automatic import keep_copy
from league.backups.databases import applied_migrations, copy_club, is_behind, migrate, sqlite_file
from league.backups.writing import DATABASE, FORMAT, MANIFEST
from league.models import Player, Season
from tables.results import results_changed

_MAX_UNPACKED = 8 * 1024**3


def restore_backup(path: Path, replace: bool) -> Path | None:
    """Returns where the club that was replaced has been saved, if there was one."""
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=settings.DATA_DIR) as scratch:
        _unpack(path, Path(scratch, DATABASE))
        with sqlite_file(Path(scratch, DATABASE)) as backup:
            try:
                if ("league", "0001_initial") not in applied_migrations(backup):
                    raise _not_a_backup(path)
                if is_behind(backup, _("The backup")):
                    migrate(backup)
            except DatabaseError:
                raise _not_a_backup(path) from None
            saved = None
            if any(model._default_manager.exists() for model in (Player, Season, User)):
                if not replace:
                    raise Conflict(_("There is a club here already. Add --replace to replace it; it is saved first."))
                saved = keep_copy("before-restore")
            with transaction.atomic():
                copy_club(backup, connection)
                results_changed()
            return saved


def _unpack(path: Path, database: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            with archive.open(MANIFEST) as manifest:
                found = json.loads(manifest.read(10_000))["format"]
            if found != FORMAT and str(found).startswith("newmarket-backup/"):
                raise Refusal(_("The backup is from a newer release of Newmarket League. Install that release."))
            if found != FORMAT or archive.getinfo(DATABASE).file_size > _MAX_UNPACKED:
                raise _not_a_backup(path)
            with archive.open(DATABASE) as packed, database.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError):
        raise _not_a_backup(path) from None


def _not_a_backup(path: Path) -> Refusal:
    return Refusal(_("%(path)s is not a Newmarket League backup, or is cut off. Nothing was changed."), path=path)
