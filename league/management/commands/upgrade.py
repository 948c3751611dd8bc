from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from league.backups.recovery import start_afresh
from league.backups.upgrading import upgrade


class Command(BaseCommand):
    help = "Save the club, and bring its database up to this release. Other commands do this by themselves."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--fresh-start", action="store_true", help="if the database is lost or damaged, start an empty club"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["fresh_start"]:
            if aside := start_afresh():
                self.stderr.write(f"The damaged database is set aside in {aside}.", style_func=str)
            self.stderr.write("The club is now empty. Its backups are untouched.", style_func=str)
        upgrade()
