"""The laptop's own backups. They run beside the bots, so that they never hold up settlement."""

from celery import shared_task

from league.backups import automatic


@shared_task
def back_up_if_due() -> None:
    if automatic.is_laptop():
        automatic.keep_copy_if_due()


@shared_task
def back_up_closed_night() -> None:
    if automatic.is_laptop():
        automatic.keep_copy("night-closed")
