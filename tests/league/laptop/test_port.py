import errno
import socket
from types import SimpleNamespace

import pytest

from league.project import server


@pytest.mark.parametrize("taken", ["", "127.0.0.1"])
def test_a_port_is_taken_whichever_address_another_program_has_it_on(monkeypatch, taken):
    class WindowsSocket(socket.socket):
        """Refuses only the very address that is taken, and not even that with SO_REUSEADDR."""

        def bind(self, address):
            if address == (taken, 8000) and not self.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR):
                raise OSError(errno.EADDRINUSE, "in use")

    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(socket, "socket", WindowsSocket)
    server.check_port_is_free(8001)
    with pytest.raises(OSError, match="in use"):
        server.check_port_is_free(8000)
