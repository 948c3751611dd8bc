import os
from typing import Any

from celery import Celery, Task
from celery.beat import Scheduler
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.project.settings")


class Clock(Scheduler):
    """A beat that keeps no file. Celery's own also wakes 10 ms before each task is due, and spins until then."""

    def adjust(self, n: float, drift: float = 0) -> float:
        return n


class _Task(Task):
    def before_start(self, *args: Any, **kwargs: Any) -> None:
        close_old_connections()  # as before a request: one that the database has dropped is made again


def make_app() -> "Celery[Any]":
    made = Celery("newmarket", set_as_current=False, task_cls=_Task)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = make_app()
app.set_default()
