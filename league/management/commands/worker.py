import threading
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from league.project.workers import QUEUES, stop_on_sigterm, workers


class Command(BaseCommand):
    help = "Run a Celery worker, for when CELERY_BROKER_URL is set."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--no-beat", action="store_true", help="leave the sweep to a separate Celery beat")

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.INNER_WORKER:
            raise CommandError("CELERY_BROKER_URL is not set, so `serve` runs its own worker and needs no other.")
        with stop_on_sigterm(), workers(beat=not options["no_beat"]):
            self.stderr.write(f"Worker ready on the queues {', '.join(QUEUES)}.", style_func=str)
            while not threading.Event().wait(1):  # an endless wait would not notice Ctrl-C on Windows
                pass
