"""Django's SQLite backend, with this process's transactions taking turns.

SQLite has no queue for its write lock: whoever finds it taken sleeps, for up to 100 ms, and tries again. So a worker
that settles a long match slice after slice gets the lock back every time, and a table can wait until it has finished.
"""

import threading
from collections import deque

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_line: deque["DatabaseWrapper"] = deque()  # the first has the turn
_line_moved = threading.Condition()


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        try:
            with _line_moved:
                _line.append(self)
                if not _line_moved.wait_for(lambda: _line[0] is self, self.settings_dict["OPTIONS"]["timeout"]):
                    raise OperationalError("database is locked")
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._leave_line()
            raise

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
        with _line_moved:
            if self in _line:
                _line.remove(self)
                _line_moved.notify_all()
