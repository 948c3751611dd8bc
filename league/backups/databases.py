"""Moving a whole club from one database to another."""

import time
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.color import no_style
from django.db import OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Model
from django.utils.translation import gettext as _
from tqdm import tqdm

from engine.errors import Conflict, Refusal
from tables.ledger import guard_lifted

_BATCH = 2000
_LOCK_TRIES = 40
_LOCKED_FIRST = ("league_season", "league_night", "league_player", "tables_match")  # as every writer does


@contextmanager
def sqlite_file(path: Path | None) -> Iterator[Database]:
    """A connection to that file, or with no path to a database in memory, for this thread."""
    options = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path or ":memory:",
        "OPTIONS": {"init_command": "PRAGMA synchronous=0" if path else "PRAGMA temp_store=MEMORY"},
    }
    alias = uuid.uuid4().hex  # its own, since a restore writes one file while it reads another
    database = connections[alias] = SQLite(connections.configure_settings({"default": options})["default"], alias)
    try:
        yield database
    finally:
        Database.close(database)  # SQLite's own `close` would keep a database in memory
        del connections[alias]


def applied_migrations(database: Database) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def latest_migrations(loader: MigrationLoader) -> list[tuple[str, str]]:
    """The last of each app that is part of a club."""
    return [leaf for leaf in loader.graph.leaf_nodes() if leaf[0] not in settings.APPS_OUTSIDE_THE_CLUB]


def is_behind(database: Database, what: str) -> bool:
    """Whether it needs migrating. One that is ahead of this release is refused."""
    executor = MigrationExecutor(database)
    graph = executor.loader.graph
    if any(key[0] in ("league", "tables") and key not in graph.nodes for key in applied_migrations(database)):
        raise Refusal(_("%(what)s is from a newer release of Newmarket League. Install that release."), what=what)
    return bool(executor.migration_plan(latest_migrations(executor.loader)))


class _Executor(MigrationExecutor):
    """Django may commit a migration before it notes that it has. Killed in between, it could never go on."""

    def apply_migration(self, state: ProjectState, migration: Migration, *args: Any, **kwargs: Any) -> ProjectState:
        together = transaction.atomic(self.connection.alias) if migration.atomic else nullcontext()
        with self.connection.constraint_checks_disabled(), together:  # SQLite can't turn them off in a transaction
            return super().apply_migration(state, migration, *args, **kwargs)


def migrate(database: Database, only: Collection[tuple[str, str]] | None = None) -> None:
    """Apply every migration, or `only` these."""
    executor = _Executor(database)
    leaves = latest_migrations(executor.loader)
    plan = [(each, False) for each, _back in executor.migration_plan(leaves)]
    executor.migrate(leaves, [step for step in plan if only is None or (step[0].app_label, step[0].name) in only])


@contextmanager
def nobody_else_writing() -> Iterator[None]:
    """A transaction that every other writer waits for. On SQLite, each one is."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            _lock_every_table()
        yield


def _lock_every_table() -> None:
    """Letting go and trying again, well before PostgreSQL would call it a deadlock with a table that is scoring."""
    names = dict.fromkeys([*_LOCKED_FIRST, *(model._meta.db_table for model in stored_models(connection))])
    tables = ", ".join(map(connection.ops.quote_name, names))
    for _try in range(_LOCK_TRIES):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"SET LOCAL lock_timeout = '200ms'; LOCK TABLE {tables}; SET LOCAL lock_timeout = 0")
            return
        except OperationalError:
            time.sleep(0.05)
    raise Conflict(_("The club is too busy to be replaced. Nothing was changed. Try again when play has stopped."))


def copy_club(source: Database, target: Database) -> None:
    """Replace all that `target` holds, in one transaction. Both must have had the same migrations."""
    models = stored_models(source)
    with guard_lifted(target), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in tqdm(models, unit="table", delay=2, leave=False):
            if model._meta.label != "sessions.Session":
                _copy_rows(model, source, target)
        target.check_constraints()
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def stored_models(database: Database) -> list[type[Model]]:
    """As its migrations have left them, so that a new model is never missed and an old schema can still be read."""
    loader = MigrationLoader(database)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    state = loader.project_state([key for key in applied if key[0] not in settings.APPS_OUTSIDE_THE_CLUB])
    return [model for model in state.apps.get_models(include_auto_created=True) if not model._meta.proxy]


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
