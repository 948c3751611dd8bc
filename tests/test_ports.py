import socket
import subprocess
import sys

from tests.ports import free_port
from tests.servers import ROOT


def test_a_port_is_given_neither_twice_nor_to_another_process():
    ours = {free_port() for _ in range(120)}
    code = "from tests.ports import free_port; print(*(free_port() for _ in range(120)))"
    theirs = set(map(int, subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split()))
    assert len(ours | theirs) == 240


def test_a_port_is_below_all_that_the_system_hands_out():
    handed_out = set()
    for _ in range(200):
        with socket.create_server(("127.0.0.1", 0)) as any_port:
            handed_out.add(any_port.getsockname()[1])
    assert max(free_port() for _ in range(5)) < min(handed_out)
