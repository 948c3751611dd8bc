from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation

from league.models import Club

_View = Callable[..., HttpResponseBase]


def in_club_language(view: _View) -> _View:
    """For the wall and paper, which the whole hall reads, whatever the browser that shows or prints them."""

    @wraps(view)
    def translated(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        request.language_is_fixed = True  # type: ignore[attr-defined]
        with translation.override(language := Club.current().language):
            response = view(request, *args, **kwargs)
        response["Content-Language"] = language
        return response

    return translated
