import logging
from contextlib import suppress
from typing import Any

from csp.constants import UNSAFE_EVAL
from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect, JsonResponse
from django.middleware.locale import LocaleMiddleware
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from league import local_state
from league.backups.damage import is_corruption
from league.backups.recovery import rescue
from league.languages import CODES
from league.seasons.club import club_zone

_log = logging.getLogger(__name__)

_FOR_PAGES = ("GET", "HEAD", "POST")


class ContentSecurityPolicy(CSPMiddleware):
    def get_policy_parts(self, request: HttpRequest, response: Any, report_only: bool = False) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if request.path.startswith("/admin/") and not report_only:
            # Unfold is built on Alpine, which evaluates its attributes.
            parts.update = {"script-src": [UNSAFE_EVAL], **(parts.update or {})}
        return parts


class Language(LocaleMiddleware):
    """A device follows its browser, until `?language=CODE` on any page chooses for it."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        super().process_request(request)
        if request.method != "GET" or request.path.startswith("/api/") or request.GET.get("language") not in CODES:
            return None
        rest = request.GET.copy()
        chosen = rest.pop("language")[-1]
        response = HttpResponseRedirect(
            escape_leading_slashes(escape_uri_path(request.path)) + (f"?{rest.urlencode()}" if rest else "")
        )
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, chosen, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
        return response

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        response = super().process_response(request, response)
        translation.deactivate()  # or this thread would go on in the last visitor's language
        return response


class ClubClock(MiddlewareMixin):
    """The admin shows times on the club's clock. No other page has any, and nor has a poll."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/admin/") and "since" not in request.GET:
            with suppress(DatabaseError, InterfaceError):  # the view will meet it too, and it is explained then
                timezone.activate(club_zone())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        return response


class NoSuchRequest(MiddlewareMixin):
    """Refuses, for every view at once, what none of them has an answer to."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, route: dict[str, Any]) -> HttpResponse | None:
        if any(isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in route.values()):
            raise Http404
        if request.method not in _FOR_PAGES and not request.path.startswith("/api/"):
            return HttpResponseNotAllowed(_FOR_PAGES)  # Django's views would take a PUT or a DELETE for a GET
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A script gets JSON. It is not redirected to the address with a slash either: it would follow with a GET."""
        if not request.path.startswith("/api/") or response.get("Content-Type") == "application/json":
            return response
        if response.status_code == 301 and request.method not in ("GET", "HEAD"):
            sentence = _("Nothing was stored. The address ends in a slash: %(path)s/") % {"path": request.path}
        elif response.status_code == 404:
            sentence = _("There is no such route. /api/v1/docs/ lists them.")
        else:
            return response
        return JsonResponse({"detail": sentence}, status=404)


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
        return answer_database_error(request, error)


def answer_database_error(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if is_corruption(error):
        local_state.write("damaged", True)
        sentence = _("The club's database is damaged. Organiser: start the server again, and it offers a backup.")
    elif isinstance(error, OperationalError | InterfaceError):
        sentence = _("The database can't be used just now: it may be restarting, or its disk may be full. Try again.")
    else:
        return None
    _log.error("The database failed: %s", " ".join(str(error).split()))
    return _unavailable(request, sentence)


def _unavailable(request: HttpRequest, sentence: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": sentence}, status=503)
    return HttpResponse(sentence, "text/plain; charset=utf-8", status=503)
