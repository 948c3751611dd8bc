import os
import time
from typing import Any, cast

from celery import Celery, Task
from celery.beat import Scheduler
from celery.schedules import schedule
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.project.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # Django's, which test our code, and load every page to do so


class Clock(Scheduler):
    """Sends each task at the start, and then every so many seconds. Celery's own beat goes by the date and time,
    and so stands still for an hour when the clock is put back by one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._due: dict[str, float] = {}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        now = time.monotonic()
        for name, entry in self.schedule.items():
            if self._due.get(name, now) <= now:
                self._due[name] = now + cast(schedule, entry.schedule).seconds
                self.apply_entry(entry, producer=self.producer)
        return min(self._due.values()) - now


class ReconnectingTask(Task):
    def before_start(self, *args: Any, **kwargs: Any) -> None:
        close_old_connections()  # as before a request: one that the database has dropped is made again


def make_app() -> "Celery[Any]":
    task = "league.hosting.club_task:ClubTask" if os.environ.get("NEWMARKET_HOSTING") else ReconnectingTask
    made = Celery("newmarket", set_as_current=False, task_cls=task)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = make_app()
app.set_default()
