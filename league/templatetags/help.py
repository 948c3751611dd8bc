from typing import Any

from django import template
from django.urls import reverse

from league import VERSION
from league.pages.help.topics import topic_of

register = template.Library()


@register.simple_tag(takes_context=True)
def help_address(context: Any) -> str:
    """Of this screen's part of the manual. A screen that is several in one can name its `help_topic`."""
    route = getattr(context.get("request"), "resolver_match", None)
    topic = context.get("help_topic") or (route and topic_of(route))
    return reverse("help") + topic if topic else ""


@register.simple_tag
def program_version() -> str:
    return VERSION
