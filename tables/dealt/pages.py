"""The card table, the replay of a finished round, and the organiser's page of links."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.dealt_round import DealtRound
from engine.events import RoundReport
from tables.dealt import counting, guide, seating
from tables.dealt.game import CARD_SECONDS, STOP_SECONDS
from tables.dealt.seat_view import plays
from tables.models import DealtTable, SeatLink
from tables.narration import winnings
from tables.rules.pages import render_sheet
from tables.web.addresses import phone_origin, phone_url
from tables.web.forms import form_for
from tables.web.staff import actor, render_admin, staff_page


@require_safe
@never_cache
def card_table(request: HttpRequest, key: str) -> HttpResponse:
    """Holds no cards, and claims nothing: a chat app that previews the link must not take the seat."""
    link = _find(key)
    pace = {"card": round(CARD_SECONDS * 1000), "stop": round(STOP_SECONDS * 1000)}
    match = link.table.match
    context = {
        "link": link,
        "match": match,
        "pace": pace,
        "aim": guide.aim(match.rules),
        "lessons": guide.lessons(match.rules) if link.table.practice and link.seat else {},
        "counting": counting.verdict(match, list(match.seats.all()))[1],
    }
    return render(request, "tables/dealt/table.html", context)


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    link = _find(key)
    return render_sheet(
        request, link.table.match.rules, link.table.match.title, link.get_absolute_url(), first_dealer=None
    )


@require_safe
def replay(request: HttpRequest, key: str, number: int) -> HttpResponse:
    """Built from the score sheet, which a round reaches only when it is over."""
    link = _find(key)
    match, labels = link.table.match, [seat.sitter for seat in link.table.match.seats.all()]
    if number > match.state.rounds_played:
        raise Http404
    step = get_object_or_404(match.sheet, kind=RoundReport.kind, round=number).step(match.rules)
    assert isinstance(step.event, RoundReport)
    dealt = DealtRound.finished(step.before, step.event)
    played = plays(dealt.view(None), dealt.stakes_on_horses)
    context = {
        "link": link,
        "match": match,
        "number": number,
        "cards": dealt.cards,
        "dealer": step.before.dealer,
        "hands": [(seat, labels[seat], dealt.play.hand_at_start(seat)) for seat in step.before.order],
        "dummy": dealt.dummy,
        "pots": dealt.stakes_on_horses,
        "plays": [play | {"name": labels[play["seat"]]} for play in played],
        "result": winnings(step, labels),
    }
    return render(request, "tables/dealt/replay.html", context)


class _TimeForm(forms.Form):
    seconds = forms.IntegerField(
        label=_("Seconds for a move"),
        help_text=_(
            "After that, a bot moves for the person until they come back. Someone alone with bots has no limit."
        ),
        min_value=seating.LEAST_MOVE_SECONDS,
        max_value=seating.MOST_MOVE_SECONDS,
    )


@staff_page
def links(request: HttpRequest, match_id: int) -> HttpResponse:
    table = get_object_or_404(DealtTable.objects.select_related("match"), pk=match_id)
    form = form_for(request, _TimeForm, initial={"seconds": table.move_seconds})
    if form.is_valid():
        seating.set_move_seconds(match_id, form.cleaned_data["seconds"])
        messages.success(request, _("Saved."))
        return redirect("match-seats", match_id)
    spectators, *seats = table.links.select_related("seat").order_by("pk")
    return render_admin(
        request,
        "tables/dealt/seats.html",
        table.match,
        match=table.match,
        form=form,
        verdict=counting.verdict(table.match, list(table.match.seats.all())),
        links=[(link, phone_url(request, link.get_absolute_url())) for link in (*seats, spectators)],
        phone_origin=phone_origin(request),
    )


@staff_page
@require_POST
def replace_link(request: HttpRequest, match_id: int, link_id: int) -> HttpResponse:
    seating.replace_link(get_object_or_404(SeatLink, table=match_id, pk=link_id), actor(request))
    messages.success(request, _("The old link no longer works."))
    return redirect("match-seats", match_id)


def _find(key: str) -> SeatLink:
    return get_object_or_404(SeatLink.objects.select_related("seat", "table__match"), key=key)
