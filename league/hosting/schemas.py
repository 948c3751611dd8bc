"""Making an empty club's schema.

Migrating one takes seconds, nearly all of them in Python. So the first club of each release is migrated, the SQL
that this sends is kept as a `Blueprint`, and every later club is made by sending it again.
"""

import re
from collections.abc import Callable
from typing import Any

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction

from league.backups.databases import migrate
from league.hosting.entering import inside
from league.hosting.models import Blueprint, Tenant
from league.hosting.releases import this_release
from tables.this_club import this_club

_CHANGES_NOTHING = re.compile(r"\s*(SELECT|SHOW|SET search_path|SAVEPOINT|RELEASE)\b", re.IGNORECASE)


def make_schema() -> None:
    """This club's, in a transaction."""
    sql, schema = blueprint(), connection.ops.quote_name(this_club().key)
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {schema}; {sql}; SET CONSTRAINTS ALL DEFERRED")


def drop_schema() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"DROP SCHEMA {connection.ops.quote_name(this_club().key)} CASCADE")


def blueprint() -> str:
    if known := Blueprint.objects.filter(release=this_release()).first():
        return known.sql
    sql = _record_migrating()
    Blueprint.objects.exclude(release=this_release()).delete()
    Blueprint.objects.bulk_create([Blueprint(release=this_release(), sql=sql)], ignore_conflicts=True)
    return sql


def _record_migrating() -> str:
    statements = []

    def record(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
        if not _CHANGES_NOTHING.match(sql):
            for each in values if many else [values]:
                statements.append(connection.ops.compose_sql(sql, each))  # type: ignore[attr-defined]
        return execute(sql, values, many, context)

    with transaction.atomic(), inside(Tenant(key="blueprint")):
        connection.cursor().execute("CREATE SCHEMA blueprint")
        with connection.execute_wrapper(record):
            migrate(connection)
            emit_post_migrate_signal(0, False, connection.alias)  # for Django's content types
        transaction.set_rollback(True)
    return ";\n".join([*statements, "SET CONSTRAINTS ALL IMMEDIATE"])
