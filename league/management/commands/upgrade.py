from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection
from filelock import FileLock

from league.backups.automatic import is_laptop, keep_copy
from league.backups.databases import applied_migrations, is_behind


class Command(BaseCommand):
    help = "Bring the database up to this release. The commands that use it do this by themselves."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        with FileLock(settings.DATA_DIR / "upgrade.lock"):
            if not is_behind(connection, "The database"):
                return
            if is_laptop() and applied_migrations(connection):
                keep_copy("before-upgrade")
            call_command("migrate", verbosity=0, interactive=False)
