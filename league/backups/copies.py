"""Where the automatic copies are, and which is the newest."""

import datetime
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from django.utils import timezone

from league import local_state
from tables.this_club import this_club

KEPT = {"during-night": 16, "night-closed": 50, "nightly": 14, "before-upgrade": 10, "before-restore": 10}


def folder() -> Path:
    return this_club().folder / "backups"


def second_folder() -> Path | None:
    """Ours, inside the one that was named. Where a stick was mounted an empty folder may stay, but this won't."""
    named = local_state.read("second_folder")
    return Path(named["path"], "newmarket-backups") if named else None


def new_name(occasion: str) -> str:
    return f"{timezone.now():%Y-%m-%dT%H%M%S.%fZ}-{occasion}.zip"


def kept_copies(occasion: str = "*", where: Path | None = None) -> list[Path]:
    """The newest first."""
    with suppress(OSError):
        return _newest_first(list((where or folder()).glob(f"????-??-??T*Z-{occasion}.zip")))
    return []


def within_reach() -> list[Path]:
    """The copies in both folders, the newest first."""
    second = second_folder()
    return _newest_first(kept_copies() + (kept_copies(where=second) if second else []))


def latest_good_copy() -> Path | None:
    return next(filter(is_intact, within_reach()), None)


def is_intact(copy: Path) -> bool:
    """Whether it is still as it was written."""
    try:
        with zipfile.ZipFile(copy) as archive:
            return archive.testzip() is None
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        return False


def made_at(copy: Path) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(copy.stat().st_mtime, datetime.UTC)


def dated(copy: Path) -> datetime.datetime:
    """By its name, which unlike `made_at` is the same once it has been copied to another disk."""
    with suppress(ValueError):
        return datetime.datetime.strptime(copy.name.partition("Z-")[0] + "Z", "%Y-%m-%dT%H%M%S.%f%z")
    return made_at(copy)


def occasion_of(copy: Path) -> str:
    return copy.stem.partition("Z-")[2]


def _newest_first(copies: list[Path]) -> list[Path]:
    """By the order they were made in. Those of which there is no note are older, and oldest if dated in the future."""
    order, now = {name: number for number, name in enumerate(local_state.read("order") or [])}, new_name("~")
    return sorted(copies, key=lambda copy: (order.get(copy.name, -1), copy.name <= now, copy.name), reverse=True)
