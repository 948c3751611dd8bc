"""Screens stay up to date by asking again and again, so "nothing new" must be the cheapest answer there is.

The ORM takes several times as long to build a query as the database takes to run it, which would make a poll dearer
than fetching a row. So a page's queries are built once. That would freeze any value in them, such as today's date, so
they may hold only the route's arguments, booleans and a field's choices. Anything else is an error.
"""

import time
from collections.abc import Callable, Collection, Iterable
from functools import cache, wraps
from typing import Any, NamedTuple

from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.models import Choices, QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac

_View = Callable[..., HttpResponseBase]
_Watched = Callable[..., Iterable[QuerySet[Any, Any]]]

_STAND_IN = 2**31 - 100  # for the route's arguments while the queries are built


class _Argument(NamedTuple):
    name: str


def polled(watched: _Watched, *, ages: bool = False, apart: Collection[str] = ()) -> Callable[[_View], _View]:
    """Answer 204 while `?since=` is the page's stamp, and otherwise give the view that `stamp`.

    The stamp changes with the rows of the queries that `watched` gives for the route's arguments, and each minute too
    if the page `ages`. Put this outermost: a 204 tells nothing to someone who has the stamp already, so it is spared
    the queries of a login. Columns that are named `apart` make a second half of the stamp, after a dash, so that the
    view can tell when only they have changed.
    """

    def stamp_of(route: dict[str, Any]) -> str:
        seen: list[object] = [ages and time.time() // 60]
        seen_apart: list[object] = []
        with connection.cursor() as cursor:
            for sql, values in _statements(watched, tuple(route)):
                cursor.execute(sql, [route[each.name] if isinstance(each, _Argument) else each for each in values])
                names = [column[0] for column in cursor.description]
                for row in cursor.fetchall():
                    seen.append([value for name, value in zip(names, row, strict=True) if name not in apart])
                    seen_apart += (value for name, value in zip(names, row, strict=True) if name in apart)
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


@cache
def _statements(watched: _Watched, arguments: tuple[str, ...]) -> list[tuple[str, list[Any]]]:
    stand_ins = {name: _STAND_IN + index for index, name in enumerate(arguments)}
    names = {str(number): name for name, number in stand_ins.items()}

    def checked(value: object) -> object:
        if isinstance(value, bool | Choices):
            return value
        if (text := str(int(value) if isinstance(value, int) else value)) in names:
            return _Argument(names[text])
        raise ImproperlyConfigured(f"{watched.__qualname__} has {value!r} in a query, where it would never change.")

    built = (rows.query.sql_with_params() for rows in watched(**stand_ins))
    return [(sql, [checked(value) for value in values]) for sql, values in built]
