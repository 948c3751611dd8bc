"""A login is renewed by its first use each day, so it can't run out in the middle of a night."""

import datetime
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


def note_login(request: HttpRequest, **_signal: Any) -> None:
    request.session["renewed"] = _today()


class RenewLoginMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        logged_in = response.status_code < 500 and session.accessed and SESSION_KEY in session
        if logged_in and session.get("renewed") != _today():
            note_login(request)
            try:
                session.save()
            except (DatabaseError, UpdateError):  # a full disk must not stop anyone reading
                session.modified = False
        return response


def _today() -> str:
    return datetime.datetime.now(datetime.UTC).date().isoformat()
