from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


class Command(BaseCommand):
    help = "Bring the database up to this release. The commands that use it do this by themselves."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        with FileLock(settings.DATA_DIR / "upgrade.lock"):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False)
