"""What this computer remembers of its backups and its network.

It is a file of its own, to be read when the database can't be, and to stay behind when the club moves.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock

from tables.this_club import this_club

Key = Literal[
    "damaged",  # whether the database was found to be
    "failure",  # {"at", "cause"} of the last backup, if it failed
    "order",  # the names of the automatic copies, as they were made, whatever the clock said
    "second_folder",  # {"path", "reached_at", "behind"}
    "phones",  # whether they are let in
    "address",  # the one that the organiser chose for QR codes
    "printed",  # {route: [night, origin]} of the QR codes last printed
    "upgrade",  # {"copy", "from", "to"} of the last one begun: what was saved first, and the migrations
    "running",  # the link that opens the club while it is being served
]

_unsaved: dict[Path, dict[str, Any]] = {}  # a full disk is one of the things to be told of


def read(key: Key) -> Any:
    return _all().get(key)


def write(key: Key, value: Any) -> None:
    if read(key) == value:
        return
    path = _path()
    try:
        with FileLock(path.with_suffix(".lock")):
            path.with_suffix(".new").write_text(json.dumps(_all() | {key: value}))
            path.with_suffix(".new").replace(path)
        _unsaved.pop(path, None)
    except OSError:
        _unsaved.setdefault(path, {})[key] = value


def _path() -> Path:
    return this_club().folder / "computer.json"


def _all() -> dict[str, Any]:
    saved = {}
    with suppress(OSError, ValueError):
        saved = json.loads(_path().read_bytes())
    return saved | _unsaved.get(_path(), {})
