"""Writing a file so that it is there, whole, after a power cut, and so that half-made copies don't stay behind."""

import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from tables.this_club import this_club

if sys.platform == "darwin":
    import fcntl


def make_private_folder(path: Path) -> None:
    """On Windows that mode would shut out every other account, so no other laptop could read the stick it is on."""
    path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, exist_ok=True)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """It is removed afterwards or, if the program is killed first, by the next `clear_abandoned`."""
    clear_abandoned(parent)
    folder = parent / f".backup-{uuid.uuid4().hex}"
    try:
        with FileLock(_lock_of(folder)):
            make_private_folder(folder)
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    finally:
        if not folder.exists():
            _lock_of(folder).unlink(missing_ok=True)


def clear_abandoned(parent: Path) -> None:
    """Remove the scratch folders that no running program holds. Outside the data folder, only this club's own."""
    with suppress(OSError):
        for folder in [*parent.glob(".backup-*/"), *parent.glob(".restore-*/")]:  # earlier releases used both names
            if parent.is_relative_to(this_club().folder) or _lock_of(folder).exists():
                with suppress(OSError):  # as a lock that is held raises
                    with FileLock(_lock_of(folder), blocking=False):
                        shutil.rmtree(folder)
                    _lock_of(folder).unlink(missing_ok=True)


def _lock_of(folder: Path) -> Path:
    return this_club().folder / f"scratch{folder.name}.lock"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A private file, alone in a scratch folder, which takes the place of `path` if the block succeeds."""
    with scratch_folder(path.parent) as scratch:
        new = scratch / "new"
        new.touch(mode=0o600)
        yield new
        _sync(new, os.O_RDWR)
        new.replace(path)
    with suppress(OSError):  # Windows can't open a folder, and needn't
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            with suppress(OSError):  # some file systems have no more to offer than fsync
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
