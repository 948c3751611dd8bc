from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.models import Season
from league.pages.club_language import in_club_language
from league.seasons.awards import awards_of
from tables.web.staff import staff_page


@staff_page
@require_safe
@in_club_language
def awards_page(request: HttpRequest, season_id: int, template: str) -> HttpResponse:
    """The sheet to read from, the wall and the certificates all show the same awards."""
    season = get_object_or_404(Season, pk=season_id)
    sheet = reverse("awards", args=[season_id])
    back = reverse("standings:season", args=[season_id]) if request.path == sheet else sheet
    return render(request, template, {"season": season, "awards": awards_of(season), "back": back})
