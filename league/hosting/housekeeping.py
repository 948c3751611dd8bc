"""What a host does for its clubs by itself: it backs up those that changed, measures them, and clears up."""

import datetime
import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from filelock import FileLock, Timeout

from engine.errors import Refusal
from league.backups.automatic import keep_copy
from league.hosting.entering import clubs_folder, inside
from league.hosting.limits import measure_size
from league.hosting.models import ClubInvitation, LoginLink, SignUp, Tenant

_log = logging.getLogger(__name__)

_BACKUP_TIME = datetime.time(4)  # on the host's clock
_ABANDONED_AFTER = 3600  # seconds; a club that is being started has its folder before anyone can see it


def keep_house() -> None:
    with suppress(Timeout), FileLock(settings.DATA_DIR / "housekeeping.lock", blocking=False):  # one worker is enough
        measure_changed_clubs()
        results = list(back_up_clubs(changed_before=last_backup_time(timezone.localtime())))
        for tenant, failure in results:
            if failure:
                _log.error("The club %s was not backed up: %s", tenant.name, failure)
        if any(not failure for _tenant, failure in results):  # it has samples of names that may since be anonymised
            connection.cursor().execute("VACUUM FULL pg_statistic")
        _clear_up()


def last_backup_time(now: datetime.datetime) -> datetime.datetime:
    today = datetime.datetime.combine(now.date(), _BACKUP_TIME, now.tzinfo)
    return today if today <= now else today - datetime.timedelta(days=1)


def back_up_clubs(changed_before: datetime.datetime) -> Iterator[tuple[Tenant, str]]:
    """Each club, and why it failed if it did. A backup stays owed until it is made, also if this is killed."""
    Tenant.objects.filter(changed_at__lte=changed_before).update(changed_at=None, backup_is_owed=True)
    for tenant in Tenant.objects.filter(backup_is_owed=True):
        try:
            with inside(tenant):
                keep_copy("nightly")
        except Refusal as refusal:
            yield tenant, str(refusal)
        else:
            tenant.store(backup_is_owed=False)
            yield tenant, ""


def measure_changed_clubs() -> None:
    for tenant in Tenant.objects.filter(size_is_stale=True):
        tenant.store(size_is_stale=False)
        with suppress(DatabaseError), inside(tenant):  # it may just have been deleted
            tenant.store(size=measure_size())


def _clear_up() -> None:
    now = timezone.now()
    LoginLink.objects.filter(expires_at__lt=now).delete()
    ClubInvitation.objects.filter(expires_at__lt=now).delete()
    SignUp.objects.filter(at__lt=now - datetime.timedelta(days=1)).delete()
    keys = set(Tenant.objects.values_list("key", flat=True))
    for folder in clubs_folder().glob("*/"):
        # With the database lost or new, every folder would seem abandoned. So one that holds a backup is never taken.
        if folder.name not in keys and not any(folder.glob("backups/*.zip")):
            with suppress(FileNotFoundError):
                if folder.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                    shutil.rmtree(folder)
