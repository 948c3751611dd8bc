import logging
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from league.backups import notes
from league.backups.damage import is_corruption
from league.backups.recovery import rescue

_Handler = Callable[[HttpRequest], HttpResponse]
_log = logging.getLogger(__name__)

_FOR_PAGES = ("GET", "HEAD", "POST")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; script-src 'self'"
)


def content_security_policy(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Unfold is built on Alpine, which evaluates its attributes.
        response["Content-Security-Policy"] = _POLICY + (" 'unsafe-eval'" if request.path.startswith("/admin/") else "")
        return response

    return middleware


class NoSuchRequest(MiddlewareMixin):
    """Refuses, for every view at once, what none of them has an answer to."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, route: dict[str, Any]) -> HttpResponse | None:
        if any(isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in route.values()):
            raise Http404
        if request.method not in _FOR_PAGES and not request.path.startswith("/api/"):
            return HttpResponseNotAllowed(_FOR_PAGES)  # Django's views would take a PUT or a DELETE for a GET
        return None


class DatabaseTrouble(MiddlewareMixin):
    """A damaged, full or restarting database gets a sentence and a 503, which tells phones to try again."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not rescue.stopped and not request.path.startswith("/recover/"):
            return None
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)  # looking it up would open the database
        if rescue.key and request.path == reverse("recover", args=[rescue.key]):
            return None
        if request.path.startswith("/api/"):
            return _unavailable(request, _("The club's database is damaged. The organiser has to restore a backup."))
        return HttpResponse(render_to_string("league/club/stopped.html"), status=503) if rescue.stopped else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_corruption(error):
            notes.write("damaged", True)
            sentence = _("The club's database is damaged. Organiser: start the server again, and it offers a backup.")
        elif isinstance(error, OperationalError | InterfaceError):
            sentence = _(
                "The database can't be used just now: it may be restarting, or its disk may be full. Try again."
            )
        else:
            return None
        _log.error("The database failed: %s", " ".join(str(error).split()))
        return _unavailable(request, sentence)


def _unavailable(request: HttpRequest, sentence: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": sentence}, status=503)
    return HttpResponse(sentence, "text/plain; charset=utf-8", status=503)
