"""A laptop that sleeps takes the scorers and the wall with it, so it is kept awake during a night."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connection

from league.seasons.current import open_tonight

_LOOK_EVERY = 30  # seconds; no system sleeps sooner than a minute after its last key press


@contextmanager
def awake_during_nights() -> Iterator[None]:
    stopped = threading.Event()
    watcher = threading.Thread(target=_watch, args=[stopped], name="awake", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopped.set()
        watcher.join(2)


def _watch(stopped: threading.Event) -> None:
    while not stopped.wait(_LOOK_EVERY):
        if night_is_running():
            from wakepy import keep  # noqa: PLC0415  (most starts never need it)

            with keep.presenting(on_fail="pass"):
                while not stopped.wait(_LOOK_EVERY) and night_is_running():
                    pass
    connection.close()


def night_is_running() -> bool:
    try:
        return open_tonight().filter(over=False).exists()
    except DatabaseError:
        return False
