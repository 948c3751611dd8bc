"""{% club_name %} and {% current_season %}. Not for pages that must do without the database."""

from django import template

from league.models import Club
from league.seasons.current import current_season

register = template.Library()
register.simple_tag(current_season)


@register.simple_tag
def club_name() -> str:
    return Club.current().name
