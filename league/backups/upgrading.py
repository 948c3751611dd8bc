"""Bringing the database up to this release."""

from contextlib import suppress

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _
from filelock import FileLock

from engine.errors import Refusal
from league import local_state
from league.backups import copies
from league.backups.automatic import keep_copy
from league.backups.damage import find_damage
from league.backups.databases import applied_migrations, is_behind, latest_migrations, migrate
from league.backups.files import clear_abandoned
from league.backups.recovery import advice
from tables.this_club import this_club


def upgrade() -> None:
    """A club that can't be saved first is not touched, and a lost one never quietly becomes a new one."""
    with FileLock(this_club().folder / "upgrade.lock"):
        _clear_what_a_killed_program_left()
        if damage := find_damage(thoroughly=False):
            raise Refusal(advice(damage))
        if not is_behind(connection, _("The database")):
            return
        applied = applied_migrations(connection)
        if not _was_interrupted(applied):
            copy = keep_copy("before-upgrade").name if applied else None
            wanted = latest_migrations(MigrationLoader(None))
            local_state.write("upgrade", {"copy": copy, "from": sorted(applied), "to": wanted})
        migrate(connection)
        call_command("migrate", verbosity=0, interactive=False)  # for what Django does afterwards: its content types


def _was_interrupted(applied: set[tuple[str, str]]) -> bool:
    """Then the old release's club has been saved already, and no release could use the database as it is now."""
    if not (last := local_state.read("upgrade")):
        return False
    start, end = ({tuple(each) for each in last[key]} for key in ("from", "to"))
    is_saved = not start or copies.is_intact(copies.folder() / last["copy"])
    return start < applied and not end <= applied and is_saved


def _clear_what_a_killed_program_left() -> None:
    """Each may hold a whole club, with the names of people who have since been anonymised."""
    clear_abandoned(this_club().folder)
    clear_abandoned(copies.folder())
    for upload in this_club().folder.glob("tmp*.upload*"):  # a request that is reading one keeps it open
        with suppress(OSError):
            upload.unlink()
