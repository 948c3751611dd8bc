"""The host's web server, which shares its threads out among the clubs.

Reads, writes and long jobs each have a lane with threads of its own. A club may have only a few of a lane's threads,
and its further requests wait behind its own, so one that is flooded, importing or being restored holds up only itself.
"""

import socket
import threading
from collections import defaultdict, deque
from typing import Any

from waitress.task import ThreadedTaskDispatcher

from league.hosting.addresses import club_name_in
from league.hosting.limits import LONG_JOB
from league.project.server import Server

_LONG_JOB_THREADS = 3
_MOST_WAITING = 500  # of one club in one lane; beyond that its connections are closed


class Lane:
    def __init__(self, threads: ThreadedTaskDispatcher, most_for_a_club: int) -> None:
        self._threads, self._most, self._lock = threads, most_for_a_club, threading.Lock()
        self._running: dict[str | None, int] = defaultdict(int)
        self._waiting: dict[str | None, deque[Any]] = defaultdict(deque)

    def add(self, club: str | None, channel: Any) -> None:
        with self._lock:
            if self._running[club] < self._most:
                self._running[club] += 1
                self._threads.add_task(_Turn(self, club, channel))  # type: ignore[arg-type]
            elif len(self._waiting[club]) < _MOST_WAITING:
                self._waiting[club].append(channel)
            else:
                channel.cancel()

    def pass_on(self, club: str | None) -> None:
        """The club's next request goes to the back of the lane, behind those of the others."""
        with self._lock:
            if self._waiting.get(club):
                self._threads.add_task(_Turn(self, club, self._waiting[club].popleft()))  # type: ignore[arg-type]
                return
            self._running[club] -= 1
            if not self._running[club]:  # anyone can make up names
                del self._running[club]
                self._waiting.pop(club, None)


class _Turn:
    """What waitress's threads take for a task."""

    def __init__(self, lane: Lane, club: str | None, channel: Any) -> None:
        self.lane, self.club, self.channel = lane, club, channel

    def service(self) -> None:
        try:
            self.channel.service()
        finally:
            self.lane.pass_on(self.club)

    def cancel(self) -> None:
        self.channel.cancel()


class HostServer(Server):
    threads, most_connections = 8, 2000

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener)
        self._long_jobs = ThreadedTaskDispatcher()
        self._long_jobs.set_thread_count(_LONG_JOB_THREADS)
        self._lanes = {
            "read": Lane(self._readers, 3),
            "write": Lane(self.task_dispatcher, 3),
            "long": Lane(self._long_jobs, 1),
        }

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        kind = "read" if getattr(request, "command", "") in ("GET", "HEAD") else "write"
        lane = self._lanes["long" if LONG_JOB.search(getattr(request, "path", "")) else kind]
        lane.add(club_name_in(request.headers.get("HOST", "")), task)

    def run(self) -> None:
        super().run()
        self._long_jobs.shutdown()
