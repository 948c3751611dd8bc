"""The laptop's own backups. They run beside the bots, so that they never hold up settlement."""

import logging
from collections.abc import Callable

from celery import shared_task

from engine.errors import Refusal
from league.backups import automatic
from league.backups.damage import is_laptop

_log = logging.getLogger(__name__)


@shared_task
def back_up_if_due() -> None:
    _back_up(automatic.keep_copy_if_due)


@shared_task
def back_up_closed_night() -> None:
    _back_up(lambda: automatic.keep_copy("night-closed"))


def _back_up(keep_copy: Callable[[], object]) -> None:
    if not is_laptop():
        return
    try:
        keep_copy()
    except Refusal as refusal:
        _log.error("%s", refusal)  # the admin says so too
    automatic.update_second_folder()
