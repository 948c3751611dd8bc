"""Help needs no login, since it is also for someone who has none yet."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.pages.help.manual import CONTENTS, FOLDER, page_names, read_page


@require_safe
def page(request: HttpRequest, page: str) -> HttpResponse:
    names = page_names()
    if page not in names:
        raise Http404
    context = {"shown": read_page(page), "contents": [read_page(name) for name in CONTENTS if name in names]}
    return render(request, "league/help/page.html", context)


@require_safe
def picture(request: HttpRequest, picture: str) -> FileResponse:
    path = FOLDER / "images" / f"{picture}.png"
    if not path.is_file():
        raise Http404
    return FileResponse(path.open("rb"))
