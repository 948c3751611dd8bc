"""The club's name for any page: {% club_name %}. Not for pages that must do without the database."""

from django import template

from league.models import Club

register = template.Library()


@register.simple_tag
def club_name() -> str:
    return Club.current().name
