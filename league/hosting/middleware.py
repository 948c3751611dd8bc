"""Which club a request is for is told by its host name, and by nothing else."""

import datetime
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse, set_urlconf
from django.utils import timezone
from django.utils.translation import gettext as _

from league.hosting import limits
from league.hosting.addresses import club_name_in
from league.hosting.entering import find_tenant, inside, this_tenant
from league.hosting.models import Tenant
from league.hosting.releases import this_release
from league.project.middleware import answer_database_error
from tables.this_club import club_key

_FRONT_URLS = "league.hosting.pages.front_urls"
_USE_IS_NOTED_EVERY = datetime.timedelta(minutes=5)


class FindTheClub:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            if request.path == "/has-club":  # the proxy asks, under whatever name it knows this server by
                name = club_name_in(request.GET.get("domain", ""))
                return HttpResponse(status=200 if name and find_tenant(name) else 404)
            name = club_name_in(request.get_host())
            tenant = _visit(name) if name else None
        except (OperationalError, InterfaceError) as error:
            return answer_database_error(request, error) or HttpResponse(status=503)
        if tenant and tenant.release == this_release():
            with inside(tenant):
                return self.get_response(request)
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)  # there is no club to look it up in
        request.urlconf = _FRONT_URLS  # type: ignore[attr-defined]
        set_urlconf(_FRONT_URLS)
        if name is None:
            return self.get_response(request)
        if tenant:
            return _refuse(request, _("The club is being brought up to a new release. Try again in a minute."), 503)
        return _refuse(request, _("There is no club at this address. Check its spelling."), 404)

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        if not club_key():
            return None
        if request.method == "POST" and request.path == reverse("import"):
            limits.prune_uploads()
        refusal = limits.refusal_of(request, this_tenant())
        return _refuse(request, *refusal) if refusal else None


def hosted(request: HttpRequest) -> dict[str, bool]:
    """For templates, whose `{% if hosted %}` is false anywhere else."""
    return {"hosted": True}


def _visit(name: str) -> Tenant | None:
    tenant, now = find_tenant(name), timezone.now()
    if tenant:
        is_recent = tenant.used_at and abs(now - tenant.used_at) < _USE_IS_NOTED_EVERY
        if not is_recent or tenant.release != this_release():  # an upgrade takes the club that is wanted next
            tenant.store(used_at=now)
    return tenant


def _refuse(request: HttpRequest, sentence: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": sentence}, status=status)
    context = {"sentence": sentence, "host_url": settings.PUBLIC_URL if status == 404 else ""}
    return render(request, "hosting/notice.html", context, status=status)
