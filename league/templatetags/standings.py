"""Standings for any page: {% standings_table season limit=10 %}."""

from decimal import Decimal
from fractions import Fraction

from django import template
from django.utils.formats import localize

from league.models import Night, Season
from league.standings.points import two_decimals
from league.standings.rows import Row, decimals, night_standings, season_standings
from league.standings.titles import champions
from league.standings.wording import how_the_title_was_won

register = template.Library()
register.filter("points", two_decimals)
register.filter(decimals)
register.simple_tag(how_the_title_was_won)


@register.inclusion_tag("league/standings/_table.html")
def standings_table(of: Season | Night, limit: int | None = None, last_rank: int | None = None) -> dict[str, object]:
    """Without links, so that it can be shown to anyone."""
    rows = night_standings(of) if isinstance(of, Night) else season_standings(of)
    return {"rows": rows[:limit], "champions": [] if isinstance(of, Night) else champions(of, rows)}


@register.filter
def has_the_gold(row: Row, champions: list[Row] | str) -> bool:
    """The leader has, unless someone else is champion."""
    if isinstance(champions, list) and champions:
        return any(each.player_id == row.player_id for each in champions)
    return row.rank == 1


@register.filter
def signed(number: int | None) -> str:
    return "–" if number is None else f"{number:+d}" if number else "0"


@register.filter
def signed_points(points: Fraction | Decimal) -> str:
    return "+" * (points > 0) + localize(two_decimals(Fraction(points)))


@register.filter
def percent(chance: float) -> str:
    """Never 0% or 100%, which would say that it is certain."""
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"
