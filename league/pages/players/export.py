from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.pages.downloads import download_rows
from league.pages.people_lists import roster_rows
from tables.web.staff import staff_page


@staff_page
@require_safe
def roster(request: HttpRequest, extension: str) -> HttpResponse:
    return download_rows(roster_rows(), "roster", extension)
