"""The pages that anyone may reach: the front door and the health check."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from league.models import Season


@require_safe
def front_door(request: HttpRequest) -> HttpResponse:
    if request.user.is_staff:
        return redirect("admin:index")
    published = Season.objects.filter(published=True)
    return render(request, "league/club/front_door.html", {"has_public_season": published.exists()})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Season.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is out of reach.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
