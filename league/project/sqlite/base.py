"""Django's SQLite backend, with its writers taking turns.

SQLite has no queue for its write lock: whoever finds it taken sleeps, for up to 100 ms, and tries again. So a worker
that settles a long match slice after slice gets the lock back every time, and a table can wait until it has finished.

The turns also keep the file whole. Before 3.51.3, SQLite can lose a commit if one connection writes while another
checkpoints (sqlite.org/wal.html, "The WAL-Reset Bug"). A checkpoint runs at the end of a commit, when SQLite has let
go of its own lock but the turn is still held. On those versions the turn is taken from other processes too.
"""

import re
import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base
from django.db.backends.sqlite3.features import DatabaseFeatures
from filelock import BaseFileLock, FileLock, Timeout

_CHECKPOINTS_CAN_RACE = sqlite3.sqlite_version_info < (3, 51, 3)
_WRITES = re.compile(r"\s*(INSERT|UPDATE|DELETE|REPLACE|VACUUM|PRAGMA wal_checkpoint)", re.IGNORECASE)

_line: deque["DatabaseWrapper"] = deque()  # the first has the turn
_line_moved = threading.Condition()


class _Features(DatabaseFeatures):
    @property
    def can_return_columns_from_insert(self) -> bool:  # type: ignore[override]
        """Outside a transaction, such an insert would commit only once its row was read, which is after the turn."""
        return self.connection.in_atomic_block and sqlite3.sqlite_version_info >= (3, 35)


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = _Features

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._among_processes: BaseFileLock | None = None
        self.execute_wrappers.append(self._write_in_turn)

    def _write_in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        """A statement outside a transaction is one by itself."""
        if self.in_atomic_block or not _WRITES.match(sql):
            return execute(sql, *rest)
        try:
            self._wait_for_turn()
            return execute(sql, *rest)
        finally:
            self._leave_line()

    def _start_transaction_under_autocommit(self) -> None:
        try:
            self._wait_for_turn()
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._leave_line()
            raise

    def _wait_for_turn(self) -> None:
        patience = self.settings_dict["OPTIONS"]["timeout"]
        with _line_moved:
            _line.append(self)
            if not _line_moved.wait_for(lambda: _line[0] is self, patience):
                raise OperationalError("database is locked")
        if _CHECKPOINTS_CAN_RACE and not self.is_in_memory_db():
            lock = FileLock(f"{self.settings_dict['NAME']}.lock", thread_local=False)
            try:
                lock.acquire(patience, poll_interval=0.005)
            except OSError as error:
                raise OperationalError("database is locked" if isinstance(error, Timeout) else error.strerror) from None
            self._among_processes = lock

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django turns it back on after every transaction, unless it has had to close the connection."""
        self._leave_line()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._leave_line()

    def _leave_line(self) -> None:
        if lock := self._among_processes:
            self._among_processes = None
            lock.release()
        with _line_moved:
            if self in _line:
                _line.remove(self)
                _line_moved.notify_all()
