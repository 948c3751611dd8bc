"""Screens stay up to date by asking again and again, so "nothing new" must be the cheapest answer there is."""

import time
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac

_View = Callable[..., HttpResponseBase]


def polled(watched: Callable[..., Iterable[QuerySet[Any, Any]]], *, ages: bool = False) -> Callable[[_View], _View]:
    """Answer 204 while `?since=` is the page's stamp, and otherwise give the view that `stamp`.

    The stamp changes with the rows of the queries that `watched` gives for the route's arguments, and each minute too
    if the page `ages`. Put this outermost: a 204 tells nothing to someone who has the stamp already, so it is spared
    the queries of a login.
    """

    @lru_cache(maxsize=2048)  # building the SQL takes several times as long as running it
    def statements(**route: Any) -> list[tuple[str, Any]]:
        return [rows.query.sql_with_params() for rows in watched(**route)]

    def stamp_of(route: dict[str, Any]) -> str:
        seen: list[object] = [ages and time.time() // 60]
        with connection.cursor() as cursor:
            for statement in statements(**route):
                cursor.execute(*statement)
                seen += cursor.fetchall()
        return salted_hmac("poll", repr(seen)).hexdigest()[:16]

    def decorate(view: _View) -> _View:
        @wraps(view)
        def poll(request: HttpRequest, **route: Any) -> HttpResponseBase:
            stamp = stamp_of(route)
            if request.GET.get("since") == stamp:
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
            return view(request, stamp=stamp, **route)

        return poll

    return decorate
