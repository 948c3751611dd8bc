from typing import Any

from django import template

from league.hosting.login_links import find_link, has_recovery_link
from league.hosting.pages.passwords import UNKEPT_LINK

register = template.Library()


@register.simple_tag(takes_context=True)
def recovery_state(context: template.Context) -> dict[str, Any]:
    """The organiser's link if they have yet to keep it, and whether they have none at all."""
    request = context["request"]
    if not request.user.is_superuser:
        return {}
    link = request.session.get(UNKEPT_LINK)
    works = link and find_link(link.split("/")[-2])  # it may have been replaced from another device
    return {"link": works and link, "is_missing": not has_recovery_link(request.user)}
