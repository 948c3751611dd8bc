"""Bringing the database up to this release."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils.translation import gettext as _
from filelock import FileLock

from engine.errors import Refusal
from league.backups.automatic import keep_copy
from league.backups.damage import find_damage
from league.backups.databases import applied_migrations, is_behind
from league.backups.recovery import advice


def upgrade() -> None:
    """A club that can't be saved first is not touched, and a lost one never quietly becomes a new one."""
    with FileLock(settings.DATA_DIR / "upgrade.lock"):
        if damage := find_damage(thoroughly=False):
            raise Refusal(advice(damage))
        if not is_behind(connection, _("The database")):
            return
        if applied_migrations(connection):
            keep_copy("before-upgrade")
        call_command("migrate", verbosity=0, interactive=False)
