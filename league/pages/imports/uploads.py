"""Keeping an uploaded file between its preview and its import."""

import time
import uuid
from contextlib import suppress
from pathlib import Path

from tables.this_club import this_club

_KEPT_FOR = 24 * 3600  # seconds


def keep(data: bytes) -> uuid.UUID:
    key = uuid.uuid4()
    path = _path(key)
    path.parent.mkdir(exist_ok=True)
    for old in path.parent.iterdir():
        with suppress(FileNotFoundError):
            if old.stat().st_mtime < time.time() - _KEPT_FOR:
                old.unlink()
    path.write_bytes(data)
    return key


def fetch(key: uuid.UUID) -> bytes | None:
    with suppress(FileNotFoundError):
        return _path(key).read_bytes()
    return None


def discard(key: uuid.UUID) -> None:
    _path(key).unlink(missing_ok=True)


def _path(key: uuid.UUID) -> Path:
    return this_club().folder / "uploads" / key.hex
