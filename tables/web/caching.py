"""Whole pages in Django's cache, for those that cost more to draw than to look up."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_page
from django.views.decorators.vary import vary_on_cookie

from tables.models import Change

_SECONDS = 15  # for what a page's frame says of the moment, such as a warning that the worker is behind


def cached_page(request: HttpRequest, version: str, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """Django keys it by address, language and cookies, and so by visitor. `version` is that of the page's own data.

    Whatever else anyone changes in the club writes a line of history, so no page has to list what its frame shows.
    """
    if request.COOKIES and "CSRF_COOKIE" not in request.META:
        return draw()  # a form on the page may be about to give them a token
    last_change = Change.objects.values_list("pk", flat=True).first()
    cached = cache_page(_SECONDS, key_prefix=f"{version}.{last_change}")
    return cached(vary_on_cookie(lambda _request: draw()))(request)
