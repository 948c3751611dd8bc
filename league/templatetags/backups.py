"""The admin's warnings about the database and its backups."""

from typing import Any

from django import template
from django.utils.dateparse import parse_datetime

from league import local_state

register = template.Library()


@register.inclusion_tag("league/club/_backup_warnings.html", takes_context=True)
def backup_warnings(context: template.Context) -> dict[str, Any]:
    failure = local_state.read("failure")
    return {
        "user": context["user"],
        "damaged": local_state.read("damaged"),
        "failure": failure and failure | {"at": parse_datetime(failure["at"])},
        "second": local_state.read("second_folder"),
    }
