"""The links on a match's pages that lead out of `tables`.

A match doesn't know what it is part of. The function named by the setting MATCH_LINKS does, and supplies them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from tables.models import Match


class Link(NamedTuple):
    text: str
    url: str
    danger: bool = False


class MatchLinks(NamedTuple):
    home: Link | None = None  # what the match is part of
    actions: Sequence[Link] = ()


def links_of(match: Match) -> MatchLinks:
    return import_string(settings.MATCH_LINKS)(match)
