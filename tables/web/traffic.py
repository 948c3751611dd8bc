"""Requests have right of way. On a laptop the workers are threads of the web process, and only one runs at a time."""

import threading
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

_Handler = Callable[[HttpRequest], HttpResponse]

_LONGEST_WAIT = 0.05  # seconds, so that a stream of requests only slows the bots down

_quiet = threading.Condition()
_in_flight: set[HttpRequest] = set()


def count_requests(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        _in_flight.add(request)
        try:
            return get_response(request)
        finally:
            with _quiet:
                _in_flight.remove(request)
                _quiet.notify_all()

    return middleware


def give_way() -> None:
    """For work that nobody is waiting for. Hold no lock on the database."""
    with _quiet:
        _quiet.wait_for(lambda: not _in_flight, _LONGEST_WAIT)
