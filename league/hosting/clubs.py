"""Adding a club to the host, and taking one off it."""

import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from engine.errors import Conflict, Refusal
from league.backups.copies import new_name
from league.backups.databases import nobody_else_writing
from league.backups.files import make_private_folder
from league.backups.writing import write_backup
from league.hosting.addresses import checked_club_name
from league.hosting.entering import clubs_folder, find_tenant, inside, this_tenant
from league.hosting.limits import measure_size
from league.hosting.models import LoginLink, Tenant
from league.hosting.releases import this_release
from league.hosting.schemas import drop_schema, make_schema


def club_called(name: str) -> Tenant:
    if not (tenant := find_tenant(name.lower())):
        raise Refusal("There is no club called %(name)s. `newmarket clubs list` shows them.", name=name)
    return tenant


def free_club_name(typed: str) -> str:
    if find_tenant(name := checked_club_name(typed)):
        raise _taken(name)
    return name


@contextmanager
def new_club(typed: str) -> Iterator[Tenant]:
    """The block runs inside it. Nobody else sees it until then, and if the block fails there never was one."""
    name = free_club_name(typed)
    tenant = Tenant(name=name, key=f"club_{name.replace('-', '_')}_{secrets.token_hex(6)}", release=this_release())
    try:
        with inside(tenant), transaction.atomic():
            try:
                tenant.save()
            except IntegrityError:
                raise _taken(name) from None
            make_schema()
            yield tenant
            tenant.store(size=measure_size())
    except BaseException:
        _remove_folder(tenant)
        raise


def remove_club(tenant: Tenant) -> Path:
    """For the operator. Returns where it was saved first."""
    path = settings.DATA_DIR / "removed" / f"{tenant.name}-{new_name('removed')}"
    make_private_folder(path.parent)
    with inside(tenant), nobody_else_writing():
        write_backup(path)
        _forget_this_club()
    return path


def delete_this_club(last: Callable[[], object]) -> None:
    """For its organiser. Not even its automatic copies are kept. `last` is called while it is still there."""
    with nobody_else_writing():
        last()
        _forget_this_club()


def _forget_this_club() -> None:
    tenant = this_tenant()
    LoginLink.objects.filter(club=tenant.key).delete()
    Tenant.objects.filter(pk=tenant.pk).delete()
    drop_schema()
    transaction.on_commit(lambda: _remove_folder(tenant))


def _remove_folder(tenant: Tenant) -> None:
    shutil.rmtree(clubs_folder() / tenant.key, ignore_errors=True)


def _taken(name: str) -> Conflict:
    return Conflict(_("The address %(name)s is taken. Choose another."), name=name)
