"""What every admin page shares: who may open it, how it is rendered, and how a refusal is shown.

An organiser is a superuser. A helper is staff, and may run a night but not change seasons, rules or accounts.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.decorators import staff_member_required
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from engine.errors import Refusal
from tables.history import PHONE

_View = Callable[..., HttpResponseBase]


def is_organiser(request: HttpRequest) -> bool:
    return request.user.is_active and request.user.is_superuser


def staff_page(view: _View) -> _View:
    """For organisers and helpers."""
    return never_cache(staff_member_required(view))


def organiser_page(view: _View) -> _View:
    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not is_organiser(request):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return staff_page(checked)


def actor(request: HttpRequest) -> str:
    """Who is doing this, for the history."""
    return request.user.get_username() if request.user.is_authenticated else PHONE


def render_admin(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    """Render a template that extends admin/page.html."""
    return render(request, template, admin.site.each_context(request) | {"title": title} | context)


@contextmanager
def showing_refusals(where: HttpRequest | BaseForm) -> Iterator[None]:
    """Turn a refusal into a form's error or a request's message, and carry on after the block."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(where, BaseForm):
            where.add_error(None, refusal.explain(gettext))
        else:
            messages.error(where, refusal.explain(gettext))
