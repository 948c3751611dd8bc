"""Screens stay up to date by asking again and again, so "nothing new" must be the cheapest answer there is."""

import time
from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac

from tables.built_queries import Queries, rows_of

_View = Callable[..., HttpResponseBase]


def polled(watched: Queries, *, ages: bool = False, apart: Collection[str] = ()) -> Callable[[_View], _View]:
    """Answer 204 while `?since=` is the page's stamp, and otherwise give the view that `stamp`.

    The stamp changes with the rows of the queries that `watched` gives for the route's arguments, and each minute too
    if the page `ages`. Put this outermost: a 204 tells nothing to someone who has the stamp already, so it is spared
    the queries of a login. Columns that are named `apart` make a second half of the stamp, after a dash, so that the
    view can tell when only they have changed.
    """

    def stamp_of(route: dict[str, Any]) -> str:
        seen: list[object] = [ages and time.time() // 60]
        seen_apart: list[object] = []
        for row in rows_of(watched, **route):
            seen.append([value for name, value in row.items() if name not in apart])
            seen_apart += (value for name, value in row.items() if name in apart)
        halves = (seen, seen_apart) if apart else (seen,)
        return "-".join(salted_hmac("poll", repr(half)).hexdigest()[:16] for half in halves)

    def decorate(view: _View) -> _View:
        @wraps(view)
        def poll(request: HttpRequest, **route: Any) -> HttpResponseBase:
            stamp = stamp_of(route)
            if request.GET.get("since") == stamp:
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
            return view(request, stamp=stamp, **route)

        return poll

    return decorate
