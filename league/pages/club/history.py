from django.core.paginator import Paginator
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.models import Night
from tables.facts import mentions
from tables.history_lines import history_lines
from tables.models import Change
from tables.web.staff import organiser_page, render_admin


@organiser_page
@require_safe
def history_page(request: HttpRequest) -> HttpResponse:
    page = Paginator(Change.objects.select_related("match__table__night"), 100).get_page(request.GET.get("page"))
    lines = [(line, _night_of(line.change)) for line in history_lines(page)]
    return render_admin(request, "league/club/history.html", _("History"), page=page, lines=lines)


def _night_of(change: Change) -> Model | None:
    if table := getattr(change.match, "table", None):
        return table.night
    ids = (mention["id"] for mention in mentions(change.what_fact) if mention["model"] == Night._meta.label_lower)
    return (change.things or {}).get((Night._meta.label_lower, next(ids, 0)))
