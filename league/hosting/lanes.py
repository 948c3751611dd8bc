"""A lane is some of the web server's threads, at which the clubs take turns."""

import threading
import time
from collections import defaultdict, deque
from typing import Any

from waitress.task import ThreadedTaskDispatcher

_LONGEST_GIVING_WAY = 0.25  # seconds
_MOST_WAITING = 500  # of one club in one lane; beyond that its connections are closed


class Lane:
    def __init__(self, threads: ThreadedTaskDispatcher, most_for_a_club: int, after: "Lane | None" = None) -> None:
        """`after` is a lane that this one gives way to."""
        self._threads, self._most, self.after, self._lock = threads, most_for_a_club, after, threading.Condition()
        self._running: dict[str | None, int] = defaultdict(int)
        self._waiting: dict[str | None, deque[_Turn]] = defaultdict(deque)

    def add(self, club: str | None, channel: Any) -> None:
        with self._lock:
            if self._running[club] < self._most:
                self._running[club] += 1
                self._threads.add_task(_Turn(self, club, channel))  # type: ignore[arg-type]
            elif len(self._waiting[club]) < _MOST_WAITING:
                self._waiting[club].append(_Turn(self, club, channel))
            else:
                channel.cancel()

    def pass_on(self, club: str | None) -> None:
        """The club's next request goes to the back of the lane, behind those of the others."""
        with self._lock:
            if self._waiting.get(club):
                self._threads.add_task(self._waiting[club].popleft())  # type: ignore[arg-type]
                return
            self._running[club] -= 1
            if not self._running[club]:  # anyone can make up names
                del self._running[club]
                self._waiting.pop(club, None)
                self._lock.notify_all()

    def wait_until_empty(self, deadline: float) -> None:
        with self._lock:
            self._lock.wait_for(lambda: not self._running, deadline - time.monotonic())


class _Turn:
    """What waitress's threads take for a task."""

    def __init__(self, lane: Lane, club: str | None, channel: Any) -> None:
        self.lane, self.club, self.channel, self.came_at = lane, club, channel, time.monotonic()

    def service(self) -> None:
        try:
            if self.lane.after:  # counted from its coming, so that a write that is stuck can't make the queue grow
                self.lane.after.wait_until_empty(self.came_at + _LONGEST_GIVING_WAY)
            self.channel.service()
        finally:
            self.lane.pass_on(self.club)

    def cancel(self) -> None:
        self.channel.cancel()
