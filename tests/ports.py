"""Ports on loopback that stay free until a test's server takes them, and while it restarts.

Asking the system for one won't do: once let go, it may be given to any connection, or to a test running beside this.
"""

import socket
from contextlib import suppress

_OURS = range(11_000, 32_000)  # above those that browsers refuse; Linux hands out its own from 32768, others from 49152
_BLOCK = 50


def _listen(port):
    with suppress(OSError):
        return socket.create_server(("127.0.0.1", port))


def _unused():
    """Listening on a block's first port keeps other processes out of that block for as long as this one lives."""
    for first in _OURS[::_BLOCK]:
        if claim := _listen(first):
            _claims.append(claim)
            for port in range(first + 1, first + _BLOCK):
                if probe := _listen(port):
                    probe.close()
                    yield port


_claims, _ports = [], _unused()


def free_port():
    return next(_ports)
