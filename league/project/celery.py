import os

from celery import Celery
from celery.beat import Scheduler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.project.settings")


class Clock(Scheduler):
    """A beat that keeps no file. Celery's own also wakes 10 ms before each task is due, and spins until then."""

    def adjust(self, n: float, drift: float = 0) -> float:
        return n


def make_app() -> Celery:
    made = Celery("newmarket", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = make_app()
app.set_default()
