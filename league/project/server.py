"""The web server: waitress, made to keep answering whatever some of its callers are doing."""

import logging
import socket
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from league.project.wsgi import application

if sys.platform != "win32":
    import resource

_log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
_OWN_FILES = 96  # each thread's database connection, the log, a backup
_FILES_PER_CONNECTION = 2  # its socket, and a static file or an upload


def listen(port: int, network: bool) -> socket.socket:
    return socket.create_server(("" if network else LOOPBACK, port), backlog=1024)


def check_port_is_free(port: int) -> None:
    """Windows and macOS let one program have a port on loopback while another has it on every address. So try both.

    SO_EXCLUSIVEADDRUSE would notice neither, and would keep `listen_to` from opening the port again while a browser
    is connected. Nothing listens here, so no firewall asks.
    """
    for host in ("", LOOPBACK):
        with socket.socket() as probe:
            if sys.platform != "win32":  # where it would mean taking the port from whoever has it
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))


class _Channel(HTTPChannel):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.served_at = time.monotonic()  # unlike `last_activity`, not renewed by a trickle of bytes
        super().__init__(*args, **kwargs)

    def writable(self) -> bool:
        """The thread that answers sends for itself, and wakes the loop for any rest. Meanwhile waitress would spin."""
        if self.requests and not self.will_close and self.total_outbufs_len <= self.adj.outbuf_high_watermark:
            return False
        return bool(super().writable())

    def service(self) -> None:
        super().service()
        self.served_at = time.monotonic()


class Server(TcpWSGIServer):
    threads = 6  # for reads, and as many for writes
    most_connections = 490  # every phone in the hall keeps one open; Windows allows 512 sockets at most
    channel_class = _Channel
    active_channels: Any  # by descriptor, in the order they were accepted
    _map: dict[int, Any]
    socket: Any
    trigger: Any

    def __init__(self, listener: socket.socket) -> None:
        self._most = _room_for_connections(self.most_connections)
        self._readers = ThreadedTaskDispatcher()
        self._readers.set_thread_count(self.threads)
        super().__init__(
            application,
            _sock=listener,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            **_options(self.threads, self._most),
        )

    def set_reuse_addr(self) -> None:
        """`listen` has set what is right. On Windows, waitress's choice would let another program take the port."""

    def add_task(self, task: Any) -> None:
        """Reads have threads of their own, since writers that wait for the database's lock can take all of theirs."""
        is_read = getattr(task.requests[0], "command", "") in ("GET", "HEAD")
        (self._readers if is_read else self.task_dispatcher).add_task(task)

    def handle_accept(self) -> None:
        """When the house is full, whoever has the most idle or slow connections loses the one that waited longest."""
        super().handle_accept()
        channels: list[Any] = list(self.active_channels.values())
        if len(channels) > self._most and (waiting := [each for each in channels[:-1] if not each.requests]):
            held = Counter(each.addr[0] for each in waiting)
            min(waiting, key=lambda each: (-held[each.addr[0]], each.served_at)).handle_close()

    def listen_to(self, network: bool) -> None:
        """From any thread. Until phones are let in, the port is closed to them, and no firewall asks about it."""
        self.trigger.pull_trigger(lambda: self._reopen(network))

    def _reopen(self, network: bool) -> None:
        host, port = self.socket.getsockname()
        if network == (host != LOOPBACK):
            return
        self.del_channel()
        self.socket.close()
        try:
            listener = listen(port, network)
        except OSError as error:
            _log.error("Can't listen to the network on port %s: %s", port, error.strerror)
            listener = listen(port, not network)
        listener.setblocking(False)
        self.set_socket(listener, self._map)
        for channel in list(self.active_channels.values()):
            channel.will_close |= not network and channel.addr[0] != LOOPBACK

    def run_while(self, condition: Callable[[], bool]) -> None:
        while condition():
            wasyncore.loop(timeout=0.2, use_poll=True, map=self._map, count=1)

    def run(self) -> None:
        super().run()
        self._readers.shutdown()


def _room_for_connections(connections: int) -> int:
    """macOS lets a program open 256 files unless it asks for more."""
    if sys.platform == "win32":
        return connections
    wanted = _OWN_FILES + _FILES_PER_CONNECTION * connections
    allowed, most = (wanted if n == resource.RLIM_INFINITY else n for n in resource.getrlimit(resource.RLIMIT_NOFILE))
    if allowed < wanted:
        with suppress(ValueError, OSError):
            hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, most), hard))
            allowed = min(wanted, most)
    return max(8, (min(allowed, wanted) - _OWN_FILES) // _FILES_PER_CONNECTION)


def _options(threads: int, connections: int) -> dict[str, Any]:
    options: dict[str, Any] = {
        "threads": threads,
        "connection_limit": connections + 10,  # reached only while every one of them awaits an answer
        "channel_timeout": 30,
        "asyncore_use_poll": True,
        "max_request_body_size": settings.MAX_UPLOAD_BYTES,
        "ident": None,
    }
    if settings.BEHIND_HTTPS:
        options |= {"url_scheme": "https", "trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-for"}}
    return options
