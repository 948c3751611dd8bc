"""The host's own tasks, which belong to no club."""

from celery import shared_task

from league.hosting import housekeeping, sweeping
from league.project.celery import ReconnectingTask


@shared_task(base=ReconnectingTask)
def sweep() -> None:
    sweeping.sweep_marked_clubs()


@shared_task(base=ReconnectingTask)
def keep_house() -> None:
    housekeeping.keep_house()
