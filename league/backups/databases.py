"""Moving a whole club from one database to another."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils.translation import gettext as _
from tqdm import tqdm

from engine.errors import Refusal
from tables.ledger import guard_lifted

_BATCH = 2000


@contextmanager
def sqlite_file(path: Path) -> Iterator[Database]:
    """A connection to that file, for this thread."""
    settings = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {"init_command": "PRAGMA synchronous=0"},
    }
    alias = str(path)  # its own, since a restore writes one file while it reads another
    database = connections[alias] = SQLite(connections.configure_settings({"default": settings})["default"], alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def applied_migrations(database: Database) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def is_behind(database: Database, what: str) -> bool:
    """Whether it needs migrating. One that is ahead of this release is refused."""
    executor = MigrationExecutor(database)
    graph = executor.loader.graph
    if any(key[0] in ("league", "tables") and key not in graph.nodes for key in applied_migrations(database)):
        raise Refusal(_("%(what)s is from a newer release of Newmarket League. Install that release."), what=what)
    return bool(executor.migration_plan(graph.leaf_nodes()))


def migrate(database: Database) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


def copy_club(source: Database, target: Database) -> None:
    """Replace all that `target` holds, in one transaction. Both must be fully migrated."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    with guard_lifted(target), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in tqdm([model for model in models if model is not Session], unit="table", delay=2, leave=False):
            _copy_rows(model, source, target)
        target.check_constraints()
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_rows(model: type[Model], source: Database, target: Database) -> None:
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    rows = model._base_manager.using(source.alias).order_by().values_list(*(field.attname for field in fields))
    # Not bulk_create, which would build each model and set its automatic dates anew.
    values = (
        [f.get_db_prep_save(v, target) for f, v in zip(fields, row, strict=True)] for row in rows.iterator(_BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(values, _BATCH)):
            cursor.executemany(insert, batch)
