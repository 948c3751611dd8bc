"""Writing a file so that it is there, whole, after a power cut."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "darwin":
    import fcntl


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A private file, alone in a scratch folder, which takes the place of `path` if the block succeeds."""
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as scratch:
        new = Path(scratch, "new")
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
