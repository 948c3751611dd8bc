"""Real Celery workers in threads of this process, for `serve` on a laptop and for `worker` on a server."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from celery.beat import EmbeddedService
from django.conf import settings

from league.project.celery import Clock, app, make_app

QUEUES = settings.WORKER_QUEUES


@contextmanager
def workers(beat: bool) -> Iterator[None]:
    controllers = [_controller(queue) for queue in QUEUES]
    for queue, controller in zip(QUEUES, controllers, strict=True):
        threading.Thread(target=controller.start, name=f"worker-{queue}", daemon=True).start()
    clock: Any = EmbeddedService(app, thread=True, scheduler_cls=Clock)
    if beat:
        clock.start()
    try:
        yield
    finally:
        if beat:
            clock.service.stop()
        for controller in controllers:
            if controller.pool:
                controller.pool.executor.shutdown(cancel_futures=True)  # what is dropped is still due in the database


@contextmanager
def stop_on_sigterm() -> Iterator[None]:
    """Treat SIGTERM as Ctrl-C, and both as a clean end to the block."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


def _controller(queue: str) -> Any:
    own = make_app()  # an app remembers which queues its worker consumes, so each worker needs its own
    if not settings.INNER_WORKER:
        # A request gives up on Redis at once. A worker has nothing better to do than wait for it.
        patience = {"socket_timeout": 5, "socket_connect_timeout": 2, "visibility_timeout": 60}
        own.conf["CELERY_BROKER_TRANSPORT_OPTIONS"] = patience
    return own.WorkController(
        hostname=f"{queue}@%h",
        queues=[queue],
        pool_cls="threads",
        concurrency=1,
        use_eventloop=False,  # there is only one to a process
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
