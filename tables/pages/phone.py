"""Scoring from the table, with its code and no account."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from tables import codes
from tables.models import Match, TableCode
from tables.pages.scorer_data import scorer_data
from tables.web.throttle import Throttle, caller

# A typed code is short, so guesses are limited. The QR code's key can't be guessed, and always works.
_WRONG_CODES = Throttle("table-code", failures=30, seconds=60)


def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "tables/pages/enter_code.html")
    typed, address = request.POST.get("code", "")[:40], caller(request)
    if _WRONG_CODES.is_blocked(address):
        error, status = _("Too many wrong codes. Scan the QR code instead, or wait a minute."), 429
    elif code := codes.find_code(typed):
        return _let_in(code)
    else:
        _WRONG_CODES.fail(address)
        error, status = _("No table has that code. It is on the card at your table."), 400
    return render(request, "tables/pages/enter_code.html", {"typed": typed, "error": error}, status=status)


@require_safe
@never_cache
def table_link(request: HttpRequest, key: str) -> HttpResponse:
    return _let_in(get_object_or_404(TableCode, key=key))


@require_safe
@never_cache
def table(request: HttpRequest, code_id: int) -> HttpResponse:
    """Leads to the match now at the table, and waits for one if need be."""
    code = get_object_or_404(TableCode, pk=code_id)
    if not codes.holds_key(request, code.pk, code.key):
        return redirect("enter-code")
    if match := codes.current_match(code):
        return redirect("scorer", match.pk)
    return render(request, "tables/pages/no_match.html")


@require_safe
@never_cache
@ensure_csrf_cookie
def scorer(request: HttpRequest, match_id: int) -> HttpResponse:
    if not codes.holds_code(request, match_id) and not request.user.is_staff:
        return redirect("enter-code")
    match = get_object_or_404(Match, pk=match_id)
    return render(request, "tables/pages/scorer.html", {"match": match, "data": scorer_data(match)})


@require_safe
@never_cache
def scorer_poll(request: HttpRequest, match_id: int) -> HttpResponse:
    """204 while the match is still at the version `since`."""
    version = codes.version_for_phone(request, match_id)
    if version is None:
        if not request.user.is_staff:
            raise PermissionDenied
        version = get_object_or_404(Match.objects.only("version"), pk=match_id).version
    if request.GET.get("since") == str(version):
        return HttpResponse(status=204)
    return JsonResponse(scorer_data(Match.objects.prefetch_related("seats").get(pk=match_id)))


def _let_in(code: TableCode) -> HttpResponse:
    """The secret moves into a cookie at once, so that it stays out of the address bar and the history."""
    response = redirect("table", code.pk)
    codes.give_code(response, code)
    return response
