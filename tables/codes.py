"""Table codes: a phone that has opened one may score that table, and nothing else, until its match is closed."""

import datetime
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare

from tables.built_queries import rows_of
from tables.keys import new_code, new_key
from tables.models import Match, TableCode

_KEPT_FOR = datetime.timedelta(hours=24)


def find_code(typed: str) -> TableCode | None:
    return TableCode.objects.filter(code="".join(filter(str.isalnum, typed.upper()))).first()


def current_match(code: TableCode) -> Match | None:
    return code.matches.filter(closed=False).order_by("pk").last()


def next_match(match: Match) -> Match | None:
    """The one that followed it at its table."""
    later = Match.objects.filter(code=match.code_id, pk__gt=match.pk).exclude(status=Match.Status.VOID)
    return later.order_by("pk").first() if match.code_id else None


def give_code(response: HttpResponse, code: TableCode) -> None:
    """One cookie a table, so that moving to another table doesn't strand a round that is still unsent."""
    response.set_cookie(
        _cookie(code.pk), code.key, _KEPT_FOR, httponly=True, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE
    )


def holds_key(request: HttpRequest, code_id: int, key: str) -> bool:
    return constant_time_compare(request.COOKIES.get(_cookie(code_id), ""), key)


def holds_code(request: HttpRequest, match_id: int) -> bool:
    return version_for_phone(request, match_id) is not None


def version_for_phone(request: HttpRequest, match_id: int) -> int | None:
    """The match's version, if this phone holds its table's code. One query, as every phone in the hall polls it."""
    for row in rows_of(_version_and_code, match_id=match_id):
        if row["code__key"] and holds_key(request, row["code"], row["code__key"]):
            return int(row["version"])
    return None


def _version_and_code(match_id: int) -> Iterator[QuerySet[Any, Any]]:
    yield Match.objects.filter(pk=match_id).values_list("version", "code", "code__key")


def renew_code(code: TableCode) -> None:
    """Shut out every phone that holds the old one."""
    code.code, code.key = new_code(), new_key()
    code.save()


def _cookie(code_id: int) -> str:
    return f"table{code_id}"
