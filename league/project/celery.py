import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.project.settings")


def make_app() -> Celery:
    made = Celery("newmarket", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = make_app()
app.set_default()
