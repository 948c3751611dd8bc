"""The backend of django-tenants, made to follow `this_club()`.

A connection sees the schema of one club and no other, or outside any club only the host's. The host's own tables are
always named with their schema, so they can be reached from anywhere.
"""

import re
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django_tenants.postgresql_backend import base
from django_tenants.utils import get_public_schema_name
from psycopg.pq import TransactionStatus

from tables.this_club import club_key

_MOST_CLUBS_VISITED = 50  # PostgreSQL keeps up to 1 MB for each, until the connection is closed
_WRITE = re.compile(r'\s*(?:INSERT INTO|UPDATE|DELETE FROM)\s+(?!"?(?:host\b|django_))', re.IGNORECASE)


def _mark_is_left() -> None:
    """Waits among a transaction's callbacks, which Django forgets exactly when it rolls the mark back."""


class DatabaseWrapper(base.DatabaseWrapper):
    health_check_done: bool

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._visited: set[str] = set()
        self.execute_wrappers.append(self._leaving_a_mark)

    def row_of_the_host(self, sql: str, *values: object) -> tuple[Any, ...] | None:
        """Asked from whichever schema the connection is in, which spares a request two trips to the database.

        It also serves as Django's check that a connection which has been idle still works, which would be a third.
        """
        self.ensure_connection()
        try:
            with self.wrap_database_errors:
                row: tuple[Any, ...] | None = self.connection.execute(sql, values).fetchone()
        except (OperationalError, InterfaceError):
            if self.health_check_done or self.in_atomic_block:
                raise
            self.close()
            return self.row_of_the_host(sql, *values)  # only once, since a new connection counts as checked
        self.health_check_done = True
        return row

    def _cursor(self, name: str | None = None) -> Any:
        if (schema := club_key() or get_public_schema_name()) != self.schema_name:
            self._move_to(schema)
        cursor = super()._cursor(name)
        # The library passes over a failure to set the path, which would leave us in the last club's schema.
        if not self.search_path_set_schemas and self.connection.info.transaction_status != TransactionStatus.INERROR:
            raise OperationalError("the club's schema could not be chosen")
        return cursor

    def _move_to(self, schema: str) -> None:
        if len(self._visited) > _MOST_CLUBS_VISITED and not self.in_atomic_block:
            self.close()
            self._visited.clear()
        self._visited.add(schema)
        self.set_schema(schema, include_public=False)

    def _leaving_a_mark(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        """Whatever changes a club leaves a `Mark` in the same transaction, so the sweep can't miss it."""
        club = club_key()
        if not club or not _WRITE.match(sql) or any(waiting[1] is _mark_is_left for waiting in self.run_on_commit):
            return execute(sql, *rest)
        with transaction.atomic(self.alias, savepoint=False):
            with self.wrap_database_errors:
                self.connection.execute("INSERT INTO host.mark (club) VALUES (%s)", [club])
            self.on_commit(_mark_is_left)
            return execute(sql, *rest)
