from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.models import Change
from tables.web.staff import organiser_page, render_admin


@organiser_page
@require_safe
def history_page(request: HttpRequest) -> HttpResponse:
    page = Paginator(Change.objects.select_related("match"), 100).get_page(request.GET.get("page"))
    return render_admin(request, "league/club/history.html", _("History"), page=page)
