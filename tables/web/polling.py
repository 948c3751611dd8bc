"""Screens stay up to date by asking again and again, so "nothing new" must be the cheapest answer there is."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

_View = Callable[..., HttpResponseBase]


def polled(stamp_of: Callable[..., str]) -> Callable[[_View], _View]:
    """Answer 204 while `?since=` is the page's stamp, and otherwise give the view that `stamp`.

    Put it outermost. A 204 tells nothing to someone who has the stamp already, so it is spared the queries of a login.
    """

    def decorate(view: _View) -> _View:
        @wraps(view)
        def poll(request: HttpRequest, **route: Any) -> HttpResponseBase:
            stamp = stamp_of(**route)
            if request.GET.get("since") == stamp:
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
            return view(request, stamp=stamp, **route)

        return poll

    return decorate
