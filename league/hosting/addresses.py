"""A club's name is the first part of its address: `crown` is at crown.clubs.example."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from engine.errors import Refusal

MOST_LETTERS = 40
_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")  # never two hyphens, so no xn-- name that shows as other letters
# Programs look for these under a domain, and people would take them for the operator's own.
_RESERVED = {"admin", "api", "autoconfig", "autodiscover", "imap", "login", "mail", "mta-sts", "smtp", "wpad", "www"}


def host_domain() -> str:
    return urlsplit(settings.PUBLIC_URL).hostname or ""


def url_of(name: str) -> str:
    return settings.PUBLIC_URL.replace("://", f"://{name}.", 1)


def club_name_in(host: str) -> str | None:
    """Of a Host header. None if it is no club's, as the host's own isn't."""
    domain, ending = split_domain_port(host)[0], f".{host_domain()}"
    return domain.removesuffix(ending) if domain.endswith(ending) else None


def checked_club_name(typed: str) -> str:
    name = typed.strip().lower()
    if not _NAME.fullmatch(name) or len(name) > MOST_LETTERS:
        raise Refusal(
            _("An address has up to %(most)s Latin letters and digits, with single hyphens between words."),
            most=MOST_LETTERS,
        )
    if name in _RESERVED:
        raise Refusal(_("The address %(name)s is taken. Choose another."), name=name)
    return name
