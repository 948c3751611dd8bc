"""The host's web server, which shares its threads out among the clubs.

Reads, writes, polls and long jobs each have a lane with threads of its own. A club may have only a few of a lane's
threads, and its further requests wait behind its own, so one that is flooded, importing or being restored holds up only
itself.

Nearly all requests are polls, and nobody is waiting for one. So their lane is narrow, and gives way to writes, which
leaves the interpreter to someone who has just tapped.
"""

import re
import socket
from typing import Any

from waitress.task import ThreadedTaskDispatcher

from league.hosting.addresses import club_name_in
from league.hosting.lanes import Lane
from league.hosting.limits import LONG_JOB
from league.project.server import Server

_LONG_JOB_THREADS = _POLL_THREADS = 3
_POLL = re.compile(r"(^|&)since=")


class HostServer(Server):
    threads, most_connections = 8, 2000

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener)
        self._long_jobs, self._polls = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self._polls.set_thread_count(_POLL_THREADS)
        self._long_jobs.set_thread_count(_LONG_JOB_THREADS)
        writes = Lane(self.task_dispatcher, 3)
        self._lanes = {
            "read": Lane(self._readers, 3),
            "write": writes,
            "poll": Lane(self._polls, 1, after=writes),
            "long": Lane(self._long_jobs, 1),
        }

    def add_task(self, task: Any) -> None:
        request = task.requests[0]
        self._lanes[_lane_for(request)].add(club_name_in(request.headers.get("HOST", "")), task)

    def run(self) -> None:
        super().run()
        self._long_jobs.shutdown()
        self._polls.shutdown()


def _lane_for(request: Any) -> str:
    """One that could not be parsed has no path, method or query."""
    if LONG_JOB.search(getattr(request, "path", "")):
        return "long"
    if getattr(request, "command", "") not in ("GET", "HEAD"):
        return "write"
    return "poll" if _POLL.search(getattr(request, "query", "")) else "read"
