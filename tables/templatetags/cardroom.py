"""Cards, chips and QR codes, drawn in HTML."""

from typing import Any

import segno
from django import template
from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from engine.cards import RED_SUITS, Card, face
from tables.charts import match_charts
from tables.dealt.counting import counted_places, verdict
from tables.models import Match
from tables.narration import announce, describe, heading, miscount_note

register = template.Library()
register.filter("face", face)
register.filter("miscount_note", miscount_note)
register.filter("charts", match_charts)


@register.simple_tag
def card(value: Card, size: str = "") -> SafeString:
    """A card's face. `size` is "small" or "large"."""
    printed = face(value)
    colour = "red" if value[1] in RED_SUITS else "black"
    return format_html('<span class="card {} {}"><b>{}</b><i>{}</i></span>', colour, size, printed[:-1], printed[-1])


@register.simple_tag
def chips(count: int) -> SafeString:
    return format_html('<span class="chip{}">{}</span>', "" if count else " none", count)


@register.simple_tag
def qr_code(url: str, title: str) -> SafeString:
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, border=2, light="#fff", title=title, svgclass="qr")
    return mark_safe(svg)


@register.filter
def stacks(match: Match) -> list[dict[str, Any]]:
    """Each seat with its chips, and its place once the match is finished. Prefetch the seats."""
    state = match.state
    places = state.places if match.status == Match.Status.FINISHED else None
    among_people = counted_places(match, list(match.seats.all())) if match.dealt else None
    return [
        {
            "seat": seat,
            "chips": state.chips[seat.number] if state.chips_known else None,
            "place": among_people[seat.number] if among_people else places and places[seat.number],
            "left": seat.number in state.leavers,
        }
        for seat in match.seats.all()[: state.seats]
    ]


@register.filter
def whether_it_counts(match: Match) -> str:
    """Of a dealt table."""
    return verdict(match, list(match.seats.all()))[1]


@register.filter
def announced(match: Match) -> list[str]:
    """What is waiting for a round to come in. Prefetch `seats` and `waiting`."""
    waiting = match.waiting.all() if match.status == Match.Status.PLAYING else []
    return [announce(each.kind, each.seat, each.after, match.labels) for each in waiting]


@register.filter
def kept_reports(match: Match) -> list[tuple[int, str, str]]:
    """The id, heading and words of each. Prefetch `seats` and `kept`."""
    return [(each.pk, heading(each.kind, each.round), describe(each.event, match.labels)) for each in match.kept.all()]


@register.filter
def duration(minutes: int) -> str:
    """No more exact than a forecast can be."""
    if minutes < 120:
        return _("%(minutes)s min") % {"minutes": minutes}
    return _("%(hours)s hours") % {"hours": floatformat(round(minutes / 30) / 2)}
