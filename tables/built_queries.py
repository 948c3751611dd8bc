"""Queries that are built once, for what every phone asks every few seconds.

The ORM takes several times as long to build a query as the database takes to run it. Building it only once would
freeze any value in it, such as today's date, so it may hold only its function's arguments, booleans and a field's
choices. Anything else is an error.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.models import Choices, QuerySet

Queries = Callable[..., Iterable[QuerySet[Any, Any]]]

_STAND_IN = 2**31 - 100  # for the arguments while the queries are built


class _Argument(NamedTuple):
    name: str


def rows_of(queries: Queries, **arguments: Any) -> Iterator[dict[str, Any]]:
    """The rows of each `values_list` query in turn, by field. The values are the database's own, not converted."""
    for sql, values, fields in _statements(queries, tuple(arguments)):
        with connection.cursor() as cursor:
            cursor.execute(sql, [arguments[each.name] if isinstance(each, _Argument) else each for each in values])
            rows = cursor.fetchall()
        yield from (dict(zip(fields, row, strict=True)) for row in rows)


@cache
def _statements(queries: Queries, arguments: tuple[str, ...]) -> list[tuple[str, list[Any], list[str]]]:
    stand_ins = {name: _STAND_IN + index for index, name in enumerate(arguments)}
    names = {str(number): name for name, number in stand_ins.items()}

    def checked(value: object) -> object:
        if isinstance(value, bool | Choices):
            return value
        if (text := str(int(value) if isinstance(value, int) else value)) in names:
            return _Argument(names[text])
        raise ImproperlyConfigured(f"{queries.__qualname__} has {value!r} in a query, where it would never change.")

    built = ((*rows.query.sql_with_params(), list(rows.query.selected or ())) for rows in queries(**stand_ins))
    return [(sql, [checked(value) for value in values], fields) for sql, values, fields in built]
