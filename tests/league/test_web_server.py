import hashlib
import http.client
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from waitress import wasyncore
from waitress.task import ThreadedTaskDispatcher

from league.hosting.lanes import Lane
from league.project.server import Server, listen


@pytest.fixture
def lanes():
    threads = ThreadedTaskDispatcher()
    threads.set_thread_count(4)
    writes = Lane(threads, 1)
    yield writes, Lane(threads, 1, after=writes)
    threads.shutdown()


def request(work):
    return SimpleNamespace(service=work)


def test_a_hosts_polls_give_way_to_any_clubs_write(lanes, monkeypatch):
    monkeypatch.setattr("league.hosting.lanes._LONGEST_GIVING_WAY", 600)
    (writes, polls), written, polled = lanes, threading.Event(), threading.Event()
    writes.add("oak", request(written.wait))
    polls.add("elm", request(polled.set))
    assert not polled.wait(0.1)
    written.set()
    assert polled.wait(60)


def test_a_write_that_is_stuck_costs_queued_polls_one_wait_between_them(lanes):
    (writes, polls), written, polled = lanes, threading.Event(), threading.Event()
    writes.add("oak", request(written.wait))
    for _poll in range(480):  # two minutes, if each waited anew
        polls.add("elm", request(lambda: None))
    polls.add("elm", request(polled.set))
    assert polled.wait(60)
    written.set()


@pytest.mark.parametrize("megabytes", [6, 40])  # past the socket's buffer; past waitress's own
def test_a_large_answer_arrives_whole(monkeypatch, megabytes):
    parts = [bytes([number]) * 2**20 for number in range(megabytes)]

    def application(_environ, start_response):
        start_response("200 OK", [])
        return iter(parts)

    monkeypatch.setattr("league.project.server.application", application)
    server, over = Server(listen(0, network=False)), threading.Event()
    loop = threading.Thread(target=server.run_while, args=[lambda: not over.is_set()])
    loop.start()
    try:
        with closing(http.client.HTTPConnection(*server.socket.getsockname(), timeout=30)) as connection:
            connection.request("GET", "/")
            assert hashlib.sha1(connection.getresponse().read()).digest() == hashlib.sha1(b"".join(parts)).digest()
    finally:
        over.set()
        loop.join()
        server.task_dispatcher.shutdown()
        server._readers.shutdown()
        wasyncore.close_all(server._map)
