import json
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from engine.forecast import LONGEST, forecast, suggest
from engine.rules import MAX_SEATS, MIN_SEATS, Rules
from tables.models import Match
from tables.rules.form import RulesForm
from tables.rules.pace import club_pace
from tables.rules.sheet import sections
from tables.web.staff import staff_page


class OutlookForm(forms.Form):
    """What the forecast needs besides the rules. On the night console, the seating form has these fields."""

    table_size = forms.TypedChoiceField(
        label=_("Players"),
        choices=[(seats, seats) for seats in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        initial=5,
        error_messages={"invalid_choice": _("A forecast needs three to eight seats filled, not %(value)s.")},
    )
    minutes = forms.IntegerField(label=_("Minutes available"), min_value=0, max_value=1440, required=False, initial=90)


@staff_page
@require_safe
def forecast_panel(request: HttpRequest) -> HttpResponse:
    """A fragment, fetched apart from its page so that no page waits for a simulation."""
    rules_form, outlook_form = RulesForm(request.GET, Rules()), OutlookForm(request.GET)
    if not (rules_form.is_valid() and outlook_form.is_valid()):
        problems = [
            f"{form[name].label}: {error}" if name in form.fields else error
            for form in (rules_form, outlook_form)
            for name, errors in form.errors.items()
            for error in errors
        ]
        return render(request, "tables/rules/_forecast.html", {"problems": problems})
    return render(request, "tables/rules/_forecast.html", _outlook(rules_form.rules, **outlook_form.cleaned_data))


@staff_page
@require_safe
def match_sheet(request: HttpRequest, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    first_dealer = None if match.dealt else match.first_dealer
    return render_sheet(request, match.rules, match.title, match.get_absolute_url(), first_dealer=first_dealer)


def render_sheet(
    request: HttpRequest, rules: Rules, of: object, back: str, club: str = "", first_dealer: int | None = 0
) -> HttpResponse:
    context = {"rules": rules, "of": of, "sections": sections(rules, first_dealer), "back": back, "club": club}
    return render(request, "tables/rules/sheet.html", context)


def _outlook(rules: Rules, table_size: int, minutes: int | None) -> dict[str, Any]:
    outlook, pace = forecast(rules, table_size), club_pace()
    tallest = max(outlook.longer, *(bar.share for bar in outlook.chart))
    context: dict[str, Any] = {
        "outlook": outlook,
        "pace": pace,
        "longest": LONGEST,
        "tallest": tallest,
        "minutes": {key: round((getattr(outlook, key) or LONGEST) * pace.minutes) for key in ("median", "p90", "idle")},
        "available": minutes,
    }
    if minutes and minutes < pace.minutes:
        context["no_time"] = True
    elif minutes and (outlook.p90 is None or outlook.p90 > minutes / pace.minutes):
        suggestion = suggest(rules, table_size, int(minutes / pace.minutes))
        changes = suggestion.changes | ({"length": "fixed"} if "rounds" in suggestion.changes else {})
        context |= {"suggestion": suggestion, "changes": json.dumps(changes)}
        context["minutes"]["suggested"] = round(suggestion.median * pace.minutes)
    return context
