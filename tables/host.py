"""What a match needs to know of whatever it is part of. The module named by the setting MATCH_HOST answers."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from django.conf import settings

from tables.models import Match


class Link(NamedTuple):
    text: str
    url: str
    danger: bool = False


class MatchLinks(NamedTuple):
    home: Link | None = None  # what the match is part of
    actions: Sequence[Link] = ()
    counts: str = ""  # the address at which its final chips are typed, or corrected
    warning: Link | None = None  # what a change here has upset elsewhere


def links_of(match: Match) -> MatchLinks:
    """The links on its pages that lead out of `tables`."""
    return import_module(settings.MATCH_HOST).links_of(match)


def is_friendly(match: Match) -> bool:
    """Whatever is played there gives no points."""
    return import_module(settings.MATCH_HOST).is_friendly(match)


def seated_since(match: Match) -> set[int]:
    """The seats whose people have since sat down at another table."""
    return import_module(settings.MATCH_HOST).seated_since(match)
