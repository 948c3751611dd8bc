"""The copies that are made without anyone asking, in the data folder."""

import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from league.backups.writing import write_backup
from tables.models import Match

_KEPT = {"during-night": 16, "night-closed": 50, "before-upgrade": 10, "before-restore": 10}
_EVERY = datetime.timedelta(minutes=15)


def is_laptop() -> bool:
    return connection.vendor == "sqlite"


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def kept_copies(occasion: str = "*") -> list[Path]:
    """The newest first."""
    return sorted(folder().glob(f"????-??-??T*Z-{occasion}.zip"), reverse=True)


def made_at(copy: Path) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(copy.stat().st_mtime, datetime.UTC)


def keep_copy(occasion: str) -> Path:
    """Back up, and only then prune the older copies of that occasion."""
    folder().mkdir(exist_ok=True)
    path = folder() / f"{timezone.now():%Y-%m-%dT%H%M%S.%fZ}-{occasion}.zip"
    write_backup(path)
    for old in kept_copies(occasion)[_KEPT[occasion] :]:
        old.unlink()
    return path


def keep_copy_if_due() -> None:
    """At most every quarter of an hour, and only if a match has changed since the last copy."""
    changed = Match.objects.all()
    if copies := kept_copies():
        if timezone.now() - made_at(copies[0]) < _EVERY:
            return
        changed = changed.filter(changed_at__gt=made_at(copies[0]) - datetime.timedelta(minutes=1))
    if changed.exists():
        keep_copy("during-night")
