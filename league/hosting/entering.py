"""Working for one club of the host. Requests, tasks and commands all get in by `inside`."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, cast

from django.conf import settings
from django.db import connection

from league.backups import copies
from league.hosting import limits
from league.hosting.backup_check.sandbox import rebuild_in_sandbox
from league.hosting.database.base import DatabaseWrapper
from league.hosting.models import Tenant
from tables.this_club import ThisClub, this_club, working_for

_FIELDS = [field.attname for field in Tenant._meta.concrete_fields]
_FIND = f"SELECT {', '.join(_FIELDS)} FROM host.tenant WHERE name = %s"


class HostedClub(ThisClub):
    is_hosted = True

    def __init__(self, tenant: Tenant) -> None:
        self.tenant, self.key = tenant, tenant.key

    @property
    def url(self) -> str:
        return self.tenant.url

    @property
    def folder(self) -> Path:
        path = clubs_folder() / self.key
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return path

    def shown(self, path: Path) -> str:
        return path.name

    def check_room_for_dealt_table(self, bots_only: bool) -> None:
        limits.check_room_for_dealt_table(bots_only)

    def unpack_if_untrusted(self, backup: Path | IO[bytes], name: str, database: Path) -> bool:
        """Only the copies that the host has made of this club are trusted."""
        if isinstance(backup, Path) and backup.resolve().parent == copies.folder().resolve():
            return False
        rebuild_in_sandbox(backup, name, database)
        return True


def clubs_folder() -> Path:
    return settings.DATA_DIR / "clubs"


def inside(tenant: Tenant) -> AbstractContextManager[None]:
    return working_for(HostedClub(tenant))


def this_tenant() -> Tenant:
    club = this_club()
    assert isinstance(club, HostedClub)
    return club.tenant


def find_tenant(name: str) -> Tenant | None:
    """Every request asks, and the ORM would take longer to build the query than the database takes to run it."""
    row = cast(DatabaseWrapper, connection).row_of_the_host(_FIND, name)
    return Tenant.from_db(connection.alias, _FIELDS, row) if row else None
