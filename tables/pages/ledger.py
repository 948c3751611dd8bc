"""A match's ledger, with the balances that let it be checked by eye."""

from collections import Counter

from django.core.paginator import Paginator
from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from engine.chips import BANK, CENTRE, UNKNOWN_HORSES, horse_account, seat_account
from tables.models import Match, Transfer
from tables.narration import account_name, reason_name
from tables.web.staff import render_admin, staff_page


@staff_page
@require_safe
def ledger_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.prefetch_related("seats"), pk=match_id)
    labels = match.labels
    page = Paginator(match.transfers.prefetch_related("entry").order_by("pk"), 300).get_page(request.GET.get("page"))
    held = _balances(match.transfers.filter(pk__lt=page[0].pk)) if page else Counter()
    rows = []
    for each in page:
        held[each.source] -= each.chips
        held[each.target] += each.chips
        source, target = (account_name(account, each.entry.labels(labels)) for account in (each.source, each.target))
        rows.append((each, source, target, reason_name(each.reason), held[each.source], held[each.target]))
    now = _balances(match.transfers.all())
    accounts = [*map(seat_account, range(len(labels))), *map(horse_account, match.rules.horses), CENTRE]
    accounts += [UNKNOWN_HORSES] if now[UNKNOWN_HORSES] else []
    return render_admin(
        request,
        "tables/pages/ledger.html",
        match.title,
        match=match,
        page=page,
        rows=rows,
        balances=[(account_name(account, labels), now[account]) for account in accounts],
        on_table=sum(now[account] for account in accounts),
        issued=-now[BANK],
    )


def _balances(transfers: QuerySet[Transfer]) -> Counter[str]:
    held: Counter[str] = Counter()
    for source, target, chips in transfers.order_by().values_list("source", "target").annotate(Sum("chips")):
        held[source] -= chips
        held[target] += chips
    return held
