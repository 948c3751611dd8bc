"""{% club_name %} and {% loose_ends %}. Not for pages that must do without the database."""

import re
from collections.abc import Iterable

from django import template

from league.models import Club, Night, Player
from league.nights.loose_ends import nights_with_nothing_entered, tables_with_undecided_reports

_MOST_LOOSE_ENDS = 3  # of a kind at a time
_LONGEST_USUAL_WORD = 12  # letters

register = template.Library()


@register.simple_tag
def club_name() -> str:
    return Club.current().name


@register.filter
def have_long_names(players: Iterable[Player]) -> bool:
    """Whether a list of them needs wide columns, if no name is to be broken in the middle of a word."""
    return any(len(word) > _LONGEST_USUAL_WORD for player in players for word in re.split(r"[\s-]", player.label))


@register.inclusion_tag("league/club/_loose_ends.html", takes_context=True)
def loose_ends(context: template.RequestContext, but: Night | None = None) -> dict[str, object]:
    """Of every night but the one that the page is about."""
    shown = but.pk if but else 0
    return {
        "unentered": nights_with_nothing_entered().exclude(pk=shown)[:_MOST_LOOSE_ENDS],
        "undecided": tables_with_undecided_reports().exclude(night__pk=shown)[:_MOST_LOOSE_ENDS],
        "user": context["user"],
    }
