"""Help needs no login, since it is also for someone who has none yet."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.pages.help.manual import CONTENTS, FOLDER, page_names, read_page
from tables.web.staff import render_admin


@require_safe
def page(request: HttpRequest, page: str) -> HttpResponse:
    names = page_names()
    if page not in names:
        raise Http404
    context = {"shown": read_page(page), "contents": [read_page(name) for name in CONTENTS if name in names]}
    if request.user.is_staff:
        return render_admin(request, "league/help/page.html", _("Help"), frame="admin/page.html", **context)
    return render(request, "league/help/page.html", context | {"frame": "league/help/_public.html"})


@require_safe
def picture(request: HttpRequest, picture: str) -> FileResponse:
    path = FOLDER / "images" / f"{picture}.png"
    if not path.is_file():
        raise Http404
    return FileResponse(path.open("rb"))
