"""What NEWMARKET_HOSTING changes in `league/project/settings.py`."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from tables.this_club import club_key
from tables.web.addresses import LOOPBACK_HOSTS

_BEFORE_ANY_QUERY = "league.project.middleware.ClubClock"


def changes_to(usual: dict[str, Any]) -> dict[str, Any]:
    _check(usual)
    middleware, (templates,) = list(usual["MIDDLEWARE"]), usual["TEMPLATES"]
    middleware.insert(middleware.index(_BEFORE_ANY_QUERY), "league.hosting.middleware.FindTheClub")
    processors = [*templates["OPTIONS"]["context_processors"], "league.hosting.middleware.hosted"]
    return {
        "MOST_CLUBS": _most_clubs(),
        "INSTALLED_APPS": ["league.hosting", *usual["INSTALLED_APPS"]],  # first, so that its commands are used
        "APPS_OUTSIDE_THE_CLUB": ["hosting"],
        "MIDDLEWARE": middleware,
        "TEMPLATES": [templates | {"OPTIONS": templates["OPTIONS"] | {"context_processors": processors}}],
        "ROOT_URLCONF": "league.hosting.pages.club_urls",
        "ALLOWED_HOSTS": [f".{urlsplit(usual['PUBLIC_URL']).hostname}", *LOOPBACK_HOSTS],
        "CSRF_TRUSTED_ORIGINS": [],  # each club trusts only itself
        "CACHES": {name: cache | {"KEY_FUNCTION": cache_key} for name, cache in usual["CACHES"].items()},
        "FILE_UPLOAD_TEMP_DIR": None,
        "TIME_ZONE_IS_FIXED": False,  # the host's is only that of a club which has chosen none
        "DATABASES": {"default": usual["DATABASES"]["default"] | {"ENGINE": "league.hosting.database"}},
        "DATABASE_ROUTERS": ["league.hosting.database.router.Router"],
        "PUBLIC_SCHEMA_NAME": "host",  # not `public`, which may still hold the club of a one-club server
        "TENANT_LIMIT_SET_CALLS": True,
        "WORKER_QUEUES": (*usual["WORKER_QUEUES"], "people", "housekeeping"),
        "CELERY_IMPORTS": [*usual["CELERY_IMPORTS"], "league.hosting.tasks"],
        "CELERY_BEAT_SCHEDULE": {
            "sweep": {"task": "league.hosting.tasks.sweep", "schedule": 3, "options": {"expires": 10}},
            "housekeeping": {
                "task": "league.hosting.tasks.keep_house",
                "schedule": 60,
                "options": {"expires": 60, "queue": "housekeeping"},
            },
        },
    }


def cache_key(key: str, prefix: str, version: int) -> str:
    return f"{club_key()}:{prefix}:{version}:{key}"


def _check(usual: dict[str, Any]) -> None:
    if usual["HOSTING"] not in ("open", "invitation"):
        raise ImproperlyConfigured(f"NEWMARKET_HOSTING is {usual['HOSTING']!r}. Set it to open or invitation.")
    if "postgresql" not in usual["DATABASES"]["default"]["ENGINE"]:
        raise ImproperlyConfigured("A host of many clubs needs PostgreSQL. Set DATABASE_URL.")
    if usual["INNER_WORKER"]:
        raise ImproperlyConfigured("A host of many clubs needs Redis. Set CELERY_BROKER_URL.")
    url = urlsplit(usual["PUBLIC_URL"])
    if url.scheme not in ("http", "https") or not url.hostname or url.path or _is_numeric(url.hostname):
        raise ImproperlyConfigured(
            "A host of many clubs needs a name for theirs to end in. "
            "Set NEWMARKET_URL to an address such as https://clubs.example."
        )


def _is_numeric(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _most_clubs() -> int:
    most = environ.Env().str("NEWMARKET_MOST_CLUBS", "") or "2000"
    if not most.isdecimal():
        raise ImproperlyConfigured(f"NEWMARKET_MOST_CLUBS is {most!r}. Set it to a whole number.")
    return int(most)
